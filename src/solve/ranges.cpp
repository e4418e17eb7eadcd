#include "solve/ranges.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "core/error.hpp"
#include "core/text.hpp"
#include "plan/jobs.hpp"
#include "rules/print.hpp"
#include "shape/bounds.hpp"
#include "solve/words.hpp"

namespace whowins::solve {
namespace {

using rules::Declaration;
using shape::Bounds;

constexpr std::int64_t max_parameter_sets = 100'000'000;

struct Given {
  Bounds values;
  bool is_range;
};

Given parse_given(std::string_view text, Budget& budget) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) return {Bounds::exactly(parse_scalar(text, budget)), false};
  const auto end = [&](std::string_view side) {
    return side.empty() ? std::optional<Integer>() : parse_scalar(side, budget);
  };
  const Bounds values{end(text.substr(0, dots)), end(text.substr(dots + 2))};
  if (values.is_empty()) throw bad_input("the range {} is empty", quote(text));
  return {values, true};
}

/// Sorts the words into lists, which go to `fixed`, and everything else by name.
std::map<std::string, Given> read_words(const rules::Rules& rules,
                                        const std::vector<std::string>& words,
                                        rules::Arguments& fixed, Budget& budget) {
  std::map<std::string, Given> given;
  std::vector<std::string_view> unnamed;
  for (const std::string& text : words) {
    const Word word = split_word(text);
    const Declaration* parameter = find_declaration(rules.parameters, word.name);
    if (text == "+") throw bad_input("ranges cover single positions, not sums");
    if (word.name.empty()) {
      unnamed.push_back(word.value);
    } else if (parameter != nullptr && parameter->is_list()) {
      take_argument(rules, word, fixed, budget);
    } else if (parameter == nullptr && word.name != "player" &&
               find_declaration(rules.coordinates, word.name) == nullptr) {
      throw unknown_name(rules, word.name);
    } else if (!given.emplace(word.name, parse_given(word.value, budget)).second) {
      throw bad_input("{} is given twice", word.name);
    }
  }
  std::size_t next = 0;
  for (std::size_t i = 0; i < rules.named_coordinates() && next < unnamed.size(); ++i) {
    const std::string& name = rules.coordinates[i].name;
    if (!given.contains(name)) given.emplace(name, parse_given(unnamed[next++], budget));
  }
  if (next < unnamed.size()) throw bad_input("no coordinate is left for {}", quote(unnamed[next]));
  return given;
}

}  // namespace

Integer Ranges::cell_count() const { return parameter_set_count() * window.volume(); }

Integer Ranges::parameter_set_count() const {
  Integer count = 1;
  for (const Axis& axis : axes) {
    if (!axis.coordinate) count *= axis.size();
  }
  return count;
}

rules::Arguments Ranges::parameter_set(Integer index) const {
  rules::Arguments arguments = fixed;
  for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
    if (axis->coordinate) continue;
    arguments[axis->name] = {axis->first + index % axis->size()};
    index = index / axis->size();
  }
  return arguments;
}

Ranges parse_ranges(const rules::Rules& rules, const std::vector<std::string>& words,
                    const rules::Arguments& preset, Budget& budget) {
  Ranges ranges;
  std::map<std::string, Given> given = read_words(rules, words, ranges.fixed, budget);
  for (const auto& [name, values] : preset) {
    if (find_declaration(rules.parameters, name)->is_list()) {
      ranges.fixed.try_emplace(name, values);
    } else {
      given.try_emplace(name, Given{Bounds::exactly(values[0]), false});
    }
  }
  const Given& player = given.try_emplace("player", Given{Bounds::exactly(1), false}).first->second;
  if (shape::overlap(player.values, {1, 2}).is_empty()) {
    throw bad_input("player is 1 (who moves first) or 2");
  }
  if (player.is_range && !rules.has_player) {
    throw bad_input("these rules are the same for both players, so player has no range");
  }
  ranges.player = player.values == Bounds::exactly(2) ? 2 : 1;

  // Ranges such as `0..len(S)` become plain once the lists are in.
  rules::Arguments lists = ranges.fixed;
  for (const Declaration& parameter : rules.parameters) {
    if (!parameter.is_list() || lists.contains(parameter.name) || !parameter.default_value)
      continue;
    const auto is_used = [&](const Declaration& other) {
      return mentions(parameter.default_value, other.slot);
    };
    if (std::ranges::any_of(rules.parameters, is_used)) continue;
    lists[parameter.name] =
        pack_argument(rules::Evaluator(rules, budget).datum(parameter.default_value));
  }
  const rules::Rules with_lists = rules::bind_some(rules, lists, budget);

  shape::KnownBounds known;
  std::map<rules::Slot, Axis> axes;
  const auto settle = [&](const Declaration& declared, std::optional<std::size_t> coordinate) {
    const Bounds allowed = shape::bounds_of(declared, known);
    const auto found = given.find(declared.name);
    const Given wanted = found != given.end() ? found->second : Given{{}, true};
    const Bounds values = shape::overlap(wanted.values, allowed);
    if (values.is_empty()) {
      throw bad_input("{} is outside its range {}", declared.name,
                      rules::range_text(declared, rules));
    }
    if (!values.is_finite()) {
      throw bad_input("{0} needs a value or a range with two ends, as in {0}=1..20", declared.name);
    }
    known[declared.slot] = values;
    const rules::Slot order =
        declared.name == "player" ? rules.variable_names.size() : declared.slot;
    if (wanted.is_range) {
      axes[order] = {declared.name, *values.low, *values.high, coordinate};
    } else if (!coordinate) {
      ranges.fixed[declared.name] = {*values.low};
    }
    return values;
  };
  for (const Declaration& parameter : with_lists.parameters) {
    if (parameter.is_list() && !parameter.default_value) {
      throw rules::needs_a_value(parameter);
    }
    if (parameter.default_value && !given.contains(parameter.name)) {
      known[parameter.slot] = shape::bounds_of(parameter.default_value, known);
    } else {
      settle(parameter, std::nullopt);
    }
  }
  for (std::size_t i = 0; i < with_lists.coordinates.size(); ++i) {
    const Bounds values = settle(with_lists.coordinates[i], i);
    ranges.window.lowest.push_back(*values.low);
    ranges.window.highest.push_back(*values.high);
  }
  for (auto& entry : axes) ranges.axes.push_back(std::move(entry.second));
  return ranges;
}

void for_each_sheet(Solver& solver, const Ranges& ranges, Budget& budget,
                    FunctionRef<void(const Sheet&, Budget&)> visit) {
  const Integer count = ranges.parameter_set_count();
  if (count > max_parameter_sets) {
    throw over_limit("these ranges hold {} sets of parameters, and the limit is {}; narrow them",
                     shortened(count), max_parameter_sets);
  }
  std::atomic<bool> any_in_range = false;
  run_jobs(static_cast<std::size_t>(count.word()), solver.threads(), budget,
           [&](std::size_t index, Budget& own) {
             own.check();
             const rules::Arguments arguments =
                 ranges.parameter_set(static_cast<std::int64_t>(index));
             std::shared_ptr<Session> session;
             try {
               session = solver.session(arguments, own);
             } catch (const rules::OutOfRange&) {
               if (count == 1) throw;
               return;
             }
             search::Window window = ranges.window;
             bool is_whole = true;
             shape::KnownBounds known;
             for (std::size_t i = 0; i < window.lowest.size(); ++i) {
               const Declaration& coordinate = session->rules().coordinates[i];
               const Bounds values = shape::overlap({window.lowest[i], window.highest[i]},
                                                    shape::bounds_of(coordinate, known));
               if (values.is_empty()) return;
               known[coordinate.slot] = values;
               window.lowest[i] = *values.low;
               window.highest[i] = *values.high;
               for (const rules::Expr& end : {coordinate.lowest, coordinate.highest}) {
                 is_whole &= !end || rules::is_number(end);
               }
             }
             any_in_range = true;
             visit({index, arguments, *session, session->rules(), window, is_whole}, own);
           });
  if (!any_in_range) throw bad_input("every cell of these ranges is outside the declared ranges");
}

}  // namespace whowins::solve
