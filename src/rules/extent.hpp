#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/declaration.hpp"

namespace whowins::rules {

/// The limits of a declaration, worked out. The declaration must outlive it.
class Extent {
 public:
  struct Range {
    std::optional<Integer> lowest{};
    std::optional<Integer> highest{};

    [[nodiscard]] bool has(const Integer& value) const {
      return (!lowest || *lowest <= value) && (!highest || value <= *highest);
    }
  };

  /// An end for which `value_of` gives nothing is taken as open.
  Extent(const Declaration& declared, FunctionRef<std::optional<Integer>(const Expr&)> value_of);

  [[nodiscard]] const Range& length(std::size_t level) const { return lengths_[level]; }
  /// Of a number at this place of an innermost list.
  [[nodiscard]] const Range& numbers(std::size_t place) const {
    return place < columns_.size() ? columns_[place] : numbers_;
  }
  [[nodiscard]] bool allows(const Integer& number, std::size_t place) const;
  [[nodiscard]] bool allows(const Datum& value) const { return fits(value, 0, 0, nullptr); }

  // What is wrong with a value that is not allowed, in words that name the declaration.

  [[nodiscard]] std::string fault_of(const Datum& value) const;
  [[nodiscard]] std::string fault_of_number(const Integer& number, std::size_t place) const;
  [[nodiscard]] std::string fault_of_length(const Integer& length, std::size_t level) const;

 private:
  bool fits(const Datum& value, std::size_t level, std::size_t place, std::string* fault) const;

  const Declaration& declared_;
  Range numbers_;
  std::vector<Range> lengths_;
  std::vector<Range> columns_;
};

}  // namespace whowins::rules
