#include "rules/print.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rules/syntax.hpp"

namespace whowins::rules {
namespace {

void append(std::string& text, std::string_view separator, const std::string& item) {
  if (!text.empty()) text += separator;
  text += item;
}

class Printer {
 public:
  explicit Printer(const Rules& rules) : rules_(rules) {}

  /// `expr` in a place that needs at least `level`.
  [[nodiscard]] std::string at(Level level, const Expr& expr) const {
    const auto [text, own_level] = print(*expr);
    return own_level < level ? "(" + text + ")" : text;
  }

  [[nodiscard]] std::string list(const std::vector<Expr>& items, std::size_t count) const {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) append(text, ", ", at(Level::choice, items[i]));
    return text;
  }

  [[nodiscard]] std::string clauses(const std::vector<Clause>& all) const {
    std::string text;
    for (const Clause& clause : all) {
      const std::string value = at(Level::choice, clause.expr);
      if (clause.kind == Clause::Kind::condition) {
        text += " if " + value;
      } else {
        const bool is_loop = clause.kind == Clause::Kind::loop;
        text += fmt::format(" {} {} {} {}", is_loop ? "for" : "let",
                            rules_.variable_names[clause.slot], is_loop ? "in" : "=", value);
      }
    }
    return text;
  }

 private:
  struct Printed {
    std::string text;
    Level level;
  };

  [[nodiscard]] Printed print(const Node& node) const {
    const std::vector<Expr>& operands = node.operands;
    switch (node.op) {
      case Op::number:
        return {node.value.to_string(), node.value < 0 ? Level::negation : Level::atom};
      case Op::variable:
      case Op::list_parameter: return {rules_.variable_names[node.slot], Level::atom};
      case Op::negate: return {"-" + at(Level::negation, operands[0]), Level::negation};
      case Op::logical_not:
        return {"not " + at(Level::logical_not, operands[0]), Level::logical_not};
      case Op::choice:
        return {fmt::format("{} ? {} : {}", at(Level::logical_or, operands[0]),
                            at(Level::choice, operands[1]), at(Level::choice, operands[2])),
                Level::choice};
      case Op::member:
        return {at(Level::bit_or, operands[0]) + " in " + at(Level::atom, operands[1]),
                Level::comparison};
      case Op::item:
        return {at(Level::atom, operands[0]) + "[" + at(Level::choice, operands[1]) + "]",
                Level::atom};
      case Op::list: return {"[" + list(operands, operands.size()) + "]", Level::atom};
      case Op::range: {
        std::string text = at(Level::bit_or, operands[0]) + ".." + at(Level::bit_or, operands[1]);
        const bool unit_step = is_number(operands[2]) && operands[2]->value == 1;
        return {unit_step ? text : text + " step " + at(Level::bit_or, operands[2]), Level::atom};
      }
      default: break;
    }
    for (const Infix& infix : infix_operators) {
      if (infix.op == node.op) return print(infix, operands[0], operands[1]);
    }
    const auto function = std::find_if(functions.begin(), functions.end(),
                                       [&](const Function& known) { return known.op == node.op; });
    return {fmt::format("{}({}{})", function->spelling, list(operands, operands.size()),
                        clauses(node.clauses)),
            Level::atom};
  }

  [[nodiscard]] Printed print(const Infix& infix, const Expr& left, const Expr& right) const {
    const bool is_power = infix.op == Op::power;
    const bool groups_left = !is_power && infix.level != Level::comparison;
    const char* gap = is_power || infix.op == Op::multiply ? "" : " ";
    return {fmt::format(
                "{0}{1}{2}{1}{3}", at(groups_left ? infix.level : tighter(infix.level), left), gap,
                infix.spelling, at(is_power ? Level::negation : tighter(infix.level), right)),
            infix.level};
  }

  const Rules& rules_;
};

std::string declaration_text(const Declaration& declared, const Rules& rules) {
  std::string text = fmt::format("{}{} in {}", declared.name, declared.is_list ? "[]" : "",
                                 range_text(declared, rules));
  return declared.default_value ? text + " = " + to_text(declared.default_value, rules) : text;
}

}  // namespace

std::string to_text(const Expr& expr, const Rules& rules) {
  return Printer(rules).at(Level::choice, expr);
}

std::string to_text(const MoveRule& move, const Rules& rules) {
  const Printer printer(rules);
  std::string parts;
  for (const std::vector<Expr>& part : move.parts) {
    append(parts, " + ", "(" + printer.list(part, rules.named_coordinates()) + ")");
  }
  return (move.parts.size() > 1 ? "split " : "move ") + parts + printer.clauses(move.clauses);
}

std::string range_text(const Declaration& declared, const Rules& rules) {
  const auto end = [&](const Expr& expr) {
    return expr ? Printer(rules).at(Level::bit_or, expr) : std::string();
  };
  return end(declared.lowest) + ".." + end(declared.highest);
}

std::string to_text(const Rules& rules) {
  std::string text = fmt::format("players \"{}\", \"{}\"\n", rules.players[0], rules.players[1]);
  for (const Declaration& parameter : rules.parameters) {
    text += "param " + declaration_text(parameter, rules) + "\n";
  }
  std::string coordinates;
  for (std::size_t i = 0; i < rules.named_coordinates(); ++i) {
    append(coordinates, ", ", declaration_text(rules.coordinates[i], rules));
  }
  text += "position " + coordinates + "\n";
  for (const MoveRule& move : rules.moves) text += to_text(move, rules) + "\n";
  for (const Ending& ending : rules.endings) {
    const Outcome outcome = ending.outcome;
    text += fmt::format("{} by reaching {}\n",
                        outcome == Outcome::draw   ? "draw"
                        : outcome == Outcome::lose ? "win"
                                                   : "lose",
                        to_text(ending.condition, rules));
  }
  return rules.misere ? text + "misere\n" : text;
}

std::string to_text(const Position& position, const Rules& rules) {
  std::string text;
  for (std::size_t i = 0; i < rules.named_coordinates(); ++i) {
    append(text, ", ", position[i].to_string());
  }
  return "(" + text + ")";
}

std::string to_text(const Parts& parts, const Rules& rules) {
  std::string text;
  for (const Position& part : parts) append(text, " + ", to_text(part, rules));
  return text;
}

std::string named_values(const Rules& rules, const Position& position) {
  std::string text;
  for (const auto& [slot, value] : rules.parameter_values) {
    if (!is_number(value)) continue;
    append(text, " ", rules.variable_names[slot] + "=" + shortened(value->value));
  }
  for (std::size_t i = 0; i < position.size(); ++i) {
    append(text, " ", rules.coordinates[i].name + "=" + shortened(position[i]));
  }
  return text;
}

}  // namespace whowins::rules
