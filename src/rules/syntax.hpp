#pragma once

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
  enum class Takes : std::uint8_t { one, two, two_or_more, list, clauses };
  std::string_view spelling;
  Op op;
  Takes takes;
};

constexpr auto functions = std::to_array<Function>({
    {"min", Op::min, Function::Takes::two_or_more},
    {"max", Op::max, Function::Takes::two_or_more},
    {"gcd", Op::gcd, Function::Takes::two_or_more},
    {"abs", Op::abs, Function::Takes::one},
    {"isqrt", Op::isqrt, Function::Takes::one},
    {"isprime", Op::isprime, Function::Takes::one},
    {"popcount", Op::popcount, Function::Takes::one},
    {"bitlength", Op::bitlength, Function::Takes::one},
    {"len", Op::length, Function::Takes::list},
    {"min", Op::min_over, Function::Takes::clauses},
    {"max", Op::max_over, Function::Takes::clauses},
    {"sum", Op::sum_over, Function::Takes::clauses},
    {"any", Op::any_over, Function::Takes::clauses},
    {"all", Op::all_over, Function::Takes::clauses},
    {"primes", Op::primes, Function::Takes::two},
    {"divisors", Op::divisors, Function::Takes::one},
    {"digits", Op::digits, Function::Takes::one},
});

constexpr bool is_source(Op op) { return op >= Op::range; }

}  // namespace whowins::rules
