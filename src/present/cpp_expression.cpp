#include "present/cpp_expression.hpp"

#include <algorithm>
#include <limits>

#include "core/error.hpp"
#include "rules/print.hpp"
#include "rules/syntax.hpp"

namespace whowins::present {
namespace {

using rules::Expr;
using rules::Op;

constexpr int in_sum = 1;
constexpr int in_product = 2;
constexpr int in_atom = 3;

std::string_view spelling(Op op) {
  return std::find_if(rules::infix_operators.begin(), rules::infix_operators.end(),
                      [&](const rules::Infix& infix) { return infix.op == op; })
      ->spelling;
}

bool is_condition(Op op) {
  return rules::is_comparison(op) || op == Op::logical_and || op == Op::logical_or ||
         op == Op::logical_not || op == Op::member;
}

}  // namespace

std::string_view exact_arithmetic_cpp() {
  return R"(// An integer that never overflows. Division rounds down, and % takes the divisor's sign.
struct Exact {
  static constexpr Int most = std::numeric_limits<Int>::max();
  Int value;
  Exact(Int v) : value(v) {}

  friend Exact operator-(Exact a) { return -a.value; }
  friend Exact operator+(Exact a, Exact b) {
    require(b.value > 0 ? a.value <= most - b.value : a.value >= -most - b.value);
    return a.value + b.value;
  }
  friend Exact operator-(Exact a, Exact b) { return a + -b; }
  friend Exact operator*(Exact a, Exact b) {
    require(b.value == 0 || std::llabs(a.value) <= most / std::llabs(b.value));
    return a.value * b.value;
  }
  friend Exact operator/(Exact a, Exact b) { return a.value / b.value - (rounds_up(a, b) ? 1 : 0); }
  friend Exact operator%(Exact a, Exact b) { return a.value % b.value + (rounds_up(a, b) ? b.value : 0); }
  friend bool operator==(Exact a, Exact b) { return a.value == b.value; }
  friend bool operator!=(Exact a, Exact b) { return a.value != b.value; }
  friend bool operator<(Exact a, Exact b) { return a.value < b.value; }
  friend bool operator<=(Exact a, Exact b) { return a.value <= b.value; }
  friend bool operator>(Exact a, Exact b) { return a.value > b.value; }
  friend bool operator>=(Exact a, Exact b) { return a.value >= b.value; }
  friend Exact min(Exact a, Exact b) { return a < b ? a : b; }
  friend Exact max(Exact a, Exact b) { return a < b ? b : a; }
  friend Exact abs(Exact a) { return max(a, -a); }

  static bool rounds_up(Exact a, Exact b) {
    return a.value % b.value != 0 && (a.value < 0) != (b.value < 0);
  }
  static void require(bool fits) {
    if (!fits) refuse("a value in the formula does not fit in 64 bits");
  }
};
)";
}

std::string cpp_string(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    // A question mark could begin a trigraph.
    const bool is_plain = ' ' <= c && c <= '~' && c != '"' && c != '\\' && c != '?';
    literal +=
        is_plain ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  }
  return literal + "\"";
}

std::string CppExpressions::name(rules::Slot slot) const {
  // A longer name could be a keyword or a macro.
  const std::string& own = rules_.variable_names[slot];
  const bool is_safe = own.size() <= 2 && own.find('_') == std::string::npos && own != "s" &&
                       own != "do" && own != "if" && own != "or";
  return is_safe ? own : "the_" + own;
}

std::string CppExpressions::declarations() const {
  std::string list;
  std::size_t index = 0;
  for (const auto* group : {&rules_.parameters, &rules_.coordinates}) {
    for (const rules::Declaration& declared : *group) {
      list += fmt::format("{}{} = s[{}]", index > 0 ? ", " : "", name(declared.slot), index);
      ++index;
    }
  }
  return fmt::format("  [[maybe_unused]] const Exact {};\n", list);
}

std::string CppExpressions::operand(const Expr& expr, Op parent) const {
  const bool joins =
      expr->op == Op::logical_and || expr->op == Op::logical_or || expr->op == Op::member;
  return joins && expr->op != parent ? "(" + condition(expr) + ")" : condition(expr);
}

std::string CppExpressions::condition(const Expr& expr) const {
  const Op op = expr->op;
  const std::vector<Expr>& operands = expr->operands;
  if (rules::is_comparison(op)) {
    return fmt::format("{} {} {}", text(operands[0]), spelling(op), text(operands[1]));
  }
  if (op == Op::logical_not) return "!(" + condition(operands[0]) + ")";
  if (op == Op::logical_and || op == Op::logical_or) {
    return operand(operands[0], op) + (op == Op::logical_and ? " && " : " || ") +
           operand(operands[1], op);
  }
  if (op != Op::member) return text(expr) + " != 0";
  if (operands[1]->op != Op::list) return text(operands[1]);
  std::string tests;
  for (const Expr& item : operands[1]->operands) {
    tests += (tests.empty() ? "" : " || ") + text(operands[0]) + " == " + text(item);
  }
  return tests.empty() ? "false" : tests;
}

std::string CppExpressions::number(const Expr& expr, int tightness) const {
  const Op op = expr->op;
  const std::vector<Expr>& operands = expr->operands;
  // Arithmetic on two plain numbers would be C++'s own.
  const auto first = [&](int own) {
    const bool is_plain = std::all_of(operands.begin(), operands.end(), rules::is_number);
    return is_plain ? "Exact(" + text(operands[0]) + ")" : number(operands[0], own);
  };
  const auto infix = [&](int own) {
    const std::string both =
        fmt::format("{} {} {}", first(own), spelling(op), number(operands[1], own + 1));
    return own < tightness ? "(" + both + ")" : both;
  };
  if (is_condition(op)) return "Exact(" + condition(expr) + ")";
  switch (op) {
    case Op::number:
      if (abs(expr->value) > std::numeric_limits<std::int64_t>::max()) {
        throw bad_input("cannot export: {} does not fit in 64 bits", shortened(expr->value));
      }
      return expr->value.to_string();
    case Op::variable: return name(expr->slot);
    case Op::negate:
      return (tightness > in_sum ? "(-" : "-") + first(in_atom) + (tightness > in_sum ? ")" : "");
    case Op::add:
    case Op::subtract: return infix(in_sum);
    case Op::multiply:
    case Op::divide:
    case Op::remainder: return infix(in_product);
    case Op::abs: return "abs(" + first(0) + ")";
    case Op::min:
    case Op::max:
      return fmt::format("{}({}, {})", op == Op::min ? "min" : "max", first(0), text(operands[1]));
    case Op::choice:
      return fmt::format("({} ? Exact({}) : {})", condition(operands[0]), text(operands[1]),
                         text(operands[2]));
    default: throw bad_input("cannot export: {} has no C++ form", rules::to_text(expr, rules_));
  }
}

}  // namespace whowins::present
