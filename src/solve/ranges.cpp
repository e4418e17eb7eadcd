#include "solve/ranges.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cctype>
#include <mutex>

#include "core/error.hpp"
#include "core/text.hpp"
#include "plan/jobs.hpp"
#include "rules/features.hpp"
#include "rules/parser.hpp"
#include "rules/print.hpp"
#include "rules/simplify.hpp"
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
  /// The text of the first and the last value, where that uses other names.
  std::array<std::string, 2> tied{};

  [[nodiscard]] bool is_tied() const { return !tied[0].empty() || !tied[1].empty(); }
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

/// The same, where an end may use the names of the rules.
Given parse_tied(std::string_view text, const rules::Rules& rules, Budget& budget) {
  const auto is_tied = [&](std::string_view end) {
    const auto is_letter = [](unsigned char letter) { return std::isalpha(letter) != 0; };
    if (std::ranges::none_of(end, is_letter)) return false;
    try {
      rules::Rules copy = rules;
      return has_names_beside(rules::parse_expression(end, "ranges", copy, budget), {});
    } catch (const Error&) {
      budget.check();
      return false;
    }
  };
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) {
    if (!is_tied(text)) return parse_given(text, budget);
    return {{}, false, {std::string(text), std::string(text)}};
  }
  std::array<std::string, 2> ends{std::string(text.substr(0, dots)),
                                  std::string(text.substr(dots + 2))};
  std::array<std::string, 2> tied;
  for (const std::size_t i : {0, 1}) {
    if (is_tied(ends[i])) tied[i].swap(ends[i]);
  }
  return {parse_given(ends[0] + ".." + ends[1], budget).values, true, tied};
}

/// What the words say of a list in the position: all of it, and single items as in `A[0]=1..9`.
struct GivenList {
  std::optional<Datum> whole;
  std::map<std::size_t, Given> items;
};

struct GivenWords {
  std::map<std::string, Given> numbers;
  std::map<std::string, GivenList> lists;
};

/// False unless `text` is like `A[2]=0..9`.
bool take_item(const rules::Rules& rules, std::string_view text, GivenWords& given,
               Budget& budget) {
  const std::size_t open = text.find('[');
  const std::size_t close = text.find("]=");
  if (open == 0 || close == std::string_view::npos || close < open) return false;
  const Declaration* list = find_declaration(rules.coordinates, text.substr(0, open));
  if (list == nullptr || list->depth() != 1) {
    throw bad_input("{} names no item: that needs a list of numbers in the position", quote(text));
  }
  const Integer index = parse_scalar(text.substr(open + 1, close - open - 1), budget);
  if (index < 0 || index >= max_list_items) throw bad_input("{} names no item", quote(text));
  const Given values = parse_given(text.substr(close + 2), budget);
  if (!given.lists[list->name].items.emplace(index.word(), values).second) {
    throw bad_input("{} is given twice", text.substr(0, close + 1));
  }
  return true;
}

/// Sorts the words into the lists that are parameters, which go to `fixed`, and all else by name.
GivenWords read_words(const rules::Rules& rules, const std::vector<std::string>& words,
                      rules::Arguments& fixed, Budget& budget) {
  GivenWords given;
  const auto add = [&](const std::string& name, const Declaration* declared,
                       std::string_view text) {
    if (given.numbers.contains(name) || (given.lists.contains(name) && given.lists[name].whole)) {
      throw bad_input("{} is given twice", name);
    }
    if (declared == nullptr) {
      given.numbers.emplace(name, parse_given(text, budget));
    } else if (declared->type() == rules::Type{}) {
      given.numbers.emplace(name, parse_tied(text, rules, budget));
    } else if (const Datum value = parse_value(text, declared->type(), budget); value.is_list()) {
      given.lists[name].whole = declared->is_sorted ? in_order(value) : value;
    } else {
      given.numbers.emplace(name, Given{Bounds::exactly(value.number()), false});
    }
  };
  std::vector<std::string_view> unnamed;
  for (const std::string& text : words) {
    const Word word = split_word(text);
    const Declaration* parameter = find_declaration(rules.parameters, word.name);
    const Declaration* coordinate = find_declaration(rules.coordinates, word.name);
    if (text == "+") throw bad_input("ranges cover single positions, not sums");
    if (word.name.empty()) {
      if (!take_item(rules, text, given, budget)) unnamed.push_back(word.value);
    } else if (parameter != nullptr && parameter->is_list()) {
      take_argument(rules, word, fixed, budget);
    } else if (parameter == nullptr && coordinate == nullptr && word.name != "player") {
      throw unknown_name(rules, word.name);
    } else {
      add(std::string(word.name), parameter != nullptr ? parameter : coordinate, word.value);
    }
  }
  std::size_t next = 0;
  for (std::size_t i = 0; i < rules.named_coordinates() && next < unnamed.size(); ++i) {
    const Declaration& coordinate = rules.coordinates[i];
    if (given.numbers.contains(coordinate.name) || given.lists.contains(coordinate.name)) continue;
    add(coordinate.name, &coordinate, unnamed[next++]);
  }
  if (next < unnamed.size()) throw bad_input("no coordinate is left for {}", quote(unnamed[next]));
  return given;
}

/// Safe bounds, which are open where the limits work with lists.
Bounds allowed_values(const Declaration& declared, const shape::KnownBounds& known) {
  return std::ranges::all_of(declared.limits(), rules::is_plain) ? shape::bounds_of(declared, known)
                                                                 : Bounds{};
}

/// Gives each tied end the widest value that it can have, and returns what that leaves unsaid.
std::optional<std::string> loosen_ties(rules::Rules rules, std::map<std::string, Given>& given,
                                       Budget& budget) {
  std::vector<Declaration> names = rules.parameters;
  names.insert(names.end(), rules.coordinates.begin(), rules.coordinates.end());
  shape::KnownBounds known;
  const auto bounds_of = [&](const std::string& end) {
    if (end.empty()) return Bounds{};
    const rules::Expr expr = rules::parse_expression(end, "ranges", rules, budget);
    return is_plain(expr) ? shape::bounds_of(expr, known) : Bounds{};
  };
  // A name may be tied to a later one, so each pass settles one more at least.
  for (std::size_t pass = 0; pass < given.size(); ++pass) {
    for (const Declaration& name : names) {
      if (name.is_list()) continue;
      Bounds wanted;
      if (const auto found = given.find(name.name); found != given.end()) {
        auto& [values, is_range, tied] = found->second;
        wanted = values = shape::overlap(values, {bounds_of(tied[0]).low, bounds_of(tied[1]).high});
      } else if (name.default_value && is_plain(name.default_value)) {
        wanted = shape::bounds_of(name.default_value, known);
      }
      known[name.slot] = shape::overlap(wanted, allowed_values(name, known));
      if (wanted.is_empty()) throw bad_input("the range of {} is empty", name.name);
      if (known[name.slot].is_empty()) known.erase(name.slot);
    }
  }
  std::optional<std::string> ties;
  for (auto& [name, wanted] : given) {
    if (wanted.is_tied() && find_declaration(names, name) == nullptr) {
      throw bad_input("{} cannot depend on other names", name);
    }
    for (const std::size_t i : {0, 1}) {
      const Bounds end = bounds_of(wanted.tied[i]);
      if (wanted.tied[i].empty() || (end.is_finite() && end.low == end.high)) continue;
      wanted.is_range = true;
      ties = fmt::format("{}{} {} ({})", ties ? *ties + " and " : "", name,
                         i == 0 ? ">=" : "<=", wanted.tied[i]);
    }
  }
  return ties;
}

/// What is wanted of each item of a list of numbers. One that is not given covers its range.
std::vector<Given> items_of(const Declaration& list, const GivenList& given,
                            const shape::KnownBounds& known) {
  const rules::Interval& declared = list.lengths[0];
  const Bounds length = declared.is_exact() && is_plain(declared.lowest)
                            ? shape::bounds_of(declared.lowest, known)
                            : Bounds{};
  std::vector<Given> items;
  if (given.whole) {
    for (const Datum& item : given.whole->items())
      items.push_back({Bounds::exactly(item.number()), false});
  } else if (length.is_finite() && length.low == length.high && length.low <= max_list_items) {
    items.resize(static_cast<std::size_t>(std::max<std::int64_t>(length.low->word(), 0)),
                 {{}, true});
  } else if (given.items.empty()) {
    throw bad_input(
        "{0} needs a value, or a range for each item, as in '{0}[0]=1..9' '{0}[1]=1..9'",
        list.name);
  }
  for (const auto& [index, values] : given.items) {
    items.resize(std::max(items.size(), index + 1), {{}, true});
    items[index] = values;
  }
  return items;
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
  auto [given_numbers, given_lists] = read_words(rules, words, ranges.fixed, budget);
  std::map<std::string, Given>& given = given_numbers;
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
  const auto is_tied = [](const auto& entry) { return entry.second.is_tied(); };
  if (std::ranges::any_of(given, is_tied)) ranges.ties = loosen_ties(with_lists, given, budget);

  shape::KnownBounds known;
  std::multimap<rules::Slot, Axis> axes;
  const auto settle = [&](const Declaration& declared, const std::string& name, const Given& wanted,
                          std::optional<std::size_t> place) {
    const Bounds values = shape::overlap(wanted.values, allowed_values(declared, known));
    if (values.is_empty()) {
      throw bad_input("{} is outside its range {}", name, rules::range_text(declared, rules));
    }
    if (!values.is_finite()) {
      throw bad_input("{0} needs a value or a range with two ends, as in {0}=1..20", name);
    }
    const rules::Slot order = name == "player" ? rules.variable_names.size() : declared.slot;
    if (wanted.is_range) {
      axes.emplace(order, Axis{name, *values.low, *values.high, place});
    } else if (!place) {
      ranges.fixed[name] = {*values.low};
    }
    if (place) ranges.window.lowest.push_back(*values.low);
    if (place) ranges.window.highest.push_back(*values.high);
    return values;
  };
  const auto settle_number = [&](const Declaration& declared, std::optional<std::size_t> place) {
    const auto found = given.find(declared.name);
    known[declared.slot] = settle(declared, declared.name,
                                  found != given.end() ? found->second : Given{{}, true}, place);
  };
  for (const Declaration& parameter : with_lists.parameters) {
    if (parameter.is_list() && !parameter.default_value) throw rules::needs_a_value(parameter);
    if (!parameter.default_value || given.contains(parameter.name)) {
      settle_number(parameter, std::nullopt);
    } else if (is_plain(parameter.default_value)) {
      known[parameter.slot] = shape::bounds_of(parameter.default_value, known);
    }
  }
  // Where a list has told its length, that may still have been given, and must then agree.
  for (const Declaration& parameter : rules.parameters) {
    const auto found = given.find(parameter.name);
    if (found == given.end() || find_declaration(with_lists.parameters, parameter.name)) continue;
    if (found->second.is_range) {
      throw bad_input("{} can have no range: {}", parameter.name,
                      parameter.is_needed ? "it is the length of a list" : "no move depends on it");
    }
    ranges.fixed.try_emplace(parameter.name, std::vector{*found->second.values.low});
  }
  search::Window& window = ranges.window;
  for (const Declaration& coordinate : with_lists.coordinates) {
    if (!coordinate.is_list()) {
      settle_number(coordinate, window.lowest.size());
    } else if (const GivenList& list = given_lists[coordinate.name]; coordinate.depth() > 1) {
      if (!list.whole) throw bad_input("{0} needs a value, as in {0}=[[1,2],[3]]", coordinate.name);
      for (Position* corner : {&window.lowest, &window.highest}) pack(*list.whole, *corner);
    } else {
      const std::vector<Given> items = items_of(coordinate, list, known);
      for (Position* corner : {&window.lowest, &window.highest})
        corner->emplace_back(std::ssize(items));
      for (std::size_t i = 0; i < items.size(); ++i) {
        settle(coordinate, fmt::format("{}[{}]", coordinate.name, i), items[i],
               window.lowest.size());
      }
    }
  }
  for (auto& entry : axes) ranges.axes.push_back(std::move(entry.second));
  return ranges;
}

void require_few_sheets(const Ranges& ranges, std::string_view note) {
  const Integer count = ranges.parameter_set_count();
  if (count > max_parameter_sets) {
    throw over_limit("these ranges hold {} sets of parameters, and the limit is {}; narrow them{}",
                     shortened(count), max_parameter_sets, note);
  }
}

void for_each_sheet(Solver& solver, const Ranges& ranges, Budget& budget,
                    FunctionRef<void(const Sheet&, Budget&)> visit) {
  require_few_sheets(ranges);
  const Integer count = ranges.parameter_set_count();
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
             bool is_whole = !unread_feature(
                 session->rules(), {.list_values = true, .scores = true, .repeated_parts = true});
             is_whole &= !ranges.ties;
             shape::KnownBounds known;
             for (std::size_t i = 0; i < session->rules().coordinates.size(); ++i) {
               const Declaration& coordinate = session->rules().coordinates[i];
               if (coordinate.is_list()) break;
               const Bounds values = shape::overlap({window.lowest[i], window.highest[i]},
                                                    allowed_values(coordinate, known));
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
