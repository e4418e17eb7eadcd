#include "solve/explain.hpp"

#include <fmt/core.h>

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
  if (unbound.endings.empty()) return warnings;
  glance(budget, 500'000, [&](Budget& brief) {
    const rules::Rules rules = rules::bind(unbound, arguments, brief);
    rules::Evaluator mover(rules, brief);
    rules::Evaluator judge(rules, brief);
    const auto is_over = [&](const Position& position) {
      try {
        return judge.ending(position).has_value();
      } catch (const Error& error) {
        if (error.kind() != Error::Kind::bad_input) throw;
        return false;  // An ending need not make sense out of range.
      }
    };
    const std::vector<Position> positions = SmallPositions(rules, brief).list();
    for (const rules::MoveRule& rule : rules.moves) {
      const std::size_t before = warnings.size();
      for (const Position& from : positions) {
        if (warnings.size() > before || is_over(from)) continue;
        int targets_left = 16;
        mover.for_each_target(rule, from, [&](const Parts& to, bool is_move) {
          if (is_move || !is_over(to[0])) return --targets_left > 0 ? Next::proceed : Next::stop;
          const rules::Declaration& coordinate =
              rules.coordinates[*judge.first_out_of_range(to[0])];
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
