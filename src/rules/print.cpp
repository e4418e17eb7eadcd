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
      if (clause.expr->op == Op::unpack) continue;  // Its pattern is the name of the whole.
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
        return {to_text(node.value, node.type), node.value < 0 ? Level::negation : Level::atom};
      case Op::data: return {to_text(node.data, node.type), Level::atom};
      case Op::variable:
      case Op::list_variable: return {rules_.variable_names[node.slot], Level::atom};
      case Op::negate: return {"-" + at(Level::negation, operands[0]), Level::negation};
      case Op::logical_not:
        return {"not " + at(Level::logical_not, operands[0]), Level::logical_not};
      case Op::choice:
        return {fmt::format("{} ? {} : {}", at(Level::logical_or, operands[0]),
                            at(Level::choice, operands[1]), at(Level::choice, operands[2])),
                Level::choice};
      case Op::member:
        return {at(Level::bit_or, operands[0]) + " in " + at(Level::range, operands[1]),
                Level::comparison};
      case Op::join: return print({"+", Op::join, Level::sum}, operands[0], operands[1]);
      case Op::slice:
        return {
            fmt::format("{}[{}..{}]", at(Level::atom, operands[0]), at(Level::bit_or, operands[1]),
                        operands.size() > 2 ? at(Level::bit_or, operands[2]) : ""),
            Level::atom};
      case Op::comprehension:
        return {"[" + at(Level::choice, operands[0]) + clauses(node.clauses) + "]", Level::atom};
      case Op::unpack:
      case Op::item:
        return {at(Level::atom, operands[0]) + "[" + at(Level::choice, operands[1]) + "]",
                Level::atom};
      case Op::list: return {"[" + list(operands, operands.size()) + "]", Level::atom};
      case Op::range: {
        std::string text = at(Level::bit_or, operands[0]) + ".." + at(Level::bit_or, operands[1]);
        const bool unit_step = is_number(operands[2]) && operands[2]->value == 1;
        return {unit_step ? text : text + " step " + at(Level::bit_or, operands[2]), Level::range};
      }
      default: break;
    }
    for (const Infix& infix : infix_operators) {
      if (infix.op != node.op) continue;
      const std::vector<Expr>& sides =
          operands[0]->op == Op::order ? operands[0]->operands : operands;
      return print(infix, sides[0], sides[1]);
    }
    const std::string_view name = spelling_of(node.op);
    if (is_result(node.op) && operands.empty()) return {std::string(name), Level::atom};
    return {fmt::format("{}({})", name, arguments(node)), Level::atom};
  }

  [[nodiscard]] std::string arguments(const Node& call) const {
    const std::vector<Expr>& operands = call.operands;
    if (is_result(call.op)) {
      const Expr& player = operands.back();
      const bool is_first = is_number(player) && player->value == 1;
      return list(operands, operands.size() - 1) +
             (is_first ? "" : ", player = " + at(Level::choice, player));
    }
    if (!is_aggregate(call.op)) return list(operands, operands.size());
    const Expr whole = whole_list_of(call);
    const bool is_unnamed = whole && rules_.variable_names[call.clauses[0].slot] == unnamed_item;
    return (is_unnamed ? at(Level::choice, whole) : list(operands, 1) + clauses(call.clauses)) +
           (operands.size() > 1 ? ", default = " + at(Level::choice, operands[1]) : "");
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

std::string interval_text(const Interval& interval, const Rules& rules) {
  const auto end = [&](const Expr& expr) {
    return expr ? Printer(rules).at(Level::bit_or, expr) : std::string();
  };
  return end(interval.lowest) + ".." + end(interval.highest);
}

bool is_printable(const Datum& code) { return ' ' <= code.number() && code.number() <= '~'; }

void add_value(std::string& text, const Datum& value, Type type, std::int64_t& room) {
  if (!type.is_list()) {
    --room;
    const bool is_letter = type.is_text && is_printable(value);
    text += is_letter ? fmt::format("'{}'", static_cast<char>(value.number().word()))
                      : value.number().to_string();
    return;
  }
  const auto can_be_quoted = [](const Datum& code) {
    return ' ' <= code.number() && code.number() <= 255 && code.number() != '"';
  };
  if (type == Type{1, true} && std::ranges::all_of(value.items(), can_be_quoted)) {
    const auto shown = static_cast<std::size_t>(
        std::clamp(std::ssize(value.items()), {}, 3 * std::max<std::int64_t>(room, 0)));
    room -= static_cast<std::int64_t>(shown / 3);
    text += '"' + value.slice(0, shown).text() + (shown < value.size() ? "...\"" : "\"");
    return;
  }
  text += '[';
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (i > 0) text += ", ";
    if (room <= 0) {
      text += "...";
      break;
    }
    add_value(text, value[i], type.item(), room);
  }
  text += ']';
}

std::string declaration_text(const Declaration& declared, const Rules& rules) {
  std::string text = (declared.is_sorted ? "sorted " : "") + declared.name;
  for (const Interval& length : declared.lengths) {
    text += fmt::format("[{}]", length.is_exact() ? Printer(rules).at(Level::bit_or, length.lowest)
                                : length.lowest || length.highest ? interval_text(length, rules)
                                                                  : "");
  }
  text += " in " + range_text(declared, rules);
  return declared.default_value ? text + " = " + to_text(declared.default_value, rules) : text;
}

}  // namespace

std::string to_text(const Expr& expr, const Rules& rules) {
  return Printer(rules).at(Level::choice, expr);
}

std::string to_text(const Datum& value, Type type, std::int64_t most_items) {
  std::string text;
  add_value(text, value, type, most_items);
  return text;
}

std::string to_text(const MoveRule& move, const Rules& rules) {
  const Printer printer(rules);
  std::string parts;
  for (std::size_t i = 0; i < move.parts.size(); ++i) {
    append(parts, " + ", "(" + printer.list(move.parts[i], rules.named_coordinates()) + ")");
    if (!move.counts.empty()) parts += " times " + printer.at(Level::product, move.counts[i]);
  }
  if (move.gain) parts += " gain " + printer.at(Level::choice, move.gain);
  return (move.is_split() ? "split " : "move ") + parts + printer.clauses(move.clauses);
}

std::string range_text(const Declaration& declared, const Rules& rules) {
  if (!declared.alphabet.empty()) return '"' + declared.alphabet + '"';
  std::string columns;
  for (const Interval& column : declared.columns)
    append(columns, ", ", interval_text(column, rules));
  return columns.empty() ? interval_text({declared.lowest, declared.highest}, rules)
                         : "[" + columns + "]";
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
    if (ending.score) {
      // The parser made it a sign times the points, and the sign a test of who is to move.
      const Expr& mover = ending.score->operands[0]->operands[0]->operands[1];
      text +=
          fmt::format("\"{}\" scores {} if {}\n", rules.players[mover->value == 1 ? 0 : 1],
                      to_text(ending.score->operands[1], rules), to_text(ending.condition, rules));
      continue;
    }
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
  const std::vector<Datum> values = unpack(position, rules);
  for (std::size_t i = 0; i < rules.named_coordinates(); ++i) {
    append(text, ", ", to_text(values.at(i), rules.coordinates[i].type()));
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
  constexpr std::int64_t most_items = 12;
  const std::vector<Datum> values = unpack(position, rules);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Declaration& coordinate = rules.coordinates[i];
    append(text, " ",
           coordinate.name + "=" +
               (coordinate.type() == Type{} ? shortened(values[i].number())
                                            : to_text(values[i], coordinate.type(), most_items)));
  }
  return text;
}

}  // namespace whowins::rules
