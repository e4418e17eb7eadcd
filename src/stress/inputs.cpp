// Tested in tests/stress/inputs_test.cpp.
#include "stress/inputs.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "problem/judge.hpp"

namespace whowins::stress {
namespace {

std::int64_t items_in(const problem::Record& record) {
  std::int64_t items = 0;
  for (const Datum& value : record.values) items += std::max<std::int64_t>(value.weight(), 1);
  return items;
}

void measure(const Datum& value, ValidInput& input) {
  if (value.is_list()) {
    for (const Datum& item : value.items()) measure(item, input);
    return;
  }
  ++input.items;
  input.magnitude += abs(value.number());
}

/// Gives each `total` its value over the cases so far, and the one that `names` holds.
class Totals {
 public:
  Totals(const rules::Problem& problem, problem::Names& names) : names_(names) {
    for (const rules::Promise& promise : problem.promises) {
      any_node(promise.condition, [&](const rules::Node& node) {
        if (node.op == rules::Op::total) sums_.emplace_back(node.operands[0], 0);
        return false;
      });
    }
    names.evaluator.consult([this](const rules::Node& total, std::span<const Datum>) {
      const auto is_it = [&](const auto& known) {
        return same_tree(known.first, total.operands[0]);
      };
      const auto known = std::ranges::find_if(sums_, is_it);
      return (known != sums_.end() ? known->second : 0) + names_.evaluator.value(total.operands[0]);
    });
  }

  void add_case() {
    for (auto& [term, sum] : sums_) sum += names_.evaluator.value(term);
  }

 private:
  problem::Names& names_;
  std::vector<std::pair<rules::Expr, Integer>> sums_;
};

}  // namespace

Reach InputMaker::unlimited() {
  constexpr int bits = 4096;
  return {Integer(mpz_class(mpz_class(1) << bits)), max_list_items};
}

problem::Record InputMaker::blank(bool is_header) const {
  return {
      std::vector<Datum>((is_header ? rules_.problem->header : rules_.problem->each_case).size())};
}

void InputMaker::blame(const rules::Place& place, std::string_view cause) {
  const Error error = place.error(fmt::format("no valid input was found: {}", cause));
  auto& [count, kept] = obstacles_[error.what()];
  ++count;
  kept = error;
}

Error InputMaker::why_none() const {
  if (obstacles_.empty()) return over_limit("no valid input was found");
  const auto count_of = [](const auto& entry) { return entry.second.first; };
  const Error& error = *std::ranges::max_element(obstacles_, {}, count_of)->second.second;
  return {Error::Kind::limit, error.what(), error.source(), error.line(), error.column()};
}

std::optional<problem::Record> InputMaker::draw_record(bool is_header,
                                                       const std::vector<Reach>& reaches,
                                                       std::int64_t& cases, Style style,
                                                       problem::Names& names, Random& random,
                                                       Budget& budget) {
  const auto is_nested = [](const Demands& field) { return field.declared().depth() > 1; };
  const std::int64_t share =
      most_items / std::max<std::int64_t>(std::ranges::count_if(fields_, is_nested), 1);
  problem::Record record = blank(is_header);
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const Demands& field = fields_[i];
    if (field.is_in_header != is_header) continue;
    const Room room = room_of(field, names);
    if (room.is_empty() || room.fewest_items() > max_list_items) {
      blame(field.declared().place,
            room.is_empty() ? "no value fits these limits" : "this would have too many items");
      return std::nullopt;
    }
    Demands count;
    Reach reach = reaches[i];
    if (field.is_count) {
      count = field;
      count.is_size = true;
      reach.numbers = std::max(Integer(cases) - room.numbers(0).simplest(), Integer(0));
    }
    const Condition* unmet = nullptr;
    const auto value =
        draw_value(field.is_count ? count : field, room, reach,
                   field.is_count ? Style::full : style, share, names, random, budget, unmet);
    if (!value) {
      blame(unmet->place, "nothing that was tried meets this");
      return std::nullopt;
    }
    if (field.is_count) cases = value->number().word();
    record.values[field.place] = *value;
  }
  return record;
}

std::optional<ValidInput> InputMaker::draw(const std::vector<Reach>& reaches, std::int64_t cases,
                                           Style style, Random& random, Budget& budget) {
  constexpr int tries_for_a_case = 4;
  problem::Input input;
  try {
    problem::Names names(rules_, budget);
    Totals totals(*rules_.problem, names);
    if (rules_.problem->each_case.empty()) cases = 1;
    auto header = draw_record(true, reaches, cases, style, names, random, budget);
    if (!header) return std::nullopt;
    input.header = std::move(*header);
    std::int64_t items = 0;
    for (int misses = 0; std::ssize(input.cases) < cases && misses < tries_for_a_case;) {
      names.begin_case();
      auto one = draw_record(false, reaches, cases, style, names, random, budget);
      misses = one ? 0 : misses + 1;
      if (!one) continue;
      totals.add_case();
      const std::int64_t more = items_in(input.cases.emplace_back(std::move(*one)));
      items += more;
      // Some room is for the sizes.
      if (items + more > most_items + most_items / 100) break;
    }
    if (input.cases.empty()) return std::nullopt;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::bad_input) throw;
    obstacles_[error.what()] = {1, error};
    return std::nullopt;
  }
  return checked(std::move(input), budget);
}

std::optional<ValidInput> InputMaker::checked(problem::Input input, Budget& budget) {
  for (const Demands& field : fields_) {
    if (field.is_count) input.header.values[field.place] = Integer(std::ssize(input.cases));
  }
  return checked(text_of(input, *rules_.problem), budget);
}

std::optional<ValidInput> InputMaker::fitted(problem::Input input, Budget& budget) try {
  problem::Names names(rules_, budget);
  const auto fit = [&](bool is_header, problem::Record& record) {
    return std::ranges::all_of(fields_, [&](const Demands& field) {
      if (field.is_in_header != is_header) return true;
      const Room room = room_of(field, names);
      if (room.is_empty() || room.fewest_items() > max_list_items) return false;
      Datum& value = record.values[field.place];
      value = field.is_count ? Integer(std::ssize(input.cases))
                             : in_shape(room.fitted(in_shape(value, field)), field);
      budget.tick(20 * (value.weight() + 10));
      names.set(*field.field, value);
      return true;
    });
  };
  if (!fit(true, input.header)) return std::nullopt;
  for (problem::Record& record : input.cases) {
    names.begin_case();
    if (!fit(false, record)) return std::nullopt;
  }
  return checked(std::move(input), budget);
} catch (const Error& error) {
  if (error.kind() != Error::Kind::bad_input) throw;
  return std::nullopt;
}

std::optional<ValidInput> InputMaker::checked(std::string text, Budget& budget) {
  ValidInput valid{{}, std::move(text)};
  budget.tick(1000 + 20 * std::ssize(valid.text));
  const std::string source = "an input that was tried";
  try {
    valid.values = problem::read_input(rules_, valid.text, source, budget);
    problem::require_promises(rules_, valid.values, source, budget);
    valid.values.memory = nullptr;
    for (const Datum& value : valid.values.header.values) measure(value, valid);
    for (const problem::Record& record : valid.values.cases) {
      for (const Datum& value : record.values) measure(value, valid);
    }
    return valid;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::bad_input) throw;
    if (obstacles_.empty()) {
      obstacles_[""] = {0, bad_input("no valid input was found: {}", error.what())};
    }
    return std::nullopt;
  }
}

ValidInput InputMaker::largest(Random& random, Budget& budget, std::int64_t cases) {
  constexpr int tries_at_full_size = 5;
  constexpr int tries = 400;
  std::vector<Reach> reaches(fields_.size(), unlimited());
  const auto halve = [](Integer& reach, const Integer& most) {
    reach = std::max(std::min(reach, most) / 2, Integer(4));
  };
  for (int turn = 1; turn <= tries; ++turn) {
    const bool is_small = turn > tries / 4;
    if (auto input = draw(reaches, cases, is_small ? Style::varied : Style::full, random, budget)) {
      return std::move(*input);
    }
    // Sizes matter most, so first the other numbers give way.
    problem::Names names(rules_, budget);
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      const Room room = room_of(fields_[i], names);
      const Demands& field = fields_[i];
      const int tries_unchanged = field.is_size      ? tries_at_full_size
                                  : room.depth() > 0 ? tries / 4
                                                     : int{field.is_limit};
      if (turn > tries_at_full_size) halve(reaches[i].length, Room::open_length);
      if (turn > tries_unchanged) {
        halve(reaches[i].numbers, room.numbers(0).high - room.numbers(0).low);
      }
    }
  }
  throw why_none();
}

}  // namespace whowins::stress
