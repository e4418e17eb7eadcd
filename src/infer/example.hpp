#pragma once

#include <vector>

#include "rules/declaration.hpp"

namespace whowins::infer {

/// A name that a formula may use.
struct Variable {
  rules::Declaration declared;
  /// The length of a list depends on it.
  bool is_size = false;
};

/// One for each variable.
using Values = std::vector<Datum>;

struct Example {
  Values values;
  /// A number, or an outcome as 1 for a win, 0 for a draw and -1 for a loss.
  Integer answer{};
};

/// How large some values are. Characters count only towards a length.
struct Bulk {
  std::int64_t items = 0;
  std::int64_t longest = 0;
  Integer largest{};
  Integer total{};

  void add(const Datum& value, bool is_text) {
    ++items;
    if (value.is_list()) {
      longest = std::max<std::int64_t>(longest, std::ssize(value.items()));
      for (const Datum& item : value.items()) add(item, is_text);
      return;
    }
    total += abs(value.number());
    if (!is_text) largest = std::max(largest, abs(value.number()));
  }
  [[nodiscard]] bool is_below(const Bulk& other) const {
    return items != other.items ? items < other.items : total < other.total;
  }
};

inline Bulk bulk_of(const Values& values, const std::vector<Variable>& variables) {
  Bulk bulk;
  for (std::size_t i = 0; i < values.size(); ++i)
    bulk.add(values[i], variables[i].declared.is_text);
  return bulk;
}

}  // namespace whowins::infer
