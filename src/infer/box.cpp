// Tested in tests/infer/.
#include "infer/box.hpp"

#include <algorithm>
#include <cmath>

namespace whowins::infer {

namespace {

bool is_a_size(const stress::Demands& field) {
  return field.is_size && !field.declared().is_list();
}

}  // namespace

Box::Box(rules::Rules rules) : rules_(std::move(rules)), maker_(rules_) {
  for (const stress::Demands& field : maker_.fields()) {
    if (field.is_count) continue;
    fields_.push_back(&field);
    variables_.push_back({field.declared(), is_a_size(field)});
  }
}

std::size_t Box::place_of(const rules::Declaration& name) const {
  const auto slot_of = [](const Variable& variable) { return variable.declared.slot; };
  return static_cast<std::size_t>(std::ranges::find(variables_, name.slot, slot_of) -
                                  variables_.begin());
}

Values Box::values_in(const problem::Input& input) const {
  Values values;
  for (const stress::Demands* field : fields_) {
    const Datum& value = (field->is_in_header ? input.header : input.cases[0]).values[field->place];
    const bool sorts =
        field->field->role == rules::Field::Role::parameter && field->declared().is_sorted;
    values.push_back(sorts ? in_order(value) : value);
  }
  return values;
}

problem::Input Box::input_with(const Values& values) const {
  problem::Input input{maker_.blank(true), {maker_.blank(false)}};
  for (std::size_t i = 0; i < values.size(); ++i)
    (fields_[i]->is_in_header ? input.header : input.cases[0]).values[fields_[i]->place] =
        values[i];
  return input;
}

std::optional<Values> Box::draw(Size size, bool is_full, stress::Random& random, Budget& budget) {
  using stress::Style;
  std::vector<stress::Reach> reaches;
  for (const stress::Demands& field : maker_.fields()) {
    std::int64_t numbers = is_a_size(field) ? size.length : size.numbers;
    // A number is often a step or a count, which tells the most when it is small beside the rest.
    if (!is_full && !field.is_size && !field.declared().is_list() && fields_.size() > 1) {
      const std::size_t choice = random.below(4);
      if (choice == 0)
        numbers = 1 + static_cast<std::int64_t>(std::sqrt(static_cast<double>(numbers)));
      if (choice == 1) numbers = std::min<std::int64_t>(numbers, 4);
    }
    reaches.push_back({numbers, size.length});
  }
  const auto input = maker_.draw(reaches, 1, is_full ? Style::full : Style::varied, random, budget);
  return input ? std::optional(values_in(input->values)) : std::nullopt;
}

void Box::resize(std::size_t list, std::vector<Datum> items, Values& values) const {
  const rules::Interval& length = variables_[list].declared.lengths[0];
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (length.is_exact() && mentions(length.lowest, variables_[i].declared.slot) &&
        !values[i].is_list())
      values[i] = values[i].number() + std::ssize(items) - std::ssize(values[list].items());
  }
  values[list] = Datum(std::move(items));
}

std::optional<Values> Box::nudged(Values values, stress::Random& random, Budget& budget) {
  const auto moved = [&](const auto& self, const Datum& value) -> Datum {
    if (!value.is_list()) {
      const Integer number = value.number();
      const std::size_t way = random.below(8);
      return way == 0 ? number / 2 : number + (way % 2 == 0 ? 1 : -1) * (way < 6 ? 1 : 2);
    }
    std::vector<Datum> items = stress::items_of(value);
    if (items.empty()) return value;
    Datum& item = items[random.below(items.size())];
    item = random.below(4) == 0 ? Datum(items[random.below(items.size())]) : self(self, item);
    return Datum(std::move(items));
  };
  std::size_t v = random.below(values.size());
  if (variables_[v].is_size) v = random.below(values.size());
  if (values[v].is_list() && values[v].size() > 0 && random.below(3) == 0) {
    std::vector<Datum> items = stress::items_of(values[v]);
    const auto place = items.begin() + static_cast<std::ptrdiff_t>(random.below(items.size()));
    random.below(2) == 0 ? items.erase(place)
                         : items.insert(place, values[v][random.below(items.size())]);
    resize(v, std::move(items), values);
  } else {
    values[v] = moved(moved, values[v]);
  }
  const auto input = maker_.fitted(input_with(values), budget);
  return input ? std::optional(values_in(input->values)) : std::nullopt;
}

}  // namespace whowins::infer
