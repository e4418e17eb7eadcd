#include "rules/extent.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "rules/print.hpp"

namespace whowins::rules {
namespace {

std::string ends_text(const Extent::Range& range, bool is_text) {
  const auto end = [&](const std::optional<Integer>& value) {
    return !value ? "" : is_text ? to_text(*value, {.is_text = true}) : shortened(*value);
  };
  return end(range.lowest) + ".." + end(range.highest);
}

}  // namespace

Extent::Extent(const Declaration& declared,
               FunctionRef<std::optional<Integer>(const Expr&)> value_of)
    : declared_(declared) {
  const auto range_of = [&](const Interval& ends) {
    return Range{ends.lowest ? value_of(ends.lowest) : std::nullopt,
                 ends.highest ? value_of(ends.highest) : std::nullopt};
  };
  numbers_ = range_of({declared.lowest, declared.highest});
  for (const Interval& ends : declared.lengths) lengths_.push_back(range_of(ends));
  for (const Interval& ends : declared.columns) columns_.push_back(range_of(ends));
}

bool Extent::allows(const Integer& number, std::size_t place) const {
  const std::string& alphabet = declared_.alphabet;
  return numbers(place).has(number) &&
         (alphabet.empty() || alphabet.find(static_cast<char>(number.word())) != std::string::npos);
}

bool Extent::fits(const Datum& value, std::size_t level, std::size_t place,
                  std::string* fault) const {
  if (level == lengths_.size()) {
    if (allows(value.number(), place)) return true;
    if (fault != nullptr) *fault = fault_of_number(value.number(), place);
    return false;
  }
  if (!lengths_[level].has(std::ssize(value.items()))) {
    if (fault != nullptr) *fault = fault_of_length(std::ssize(value.items()), level);
    return false;
  }
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (!fits(value[i], level + 1, i, fault)) return false;
  }
  return true;
}

std::string Extent::fault_of(const Datum& value) const {
  std::string fault;
  fits(value, 0, 0, &fault);
  return fault;
}

std::string Extent::fault_of_number(const Integer& number, std::size_t place) const {
  const bool is_text = declared_.is_text;
  return fmt::format("{}{}{} is {}", declared_.name, declared_.is_list() ? "'s item " : "=",
                     is_text ? to_text(number, {.is_text = true}) : shortened(number),
                     declared_.alphabet.empty()
                         ? "outside its range " + ends_text(numbers(place), is_text)
                         : "not one of " + quote(declared_.alphabet));
}

std::string Extent::fault_of_length(const Integer& length, std::size_t level) const {
  const Range& allowed = lengths_[level];
  return fmt::format("{}{} has length {}, {}", level == 0 ? "" : "a list in ", declared_.name,
                     shortened(length),
                     allowed.lowest && allowed.lowest == allowed.highest
                         ? "not " + shortened(*allowed.lowest)
                         : "outside its range " + ends_text(allowed, false));
}

}  // namespace whowins::rules
