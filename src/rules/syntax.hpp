#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "rules/expression.hpp"

/// How operations are spelled, for both reading and printing.
namespace whowins::rules {

/// How tightly an operator binds, from loosest to tightest.
enum class Level : std::uint8_t {
  choice,
  logical_or,
  logical_and,
  logical_not,
  comparison,
  range,
  bit_or,
  bit_xor,
  bit_and,
  shift,
  sum,
  product,
  negation,
  power,
  atom,
};

constexpr Level tighter(Level level) { return static_cast<Level>(static_cast<int>(level) + 1); }

struct Infix {
  std::string_view spelling;
  Op op;
  Level level;
};

constexpr auto infix_operators = std::to_array<Infix>({
    {"or", Op::logical_or, Level::logical_or}, {"and", Op::logical_and, Level::logical_and},
    {"==", Op::equal, Level::comparison},      {"!=", Op::not_equal, Level::comparison},
    {"<", Op::less, Level::comparison},        {"<=", Op::less_equal, Level::comparison},
    {">", Op::greater, Level::comparison},     {">=", Op::greater_equal, Level::comparison},
    {"|", Op::bit_or, Level::bit_or},          {"xor", Op::bit_xor, Level::bit_xor},
    {"&", Op::bit_and, Level::bit_and},        {"<<", Op::shift_left, Level::shift},
    {">>", Op::shift_right, Level::shift},     {"+", Op::add, Level::sum},
    {"-", Op::subtract, Level::sum},           {"*", Op::multiply, Level::product},
    {"/", Op::divide, Level::product},         {"%", Op::remainder, Level::product},
    {"**", Op::power, Level::power},
});

struct Function {
  std::string_view spelling;
  Op op;
  std::size_t least_values = 1;
  std::size_t most_values = 1;
};

/// The name of an aggregate stands for its binary operation too.
constexpr auto functions = std::to_array<Function>({
    {"abs", Op::abs},
    {"isqrt", Op::isqrt},
    {"isprime", Op::isprime},
    {"popcount", Op::popcount},
    {"bitlength", Op::bitlength},
    {"len", Op::length},
    {"min", Op::min_over},
    {"max", Op::max_over},
    {"sum", Op::sum_over},
    {"any", Op::any_over},
    {"all", Op::all_over},
    {"gcd", Op::gcd_over},
    {"xor", Op::xor_over},
    {"primes", Op::primes, 2, 2},
    {"divisors", Op::divisors},
    {"digits", Op::digits},
    {"subsets", Op::subsets, 1, 2},
    {"sorted", Op::sorted},
    {"reversed", Op::reversed},
    {"replace", Op::replace, 3, 2 + max_list_depth},
    {"remove", Op::remove, 2, 2},
    {"without", Op::without, 2, 2},
    {"runs", Op::runs},
    {"text", Op::text},
    {"neighbours", Op::neighbours, 2, 2},
    {"neighbors", Op::neighbours, 2, 2},
    {"tree", Op::tree, 2, 2},
    {"permutation", Op::permutation},
    {"distinct", Op::distinct},
    {"increasing", Op::increasing},
    {"total", Op::total},
    {"wins", Op::wins},
    {"loses", Op::loses},
    {"draws", Op::draws},
    {"winner", Op::winner},
    {"score", Op::score},
    {"turns", Op::turns},
    {"grundy", Op::grundy},
});

/// Each aggregate that also takes two or more values, and the operation that joins those.
constexpr auto binary_forms = std::to_array<std::pair<Op, Op>>({{Op::min_over, Op::min},
                                                                {Op::max_over, Op::max},
                                                                {Op::gcd_over, Op::gcd},
                                                                {Op::xor_over, Op::bit_xor}});

/// For an operation that is written as a function.
constexpr std::string_view spelling_of(Op op) {
  for (const auto& [aggregate, binary] : binary_forms) {
    if (op == binary) op = aggregate;
  }
  return std::ranges::find(functions, op, &Function::op)->spelling;
}

/// The name of the loop in `sum(A)`.
constexpr std::string_view unnamed_item = "_item";
/// Whether this is the name of the whole in `for [u, v] in E`. An `unpack` for each item follows.
constexpr bool is_pattern(std::string_view name) { return name.starts_with('['); }

}  // namespace whowins::rules
