#pragma once

#include <map>
#include <string>
#include <string_view>

#include "rules/rules.hpp"

namespace whowins::rules {

/// "a number", "a list of lists" or "text".
std::string type_in_words(Type type);

/// Gives each node of a parsed expression its type, and throws where types do not match. Only here
/// does `+` become a `join`, since a `let` may be used with numbers and with lists.
class Typer {
 public:
  /// Which of the words of a problem may be used.
  enum class Statement : std::uint8_t { game, require, output };

  /// Starts with the names that `rules` already has.
  explicit Typer(const Rules& rules);

  void begin(Statement statement) { statement_ = statement; }
  void declare(Slot slot, Type type) { types_[slot] = type; }

  Expr any(const Expr& parsed);
  Expr number(const Expr& parsed);
  /// A value for the declared name.
  Expr value_for(const Declaration& declared, const Expr& parsed);
  void clauses(std::vector<Clause>& parsed);

 private:
  Expr list(const Expr& parsed, int least_depth = 1);
  void type_operands(Node& node);
  void type_arithmetic(Node& node);
  void type_aggregate(Node& node);
  void type_list_function(Node& node);
  void type_result(Node& node);
  /// Gives all of these typed values one depth, and returns their type.
  Type unite(std::span<Expr> values);
  /// The same for a list and a value that could be one of its items. Returns the list's type.
  Type unite_with_item(Expr& list, Expr& item);
  [[nodiscard]] std::string described(const Expr& expr) const;

  const Rules& rules_;
  std::map<Slot, Type> types_;
  Statement statement_ = Statement::game;
};

}  // namespace whowins::rules
