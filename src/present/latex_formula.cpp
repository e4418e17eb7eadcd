// Tested in tests/present/latex_test.cpp.
#include "present/latex_formula.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rules/print.hpp"
#include "rules/syntax.hpp"

namespace whowins::present {
namespace {

using rules::Expr;
using rules::Level;
using rules::Op;

constexpr auto latex_operators = std::to_array<std::pair<Op, std::string_view>>({
    {Op::logical_or, R"(\text{ or })"},
    {Op::logical_and, R"(\text{ and })"},
    {Op::equal, "="},
    {Op::not_equal, R"(\ne)"},
    {Op::less, "<"},
    {Op::less_equal, R"(\le)"},
    {Op::greater, ">"},
    {Op::greater_equal, R"(\ge)"},
    {Op::bit_or, R"(\mathbin{|})"},
    {Op::bit_xor, R"(\oplus)"},
    {Op::bit_and, R"(\mathbin{\&})"},
    {Op::add, "+"},
    {Op::subtract, "-"},
    {Op::multiply, R"(\cdot)"},
    {Op::remainder, R"(\bmod)"},
});

class Typesetter {
 public:
  explicit Typesetter(const rules::Rules& rules) : rules_(rules) {}

  [[nodiscard]] std::string at(Level level, const Expr& expr) const {
    const auto [text, own_level] = typeset(expr);
    return own_level < level ? "(" + text + ")" : text;
  }

 private:
  struct Typeset {
    std::string text;
    Level level = Level::atom;
  };

  [[nodiscard]] std::string whole(const Expr& expr) const { return at(Level::choice, expr); }
  [[nodiscard]] std::string items(const std::vector<Expr>& all) const {
    std::string text;
    for (const Expr& item : all) text += (text.empty() ? "" : ", ") + whole(item);
    return text;
  }
  static std::string rounded_down(const std::string& text) {
    return R"(\lfloor )" + text + R"( \rfloor)";
  }

  [[nodiscard]] Typeset typeset(const Expr& expr) const {
    const std::vector<Expr>& parts = expr->operands;
    switch (expr->op) {
      case Op::number:
        return {expr->value.to_string(), expr->value < 0 ? Level::negation : Level::atom};
      case Op::variable: return {latex_name(rules_.variable_names[expr->slot])};
      case Op::negate: return {"-" + at(Level::power, parts[0]), Level::negation};
      case Op::logical_not: return {R"(\lnot )" + at(Level::atom, parts[0]), Level::logical_not};
      case Op::abs: return {R"(\lvert )" + whole(parts[0]) + R"( \rvert)"};
      case Op::isqrt: return {rounded_down(R"(\sqrt{)" + whole(parts[0]) + "}")};
      case Op::divide:
        return {rounded_down(at(Level::negation, parts[0]) + " / " + at(Level::power, parts[1]))};
      case Op::power:
        return {at(Level::atom, parts[0]) + "^{" + whole(parts[1]) + "}", Level::power};
      case Op::shift_left:
      case Op::shift_right: {
        const Expr scale = rules::make(Op::power, {rules::number(2), parts[1]});
        if (expr->op == Op::shift_right) return typeset(rules::make(Op::divide, {parts[0], scale}));
        const bool is_one = is_number(parts[0]) && parts[0]->value == 1;
        return typeset(is_one ? scale : rules::make(Op::multiply, {parts[0], scale}));
      }
      case Op::choice: return {cases(expr), Level::choice};
      case Op::member:
        return {at(Level::sum, parts[0]) + R"( \in )" + whole(parts[1]), Level::comparison};
      case Op::list: return {R"(\{)" + items(parts) + R"(\})"};
      default: break;
    }
    if (const auto infix =
            std::ranges::find(latex_operators, expr->op, [](const auto& one) { return one.first; });
        infix != latex_operators.end()) {
      return binary(*expr, infix->second);
    }
    if (rules::is_arithmetic(expr->op)) {
      return {fmt::format(R"(\operatorname{{{}}}({}))", spelling_of(expr->op), items(parts))};
    }
    if (expr->op == Op::range && is_number(parts[2]) && parts[2]->value == 1) {
      return {R"(\{)" + whole(parts[0]) + R"(, \dots, )" + whole(parts[1]) + R"(\})"};
    }
    if (auto loop = quantified(*expr)) return std::move(*loop);
    return {R"(\texttt{()" + latex_text(to_text(expr, rules_)) + ")}"};
  }

  /// Readers differ on how tightly `mod`, the bit operations and `and` bind, so those get brackets.
  [[nodiscard]] Typeset binary(const rules::Node& node, std::string_view sign) const {
    const Level level =
        std::ranges::find(rules::infix_operators, node.op, &rules::Infix::op)->level;
    const bool is_bitwise = Level::bit_or <= level && level <= Level::bit_and;
    const auto side = [&](const Expr& part, bool is_left) {
      if (is_left && part->op == node.op && level != Level::comparison &&
          node.op != Op::remainder) {
        return whole(part);
      }
      if (is_bitwise || node.op == Op::remainder) return at(Level::power, part);
      if (node.op == Op::logical_or) return at(Level::logical_not, part);
      if (part->op == Op::remainder && level >= Level::sum) return at(Level::atom, part);
      return at(is_left && level != Level::comparison ? level : tighter(level), part);
    };
    const Expr& right = node.operands[1];
    const bool is_multiple =
        node.op == Op::multiply && is_number(node.operands[0]) && right->op == Op::variable;
    return {side(node.operands[0], true) + (is_multiple ? "" : fmt::format(" {} ", sign)) +
                side(right, false),
            level};
  }

  [[nodiscard]] std::string cases(Expr choice) const {
    std::string text = R"(\begin{cases} )";
    for (const char* word = "if"; choice->op == Op::choice; word = "else if") {
      text += fmt::format(R"({} & \text{{{} }} {} \\ )", whole(choice->operands[1]), word,
                          at(Level::logical_or, choice->operands[0]));
      choice = Expr(choice->operands[2]);
    }
    return text + whole(choice) + R"( & \text{otherwise} \end{cases})";
  }

  /// `any` and `all` over one loop.
  [[nodiscard]] std::optional<Typeset> quantified(const rules::Node& node) const {
    if ((node.op != Op::any_over && node.op != Op::all_over) || node.clauses.size() != 1 ||
        node.clauses[0].kind != rules::Clause::Kind::loop) {
      return std::nullopt;
    }
    const rules::Clause& loop = node.clauses[0];
    return Typeset{
        fmt::format(R"({} \text{{ for {} }} {} \in {})", at(Level::logical_not, node.operands[0]),
                    node.op == Op::any_over ? "some" : "all",
                    latex_name(rules_.variable_names[loop.slot]), whole(loop.expr)),
        Level::choice};
  }

  const rules::Rules& rules_;
};

}  // namespace

std::string latex_of(const Expr& expr, const rules::Rules& rules) {
  return Typesetter(rules).at(Level::choice, expr);
}

std::string latex_name(std::string_view name) {
  return name.size() == 1 ? latex_text(name) : R"(\mathit{)" + latex_text(name) + "}";
}

std::string latex_text(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    if (std::string_view("#$%&_{}").find(letter) != std::string_view::npos) {
      safe += {'\\', letter};
    } else if (std::string_view("\\^~").find(letter) != std::string_view::npos) {
      safe += fmt::format(R"(\symbol{{{}}})", int{letter});
    } else {
      safe += letter == '-' && safe.ends_with('-') ? "{}-" : std::string(1, letter);
    }
  }
  return safe;
}

}  // namespace whowins::present
