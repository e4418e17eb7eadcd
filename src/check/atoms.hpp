#pragma once

#include <vector>

#include "check/facts.hpp"
#include "check/integer_set.hpp"
#include "check/subject.hpp"

namespace whowins::check {

/// Makes expressions linear, by giving each value that is not, an *atom*, a variable of its own.
/// All that is known of the atoms is a list of facts, which their true values meet.
class Atoms {
 public:
  /// What a variable depends on. In a set, they follow the state's in this order.
  enum class Level : std::uint8_t { state, loop, loop_atom, target, target_atom };

  struct Variable {
    rules::Slot slot;
    Level level;
    /// An atom's true value, over the state and earlier variables. Null for a free variable.
    rules::Expr meaning;
  };

  /// Formulas must be parsed before this is made. The subject must outlive it.
  Atoms(const Subject& subject, Precision precision);

  /// A variable that may have any value.
  rules::Expr add_free(Level level);
  /// The same value as a linear expression. Where the original could fail, or is beyond the facts,
  /// this one divides by zero. What lies inside an aggregate stays as it is.
  Term linear(const rules::Expr& expr);
  /// The same with no such guards, for an expression that is known to have a value.
  Term unguarded(const rules::Expr& expr);
  /// Makes atoms of `number` times the divisor of each quotient in `expr`, to tell which is larger.
  void compare_quotients_with(const rules::Expr& number, const rules::Expr& expr);
  /// For each product of a loop's counter and a value of the state: makes the quotient of `number`
  /// by that value an atom, so that the multiples near `number` are known.
  void add_quotients_of(const rules::Expr& number);
  /// Makes an atom of the greatest odd divisor of each number that a loop tries to divide.
  void add_odd_parts();

  [[nodiscard]] Precision precision() const { return precision_; }
  /// In the order that they were made.
  [[nodiscard]] const std::vector<Variable>& variables() const { return variables_; }
  [[nodiscard]] const Facts& facts() const { return facts_; }
  /// The latest level that it mentions.
  [[nodiscard]] Level level_of(const rules::Expr& expr) const;
  /// Those of the state, and of the variables up to that level.
  [[nodiscard]] std::vector<rules::Slot> slots(Level last) const;
  /// `set`, which has the first of those variables, with the rest and the facts about them.
  [[nodiscard]] IntegerSet known(const IntegerSet& set, Level last) const;
  /// The part of `set` that meets the facts of one kind about its variables from `first` on.
  [[nodiscard]] IntegerSet meeting(Fact::Kind kind, IntegerSet set, std::size_t first) const;
  /// The part of `set` where an `unguarded` condition holds.
  [[nodiscard]] IntegerSet where(const Term& test, const IntegerSet& set) const;

 private:
  struct Product {
    Term a;
    Term b;
    Term value;
    int reach;
  };
  struct Quotient {
    Term dividend;
    Term divisor;
    Term whole;
    Term rest;
  };
  struct Function {
    rules::Op op;
    Term a;
    Term b;
    Term value;
  };

  Term guarded(const rules::Expr& expr);
  Term plain(const rules::Expr& expr);
  Term add_atom(const Term& meaning);
  Term product(const Term& a, const Term& b, int reach);
  void add_product(const Product& made);
  Quotient quotient(const Term& dividend, const Term& divisor);
  Term function(rules::Op op, const Term& a, const Term& b);
  [[nodiscard]] bool are_same(const Term& a, const Term& b) const;
  [[nodiscard]] bool is_of_parameters(const Term& term) const;

  const Subject* subject_;
  Precision precision_;
  rules::Slot next_slot_;
  std::vector<Variable> variables_;
  Facts facts_;
  std::vector<Product> products_;
  std::vector<Quotient> quotients_;
  std::vector<Function> functions_;
};

/// The sets of its `pieces`. Subtracting from each is far quicker than from all at once.
std::vector<IntegerSet> convex_pieces(const IntegerSet& set);

}  // namespace whowins::check
