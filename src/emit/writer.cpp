// Names, conditions and numbers. Lists are in write_lists.cpp, and loops in write_clauses.cpp.
#include "emit/writer.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "emit/names.hpp"
#include "rules/syntax.hpp"

namespace whowins::emit {
namespace {

// In nanoseconds.
constexpr double for_a_sum = 0.25;
constexpr double for_a_division = 3;

std::string_view sign_of(Op op) {
  return std::ranges::find(rules::infix_operators, op, &rules::Infix::op)->spelling;
}

/// Whether it is worth keeping, if it is the same throughout a case.
bool is_costly(const Expr& expr) {
  const Op op = expr->op;
  if (op == Op::item || op == Op::unpack || op == Op::choice || is_name(expr)) return false;
  return expr->type.is_list() || is_aggregate(op) || is_list_function(op) || op == Op::isqrt ||
         op == Op::isprime || op == Op::gcd ||
         (op == Op::power && !is_number(expr->operands[0], 2));
}

}  // namespace

std::string cpp_type(int depth) {
  return depth == 0 ? "Int" : depth == 1 ? "List" : "std::vector<" + cpp_type(depth - 1) + ">";
}

Writer::Writer(const Model& model, Facts facts) : scope{std::move(facts)}, model_(model) {
  for (const Declaration& parameter : model.rules.parameters) open(parameter.slot);
}

std::string Writer::open(Slot slot) {
  const std::string& own = model_.rules.variable_names[slot];
  const std::string stem = rules::is_pattern(own)       ? "row"
                           : own == rules::unnamed_item ? "each"
                                                        : own;
  const auto is_taken = [&](const std::string& name) {
    return globals_.contains(name) ||
           std::ranges::any_of(scope.names, [&](const auto& open) { return open.second == name; });
  };
  scope.names.erase(slot);
  std::string chosen = stem;
  for (int i = 2; is_taken(chosen); ++i) chosen = stem + std::to_string(i);
  return marked(scope.names[slot] = chosen);
}

void Writer::stand_at_position(Facts facts) {
  scope.facts = std::move(facts);
  scope.repeats = true;
  for (const Declaration& coordinate : model_.rules.coordinates) open(coordinate.slot);
}

std::string Writer::position(bool with_types, const std::string& body) const {
  std::string text;
  for (const Declaration& coordinate : model_.rules.coordinates) {
    text += text.empty() ? "" : ", ";
    text += with_types ? declaration(name_of(coordinate), body) : name(coordinate.slot);
  }
  return text;
}

std::string Writer::name(Slot slot) const {
  return marked(scope.names.contains(slot) ? scope.names.at(slot) : "unknown");
}

std::string Writer::global_name(const std::string& stem) {
  const auto is_taken = [&](const std::string& name) {
    return globals_.contains(name) || std::ranges::count(model_.rules.variable_names, name) > 0 ||
           std::ranges::any_of(scope.names, [&](const auto& open) { return open.second == name; });
  };
  std::string chosen = stem;
  for (int i = 2; is_taken(chosen); ++i) chosen = fmt::format("{}_{}", stem, i);
  globals_.insert(chosen);
  return marked(chosen);
}

int Writer::fixed_columns(Slot slot) const {
  return model_.flat_rows.contains(slot) ? model_.flat_rows.at(slot) : 0;
}

std::string Writer::type_of(const Expr& value) const {
  const int columns = is_name(value) ? fixed_columns(value->slot) : 0;
  if (columns == 0) return cpp_type(value->type.depth);
  const std::string row = fmt::format("std::array<Int, {}>", columns);
  return value->type.depth == 1 ? row : "std::vector<" + row + ">";
}

std::string Writer::declaration(const Expr& named, const std::string& body) const {
  const std::string own = name(named->slot);
  const bool is_list = named->type.is_list();
  return fmt::format("{}{}{}{} {}", body.find(own) == std::string::npos ? "[[maybe_unused]] " : "",
                     is_list ? "const " : "", type_of(named), is_list ? "&" : "", own);
}

int Writer::bits() const {
  return widest_.bit_length() < 32 ? 32 : widest_.bit_length() < 64 ? 64 : 128;
}

bool Writer::can_fail(const Expr& expr) const {
  if (is_name(expr) || is_constant(expr)) return false;
  Writer trial = *this;
  trial.code(expr);
  return trial.failures > failures;
}

std::string Writer::within(const Code& code, Level level) {
  return code.level > level ? code.text : "(" + code.text + ")";
}

std::string Writer::values(std::span<const Expr> exprs) {
  std::string text;
  for (const Expr& expr : exprs) text += (text.empty() ? "" : ", ") + value(expr);
  return text;
}

Writer::Code Writer::call(std::string_view function, std::span<const Expr> operands) {
  return {fmt::format("{}({})", function, values(operands))};
}

Writer::Code Writer::guarded(const Expr& guard, bool holds, FunctionRef<Code()> write) {
  const Scope outer = scope;
  scope.facts.assume(guard, holds);
  scope.runs *= scope.facts.is_impossible() ? 0 : 1;
  Code inner = write();
  scope = outer;
  return inner;
}

Writer::Code Writer::derive(const Expr& from, const std::string& stem, const std::string& type,
                            FunctionRef<std::string()> write) {
  const Scope outer = scope;
  const Work before = std::exchange(work, {});
  scope.runs = 1;
  scope.repeats = false;
  // With only the input's names in scope, the same value has the same text wherever it is needed.
  std::erase_if(scope.names, [&](const auto& name) { return !model_.is_input(name.first); });
  const std::string text = write();
  const double nanoseconds = std::exchange(work, before).nanoseconds;
  scope = outer;
  auto found = std::ranges::find_if(
      derived_, [&](const Derived& known) { return known.value == text && known.type == type; });
  if (found == derived_.end()) {
    const bool is_written_out = !any_node(from, [](const rules::Node& node) {
      return node.op != Op::number && node.op != Op::list && node.op != Op::data;
    });
    derived_.push_back({global_name(stem), type, text, mentions_any(from, model_.per_case),
                        is_written_out, nanoseconds});
    found = derived_.end() - 1;
  }
  return {found->name + (found->is_constant ? "" : "()"), Level::atom, false, true};
}

Writer::Code Writer::code(const Expr& expr) {
  if (!scope.repeats || !is_costly(expr) || !model_.is_fixed(expr)) return uncached(expr);
  return derive(expr, expr->type.is_list() ? "fixed_list" : "fixed_number", type_of(expr),
                [&] { return uncached(expr).text; });
}

Writer::Code Writer::uncached(const Expr& expr) {
  const Op op = expr->op;
  const std::vector<Expr>& operands = expr->operands;
  if (op == Op::number) return literal(expr->value, expr->type.is_text);
  if (is_name(expr)) return {name(expr->slot), Level::atom, false, true};
  if (is_test(op)) return {"Int(" + test(expr).text + ")"};
  if (is_arithmetic(op)) return arithmetic(expr);
  if (op != Op::choice) return list_operation(expr);
  const std::string guard = within(test(operands[0]), Level::choice);
  const Code first = guarded(operands[0], true, [&] { return code(operands[1]); });
  const Code second = guarded(operands[0], false, [&] { return code(operands[2]); });
  spend(2 * for_a_sum);
  return {fmt::format("{} ? {} : {}", guard, within(first, Level::choice), second.text),
          Level::choice, first.is_narrow && second.is_narrow, first.is_stored && second.is_stored};
}

Writer::Code Writer::test(const Expr& expr) {
  const Op op = expr->op;
  const std::vector<Expr>& operands = expr->operands;
  spend(for_a_sum);
  if (rules::is_number(expr)) return {expr->value != 0 ? "true" : "false"};
  if (!is_test(op) || (scope.repeats && is_costly(expr) && model_.is_fixed(expr))) {
    return {within(code(expr), Level::bits) + " != 0", Level::comparison};
  }
  if (is_comparison(op)) return comparison(expr);
  if (op == Op::logical_not) {
    if (is_comparison(operands[0]->op))
      return comparison(op_of(opposite_of(operands[0]->op), operands[0]->operands));
    if (!is_test(operands[0]->op))
      return comparison(op_of(Op::equal, {operands[0], rules::number(0)}));
    return {"!" + within(test(operands[0]), Level::product)};
  }
  if (op == Op::isprime) return arithmetic(expr);
  if (op != Op::logical_and && op != Op::logical_or) return list_operation(expr);
  const bool is_and = op == Op::logical_and;
  const Level own = is_and ? Level::both : Level::either;
  const auto side = [&](const Code& code) {
    return code.level == own ? code.text : within(code, Level::both);
  };
  const Code first = test(operands[0]);
  const Code second = guarded(operands[0], is_and, [&] { return test(operands[1]); });
  return {side(first) + (is_and ? " && " : " || ") + side(second), own};
}

Writer::Code Writer::comparison(const Expr& expr) {
  if (!is_comparison(expr->op)) return test(expr);
  std::array<std::string, 2> sides;
  for (const std::size_t i : {0U, 1U}) {
    const Expr& side = expr->operands[i];
    // A huge power need only be known to be larger than the other side.
    const bool is_huge_power = side->op == Op::power && !scope.facts.range(side).fits(64) &&
                               scope.facts.range(side->operands[0]).low >= 0;
    const Range other = is_huge_power ? scope.facts.range(expr->operands[1 - i]) : Range{};
    if (!is_huge_power || !other.fits(127)) {
      sides[i] = within(code(side), Level::bits);
      continue;
    }
    spend(10 * for_a_division);
    const std::string base = value(side->operands[0]);
    const std::string exponent = at_least(side->operands[1], 0).text;
    sides[i] = fmt::format("capped_power({}, {}, {})", base, exponent,
                           literal(other.magnitude() + 2, false).text);
  }
  return {fmt::format("{} {} {}", sides[0], sign_of(expr->op), sides[1]), Level::comparison};
}

Writer::Code Writer::literal(const Integer& value, bool is_text) {
  hold({value, value});
  if (!Range{value, value}.fits(128)) {
    throw TooLarge(fmt::format("cannot export: {} does not fit in 128 bits", shortened(value)));
  }
  if (is_text && value >= ' ' && value <= '~' && value != '\'' && value != '\\') {
    return {fmt::format("'{}'", static_cast<char>(value.word())), Level::atom, true};
  }
  if (value < 0) {
    const Code size = literal(-value, false);
    return {"-" + within(size, Level::product), Level::sum, size.is_narrow};
  }
  if (value.is_word()) return {value.to_string(), Level::atom, true};
  const Integer unit = std::int64_t{1'000'000'000'000'000'000};
  return {fmt::format("Int({}) * {} + {}", literal(value / unit, false).text, unit.to_string(),
                      (value % unit).to_string()),
          Level::sum};
}

Writer::Code Writer::at_least(const Expr& expr, int lowest) {
  if (scope.facts.proves(at_most(rules::number(lowest), expr))) return code(expr);
  ++failures;
  return {fmt::format("at_least({}, {})", lowest, value(expr))};
}

Writer::Code Writer::infix(const Expr& expr, std::string_view sign, Level level) {
  Code a = code(expr->operands[0]);
  const Code b = code(expr->operands[1]);
  const bool is_shift = expr->op == Op::shift_left || expr->op == Op::shift_right;
  if (a.is_narrow && (b.is_narrow || is_shift) && (is_shift || !scope.facts.range(expr).fits(32))) {
    a = {"Int(" + a.text + ")"};
  }
  // Compilers ask for brackets around all that stands beside an operation on bits.
  const Level around = level == Level::bits ? Level::product : level;
  const bool chains = a.level == level && level != Level::bits;
  return {fmt::format("{} {} {}", chains ? a.text : within(a, around), sign, within(b, around)),
          level, a.is_narrow && b.is_narrow};
}

Writer::Code Writer::division(const Expr& expr) {
  const bool is_quotient = expr->op == Op::divide;
  const Range divisor = scope.facts.range(expr->operands[1]);
  spend(rules::is_number(expr->operands[1]) ? 3 * for_a_sum : for_a_division);
  if (divisor.low > 0 && scope.facts.range(expr->operands[0]).low >= 0) {
    return infix(expr, is_quotient ? "/" : "%", Level::product);
  }
  spend(4 * for_a_sum);
  failures += divisor.low <= 0 && divisor.high >= 0;
  return call(is_quotient ? "floor_div" : "floor_mod", expr->operands);
}

Writer::Code Writer::power(const Expr& expr, bool is_too_wide) {
  const Op op = expr->op;
  const Expr& base = expr->operands[0];
  const Range count = scope.facts.range(expr->operands[1]);
  constexpr int widest_plain_shift = 62;
  const bool is_plain = !is_too_wide && count.low >= 0 && count.high <= widest_plain_shift &&
                        (op != Op::shift_left || scope.facts.range(base).low >= 0);
  if (is_plain && op == Op::power && is_number(base, 2)) {
    return power(rules::make(Op::shift_left, {rules::number(1), expr->operands[1]}), false);
  }
  if (is_plain && op != Op::power) {
    hold({0, two_to(count.high.word())});
    return infix(expr, op == Op::shift_left ? "<<" : ">>", Level::bits);
  }
  spend(for_a_division);
  const std::string first = value(base);
  const std::string second = at_least(expr->operands[1], 0).text;
  if (op == Op::shift_left && !is_too_wide) {
    hold(range_of(Op::power, {2, 2}, count));
    if (bits() < 128) return {fmt::format("({}) * power(2, {})", first, second), Level::product};
  }
  if (op == Op::shift_left) hold(Range::of_bits(128));
  const char* const function = op == Op::shift_right  ? "shifted_right"
                               : op == Op::shift_left ? "shifted_left"
                               : is_too_wide          ? "checked_power"
                                                      : "power";
  return {fmt::format("{}({}, {})", function, first, second)};
}

Writer::Code Writer::arithmetic(const Expr& expr) {
  const Op op = expr->op;
  const std::vector<Expr>& operands = expr->operands;
  const Range range = scope.facts.is_impossible() ? Range{} : scope.facts.range(expr);
  hold(range);
  const bool can_grow = op == Op::add || op == Op::subtract || op == Op::multiply ||
                        op == Op::power || op == Op::shift_left;
  const bool is_too_wide = can_grow && !range.fits(128);
  if (is_too_wide) overflow(expr);
  failures += is_too_wide;
  spend(for_a_sum);
  switch (op) {
    case Op::negate: {
      const Code inner = code(operands[0]);
      return {"-" + within(inner, Level::product), Level::sum, inner.is_narrow};
    }
    case Op::add:
    case Op::subtract:
      if (!is_too_wide) return infix(expr, sign_of(op), Level::sum);
      return call(
          "checked_sum",
          std::array{operands[0], op == Op::add ? operands[1] : op_of(Op::negate, {operands[1]})});
    case Op::multiply:
      return is_too_wide ? call("checked_product", operands) : infix(expr, "*", Level::product);
    case Op::divide:
    case Op::remainder: return division(expr);
    case Op::power:
    case Op::shift_left:
    case Op::shift_right: return power(expr, is_too_wide);
    case Op::bit_and: return infix(expr, "&", Level::bits);
    case Op::bit_or: return infix(expr, "|", Level::bits);
    case Op::bit_xor: return infix(expr, "^", Level::bits);
    case Op::min: return call("std::min<Int>", operands);
    case Op::max: return call("std::max<Int>", operands);
    case Op::abs: return call("magnitude", operands);
    default: break;
  }
  const Integer largest = scope.facts.range(operands[0]).magnitude();
  if (op == Op::isprime) {
    spend(largest < 1 << 24 ? for_a_division : std::sqrt(largest.to_double()) * for_a_division / 2);
    return call("isprime", operands);
  }
  const auto bits = static_cast<double>(largest.bit_length());
  spend(op == Op::gcd ? bits * for_a_division : op == Op::popcount ? 2 : bits / 2);
  if (op == Op::gcd) return call("gcd", operands);
  return {fmt::format("{}({})", rules::spelling_of(op), at_least(operands[0], 0).text)};
}

}  // namespace whowins::emit
