#include "rules/scope.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace whowins::rules {

// Released files may use any other word as a name, so this list never grows.
bool is_reserved(std::string_view word) {
  constexpr std::array reserved{"for", "in", "if", "let", "and", "or", "not", "xor", "player"};
  return std::find(reserved.begin(), reserved.end(), word) != reserved.end();
}

Scope::Scope(Rules& rules) : rules_(rules) {
  const auto show = [&](Slot slot) {
    names_.insert({rules.variable_names[slot], {Kind::variable, slot, {}}});
  };
  for (const Declaration& parameter : rules.parameters) show(parameter.slot);
  for (const auto& [slot, value] : rules.parameter_values) show(slot);
  for (std::size_t i = 0; i < rules.named_coordinates(); ++i) show(rules.coordinates[i].slot);
  for (const auto& definition : rules.definitions) {
    names_.insert({definition.first, {Kind::definition, 0, {}}});
  }
  if (rules.has_player) player_ = rules.coordinates.back().slot;
}

Slot Scope::new_slot(const std::string& name) {
  rules_.variable_names.push_back(name);
  return rules_.variable_names.size() - 1;
}

Slot Scope::declare(const std::string& name, Kind kind, const Place& place) {
  if (is_reserved(name)) {
    throw place.error(fmt::format("'{}' is a keyword; choose another name", name));
  }
  if (const auto earlier = names_.find(name); earlier != names_.end()) {
    const int line = earlier->second.place.line();
    throw place.error(fmt::format("{} is already declared {}; choose another name", quote(name),
                                  line == 0 ? "in the rules" : fmt::format("on line {}", line)));
  }
  const Slot slot = new_slot(name);
  names_.insert({name, {kind, slot, place}});
  order_.push_back(name);
  return slot;
}

const Scope::Name* Scope::use(const std::string& name) {
  const auto found = names_.find(name);
  if (found == names_.end()) return nullptr;
  found->second.used = true;
  return &found->second;
}

std::vector<std::string> Scope::visible_names() const {
  std::vector<std::string> names;
  names.reserve(names_.size());
  for (const auto& entry : names_) names.push_back(entry.first);
  return names;
}

void Scope::warn(const Place& place, std::string_view message) {
  constexpr std::size_t most_warnings = 20;
  if (rules_.warnings.size() < most_warnings)
    rules_.warnings.push_back(place.describe("warning", message));
}

void Scope::forget_since(std::size_t mark) {
  for (std::size_t i = mark; i < order_.size(); ++i) {
    const std::string& name = order_[i];
    const Name& entry = names_.at(name);
    if (!entry.used && !name.starts_with('_')) warn(entry.place, quote(name) + " is never used");
    names_.erase(name);
  }
  order_.resize(mark);
}

Slot Scope::use_player() {
  if (!player_) player_ = new_slot("player");
  return *player_;
}

}  // namespace whowins::rules
