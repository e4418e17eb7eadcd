#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/budget.hpp"
#include "emit/expressions.hpp"
#include "emit/inequalities.hpp"

namespace whowins::emit {

/// What is known at one place in the rules, for every input within the declared limits. An
/// expression is read as a sum of unknowns, one for each different part that is not a sum. Copy it
/// to enter a scope. Declarations must outlive it.
class Facts {
 public:
  explicit Facts(Budget& budget) : budget_(&budget) {}

  /// A name with its declared limits, which also lies `within` these bounds.
  void declare(const Declaration& declared, const Shape& within);
  /// A name of which only bounds are known.
  void declare(Slot slot, const Shape& shape);
  void enter(const Clause& clause);
  void assume(const Expr& condition, bool holds = true);
  [[nodiscard]] const Range& score() const { return score_; }
  void set_score(const Range& score) { score_ = score; }
  void set_grundy(const Range& grundy) { grundy_ = grundy; }
  [[nodiscard]] Facts given(const Expr& condition, bool holds = true) const;

  [[nodiscard]] bool is_impossible() const { return known_.is_impossible(); }
  bool proves(const Expr& condition) { return truth(condition) == true || is_impossible(); }
  bool refutes(const Expr& condition) { return truth(condition) == false || is_impossible(); }
  Range range(const Expr& number) { return known_.range(form(number)); }
  Shape shape(const Expr& value);
  /// The numeric bounds that a declaration's limits give.
  Shape shape(const Declaration& declared);
  Range between(const rules::Interval& ends, const Range& widest);
  /// Of the sum of any of an aggregate's terms.
  Range range_of_parts(const rules::Node& sum);

  /// Calls `visit` for each node, with what is known there.
  void walk(const Expr& expr, FunctionRef<void(const Expr&, Facts&)> visit);

 private:
  struct ListName {
    Shape shape;
    std::string key;
  };
  /// Says that the bit `1 << place` of `mask` is set, or clear.
  struct Bit {
    Affine mask;
    Affine place;
    bool is_set;
  };

  Affine form(const Expr& number);
  Affine form_of_arithmetic(const Expr& number);
  Affine form_of_bits(const Expr& number);
  Affine form_of_aggregate(const Expr& number);
  Affine length(const Expr& list);
  Affine total(const Expr& list);
  Shape shape_of_list(const Expr& list);
  Shape shape_of_terms(const rules::Node& node, Integer& count);
  std::optional<bool> truth(const Expr& condition);
  std::optional<bool> bit_of(const Expr& mask, const Affine& place);
  void assume_bit(const Expr& number, bool is_set);
  void assume_of_item(const Expr& list, const Expr& item);
  void assume_of_power(const Expr& number);
  void assume_order(Op op, const Affine& difference);

  /// Equal for two expressions only if their values are.
  std::string key(const Expr& value);
  Affine unknown(const std::string& key, const Range& range);
  Affine either(const std::string& key, const Affine& a, const Affine& b);
  void set_between(const Affine& unknown, const std::optional<Affine>& low,
                   const std::optional<Affine>& high);
  void set_between(const Affine& unknown, const rules::Interval& ends);
  void set_as_item(const Affine& unknown, const Shape& list, const Expr& place);
  [[nodiscard]] Expr resolved(Expr expr) const;
  void forget_forms();

  Budget* budget_;
  Inequalities known_;
  Range score_ = Range::of_bits(128);
  Range grundy_{0, Range::of_bits(32).high};
  std::map<std::string, std::size_t> unknowns_;
  std::map<Slot, Affine> numbers_;
  std::map<Slot, ListName> lists_;
  std::map<Slot, Expr> lets_;
  std::vector<Bit> bits_;
  std::vector<Expr>
      of_all_;  // Each is an `all(...)` that holds, with one loop and then only `let`.
  std::vector<Expr> keyed_by_address_;
  // Until more is known.
  std::map<Expr, Affine> forms_;
  std::map<Expr, Shape> shapes_;
  std::map<Expr, std::string> keys_;
};

}  // namespace whowins::emit
