#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "core/datum.hpp"
#include "core/function_ref.hpp"
#include "core/integer.hpp"
#include "core/meter.hpp"
#include "rules/source_text.hpp"

namespace whowins::rules {

/// Numbers a variable: an index into `Rules::variable_names`.
using Slot = std::size_t;

enum class Op : std::uint8_t {
  number,    // `value`
  variable,  // `slot`
  // One operand.
  negate,
  logical_not,
  abs,
  isqrt,
  isprime,
  popcount,
  bitlength,
  // Two operands.
  add,
  subtract,
  multiply,
  divide,
  remainder,
  power,
  shift_left,
  shift_right,
  bit_and,
  bit_or,
  bit_xor,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  min,
  max,
  gcd,
  // These do not always evaluate every operand.
  logical_and,
  logical_or,
  choice,  // condition, then, otherwise
  member,  // value, list
  item,    // list, index
  length,  // list
  // One operand, evaluated under `clauses`. `sum(A)` is a loop over A named `unnamed_item`. The
  // first two may have a second operand, outside the clauses, for when there is no value.
  min_over,
  max_over,
  sum_over,
  any_over,
  all_over,
  gcd_over,
  xor_over,
  comprehension,
  // Lists that a loop can go through without making them.
  range,          // first, last, step
  list,           // its items
  list_variable,  // `slot`; giving it a value turns it into `data`
  data,           // `data`: text, or a list that is worked out
  primes,         // first, last
  divisors,
  digits,
  subsets,  // list, and perhaps how many
  // Functions of all their operands' values.
  join,         // list, list
  order,        // list, list: -1, 0 or 1, so `A < B` is `order(A, B) < 0`
  slice,        // list, first, and perhaps last
  unpack,       // list, index, length: an item of `[u, v]`, which is the name of the whole
  sorted,       // list
  reversed,     // list
  replace,      // list, index, item
  remove,       // list, index
  without,      // list, item
  runs,         // list
  text,         // a number, or a list of codes
  neighbours,   // list of pairs, number
  tree,         // number, list of pairs
  permutation,  // list
  distinct,     // list
  increasing,   // list
  // Only in the statements of a problem.
  total,  // The sum of its operand over all the cases.
  // The result of the start, or else of its operands: each coordinate, and then `player`, which
  // is there even if the rules have none.
  wins,
  loses,
  draws,
  winner,
  score,
  turns,
  grundy,
};

/// A number, or lists so many levels deep.
struct Type {
  int depth = 0;
  bool is_text = false;  // Its numbers are characters.

  [[nodiscard]] bool is_list() const { return depth > 0; }
  [[nodiscard]] Type item() const { return {depth - 1, is_text}; }
  [[nodiscard]] Type list() const { return {depth + 1, is_text}; }
  bool operator==(const Type&) const = default;
};

/// Whether the operation is a plain function of its one or two operands' values.
constexpr bool is_arithmetic(Op op) { return Op::negate <= op && op <= Op::gcd; }
constexpr bool is_comparison(Op op) { return Op::equal <= op && op <= Op::greater_equal; }
constexpr bool is_aggregate(Op op) { return Op::min_over <= op && op <= Op::xor_over; }
constexpr bool is_source(Op op) { return Op::range <= op && op <= Op::subsets; }
constexpr bool is_list_function(Op op) { return Op::join <= op && op <= Op::increasing; }
constexpr bool is_result(Op op) { return op >= Op::wins; }

struct Node;
/// An immutable tree. Names made by a `let` statement are already written out in it, and a chain
/// `a < b < c` is `a < b and b < c`.
using Expr = std::shared_ptr<const Node>;

struct Clause {
  enum class Kind : std::uint8_t { loop, condition, binding };  // `for`, `if`, `let`
  Kind kind;
  Slot slot;  // The name that a loop or a binding introduces.
  Expr expr;  // For a loop, its source.
};

struct Node {
  Op op = Op::number;
  Place place{};
  std::vector<Expr> operands{};
  std::vector<Clause> clauses{};
  Integer value{};
  Datum data{};
  Type type{};
  Slot slot = 0;
  int depth = 1;
  std::int64_t size = 1;  // Nodes in the tree, a shared one counted each time.
};

/// Fills in the node's depth and size.
Expr make(Node node);
Expr make(Op op, std::vector<Expr> operands, const Place& place = {});
Expr number(Integer value, const Place& place = {});
Expr variable(Slot slot, const Place& place = {}, Type type = {});
/// A `number` or `data`.
Expr constant(const Datum& value, Type type, const Place& place = {});

/// The memory of a node with no children, and of its place in its parent.
constexpr double bytes_for_a_node = sizeof(Node) + 40;

inline bool is_number(const Expr& expr) { return expr->op == Op::number; }
inline bool is_constant(const Expr& expr) { return is_number(expr) || expr->op == Op::data; }
inline Datum constant_value(const Expr& expr) { return is_number(expr) ? expr->value : expr->data; }
/// `data` as a `list` with a node for each item; anything else as it is.
Expr written_out(const Expr& expr);
/// The list, if this is an aggregate of all its items as they are, such as `sum(A)`; else null.
Expr whole_list_of(const Node& aggregate);

/// The same node over `change(child)` for each operand and each clause's expression.
Expr map_children(const Expr& expr, FunctionRef<Expr(const Expr&)> change);

bool any_node(const Expr& expr, FunctionRef<bool(const Node&)> test);
bool mentions(const Expr& expr, Slot slot);
bool same_tree(const Expr& a, const Expr& b);

/// One step of constant folding, for a node whose children are folded already.
Expr folded(const Expr& expr);

using Substitution = std::map<Slot, Expr>;

/// Replaces variables, and works out every part that is then constant. A part whose evaluation
/// would fail is kept, so that the error still comes when, and only when, it is reached.
Expr substitute(const Expr& expr, const Substitution& values);
/// The same, with the nodes that it makes charged to `meter`.
Expr substitute(const Expr& expr, const Substitution& values, Meter& meter);

}  // namespace whowins::rules
