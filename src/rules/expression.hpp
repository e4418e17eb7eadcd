#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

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
  member,  // value, source
  item,    // list, index
  length,  // list
  // One operand, evaluated under `clauses`.
  min_over,
  max_over,
  sum_over,
  any_over,
  all_over,
  // Sources, which stand only where a SOURCE may.
  range,           // first, last, step
  list,            // its items
  list_parameter,  // `slot`; giving it a value turns it into a `list` of numbers
  primes,          // first, last
  divisors,
  digits,
};

/// Whether the operation is a plain function of its one or two operands' values.
constexpr bool is_arithmetic(Op op) { return Op::negate <= op && op <= Op::gcd; }
constexpr bool is_comparison(Op op) { return Op::equal <= op && op <= Op::greater_equal; }
constexpr bool is_aggregate(Op op) { return Op::min_over <= op && op <= Op::all_over; }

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
  Slot slot = 0;
  int depth = 1;
  std::int64_t size = 1;  // Nodes in the tree, a shared one counted each time.
};

/// Fills in the node's depth and size.
Expr make(Node node);
Expr make(Op op, std::vector<Expr> operands, const Place& place = {});
Expr number(Integer value, const Place& place = {});
Expr variable(Slot slot, const Place& place = {});

/// The memory of a node with no children, and of its place in its parent.
constexpr double bytes_for_a_node = sizeof(Node) + 40;

inline bool is_number(const Expr& expr) { return expr->op == Op::number; }

/// The same node over `change(child)` for each operand and each clause's expression.
Expr map_children(const Expr& expr, FunctionRef<Expr(const Expr&)> change);

bool any_node(const Expr& expr, FunctionRef<bool(const Node&)> test);
bool mentions(const Expr& expr, Slot slot);
bool same_tree(const Expr& a, const Expr& b);

using Substitution = std::map<Slot, Expr>;

/// Replaces variables, and works out every part that is then constant. A part whose evaluation
/// would fail is kept, so that the error still comes when, and only when, it is reached.
Expr substitute(const Expr& expr, const Substitution& values);
/// The same, with the nodes that it makes charged to `meter`.
Expr substitute(const Expr& expr, const Substitution& values, Meter& meter);

}  // namespace whowins::rules
