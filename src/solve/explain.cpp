#include "solve/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rules/evaluator.hpp"
#include "rules/print.hpp"

namespace whowins::solve {
namespace {

/// Positions whose coordinates are each near 0 or near an end of their range.
class SmallPositions {
 public:
  SmallPositions(const rules::Rules& rules, Budget& budget)
      : rules_(rules), evaluator_(rules, budget) {}

  std::vector<Position> list() {
    constexpr std::size_t most = 200;
    std::vector<Position> prefixes{{}};
    for (const rules::Declaration& coordinate : rules_.coordinates) {
      std::vector<Position> longer;
      for (const Position& prefix : prefixes) {
        for (const Integer& value : values_for(coordinate, prefix)) {
          longer.push_back(prefix);
          longer.back().push_back(value);
        }
      }
      prefixes.clear();
      const std::size_t stride = longer.size() / most * 2 + 1;
      for (std::size_t i = 0; i < longer.size(); i += stride) prefixes.push_back(longer[i]);
    }
    return prefixes;
  }

 private:
  std::set<Integer> values_for(const rules::Declaration& coordinate, const Position& prefix) {
    constexpr int reach = 3;
    const Integer low = coordinate.lowest ? evaluator_.value(coordinate.lowest, prefix) : -reach;
    const Integer high = coordinate.highest ? evaluator_.value(coordinate.highest, prefix)
                                            : std::max(low, Integer(0)) + reach;
    std::set<Integer> values;
    for (int step = 0; step <= reach; ++step) {
      for (const Integer& value : {low + step, high - step}) {
        if (low <= value && value <= high) values.insert(value);
      }
    }
    return values;
  }

  const rules::Rules& rules_;
  rules::Evaluator evaluator_;
};

/// Runs a look that is only advice: it ends quietly on rules that fail or take long.
void glance(const Budget& budget, std::int64_t steps, FunctionRef<void(Budget&)> look) {
  try {
    Budget brief = budget.with_steps(steps);
    look(brief);
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::interrupted) throw;
  }
}

/// Tells the slip of `h - 5` and `h <= 0` with no room below 0 from a target that meets an ending
/// by chance, as (-1, 1) does `a + b == 0`.
class OvershootJudge {
 public:
  OvershootJudge(const rules::Rules& rules, Budget& budget)
      : rules_(rules), mover_(rules, budget), judge_(rules, budget) {}

  std::optional<Outcome> ending(const Position& position) {
    try {
      return judge_.ending(position);
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input) throw;
      return std::nullopt;  // An ending need not make sense out of range.
    }
  }

  /// The coordinate whose range hides an ending at the dropped target `to`. The ending must set
  /// that coordinate a limit, which the move passes, and no real move may end the game as well.
  const rules::Declaration* culprit(const Position& from, const Position& to) {
    const std::optional<Outcome> outcome = ending(to);
    const std::optional<std::size_t> index = outcome ? judge_.first_out_of_range(to) : std::nullopt;
    if (!index) return nullptr;
    const rules::Declaration& coordinate = rules_.coordinates[*index];
    Position held_back = to;
    held_back[*index] = from[*index];
    const auto is_passed = [&](const rules::Ending& rule) {
      return passes_limit(rule.condition, coordinate.slot, held_back, to);
    };
    if (ending(held_back) || std::ranges::none_of(rules_.endings, is_passed)) return nullptr;
    bool has_equal = false;
    mover_.for_each_move(from, [&](const Parts& other) {
      has_equal = ending(other[0]) == outcome;
      return has_equal ? Next::stop : Next::proceed;
    });
    return has_equal ? nullptr : &coordinate;
  }

 private:
  /// Whether `expr` is the variable, perhaps inside `abs`, `min` or `max`.
  static bool stands_for(const rules::Expr& expr, rules::Slot slot) {
    if (expr->op == rules::Op::variable) return expr->slot == slot;
    const bool passes_on =
        expr->op == rules::Op::abs || expr->op == rules::Op::min || expr->op == rules::Op::max;
    return passes_on && std::ranges::any_of(expr->operands, [&](const rules::Expr& operand) {
             return stands_for(operand, slot);
           });
  }

  /// Whether `test` compares the variable with a number, with another result at `to` than at
  /// `from`.
  bool passes_limit(const rules::Expr& test, rules::Slot slot, const Position& from,
                    const Position& to) {
    const std::vector<rules::Expr>& sides = test->operands;
    if (rules::is_comparison(test->op) &&
        ((stands_for(sides[0], slot) && rules::is_number(sides[1])) ||
         (stands_for(sides[1], slot) && rules::is_number(sides[0])))) {
      return judge_.value(test, from) != judge_.value(test, to);
    }
    return std::ranges::any_of(
        sides, [&](const rules::Expr& side) { return passes_limit(side, slot, from, to); });
  }

  const rules::Rules& rules_;
  rules::Evaluator mover_;
  rules::Evaluator judge_;
};

}  // namespace

std::vector<std::string> explain_position(const rules::Rules& rules, const Position& position,
                                          Budget& budget) {
  const std::string name = rules::to_text(position, rules);
  rules::Evaluator evaluator(rules, budget);
  for (const rules::Ending& ending : rules.endings) {
    if (evaluator.value(ending.condition, position) != 0) {
      return {fmt::format("{} is over, by the ending on line {}", name, ending.place.line())};
    }
  }
  constexpr std::size_t most_shown = 8;
  std::vector<std::string> lines{"moves from " + name + ":"};
  for (const rules::MoveRule& rule : rules.moves) {
    std::array<std::vector<std::string>, 2> found;  // Dropped targets, and moves.
    bool is_whole = false;
    glance(budget, 1'000'000, [&](Budget& brief) {
      rules::Evaluator(rules, brief)
          .for_each_target(rule, position, [&](const Parts& to, bool is_move) {
            std::vector<std::string>& list = found[is_move ? 1 : 0];
            if (list.size() <= most_shown) {
              list.push_back(list.size() < most_shown ? rules::to_text(to, rules) : "...");
            }
            return Next::proceed;
          });
      is_whole = true;
    });
    const auto joined = [&](const std::vector<std::string>& list) {
      std::string text;
      for (const std::string& item : list) text += (text.empty() ? "" : ", ") + item;
      return text.empty() ? "none" : text;
    };
    std::string line = fmt::format("  line {}: {}", rule.place.line(), joined(found[1]));
    if (!is_whole && found[1].size() <= most_shown) line += " (of the first targets)";
    if (!found[0].empty()) line += "; dropped as out of range: " + joined(found[0]);
    lines.push_back(line);
  }
  return lines;
}

std::vector<std::string> warnings_for(const rules::Rules& unbound,
                                      const rules::Arguments& arguments, const Budget& budget) {
  std::vector<std::string> warnings = unbound.warnings;
  if (unbound.endings.empty() || unbound.has_list_coordinates()) return warnings;
  glance(budget, 500'000, [&](Budget& brief) {
    const rules::Rules rules = rules::bind(unbound, arguments, brief);
    rules::Evaluator mover(rules, brief);
    OvershootJudge judge(rules, brief);
    const std::vector<Position> positions = SmallPositions(rules, brief).list();
    for (const rules::MoveRule& rule : rules.moves) {
      const std::size_t before = warnings.size();
      for (const Position& from : positions) {
        if (warnings.size() > before || judge.ending(from)) continue;
        int targets_left = 16;
        mover.for_each_target(rule, from, [&](const Parts& to, bool is_move) {
          const rules::Declaration* culprit = is_move ? nullptr : judge.culprit(from, to[0]);
          if (culprit == nullptr) return --targets_left > 0 ? Next::proceed : Next::stop;
          const rules::Declaration& coordinate = *culprit;
          warnings.push_back(rule.place.describe(
              "warning",
              fmt::format("from {} this would end the game at {}, but that is no move, since {} is "
                          "in {}; to allow it, widen the range, as in '{} in ..'",
                          rules::to_text(from, rules), rules::to_text(to, rules), coordinate.name,
                          rules::range_text(coordinate, rules), coordinate.name)));
          return Next::stop;
        });
      }
    }
  });
  return warnings;
}

}  // namespace whowins::solve
