#pragma once

#include <optional>
#include <vector>

#include "rules/rules.hpp"

namespace whowins::stress {

/// A part of a `require` that must hold by itself.
struct Condition {
  rules::Expr expr;
  rules::Place place;
};

/// A condition on a list that can be tried on each item as it is added. In it, the list's name
/// stands for the newest `window` items.
struct ItemRule {
  rules::Expr condition;
  std::size_t window = 0;
  /// The name of the newest item.
  std::optional<rules::Slot> item{};
  /// The name of its place, less `lead`. Such a rule waits until the window is full.
  std::optional<rules::Slot> index{};
  Integer lead{};
};

/// What a problem asks of one field of its input.
struct Demands {
  const rules::Field* field = nullptr;
  bool is_in_header = false;
  std::size_t place = 0;  // In its record.
  bool is_count = false;
  bool is_size = false;   // The length of some list depends on it.
  bool is_limit = false;  // Any limit does.
  /// Those that can be tried once this field and the ones before it have values.
  std::vector<Condition> conditions{};

  // The rest are hints for meeting those.

  std::vector<ItemRule> item_rules{};
  bool is_tree = false;
  bool is_permutation = false;
  bool is_palindrome = false;
  bool rises = false;
  bool falls = false;
  bool is_distinct = false;
  /// If it is not the items that must differ: what does, of the item named `key_item`.
  rules::Expr key{};
  rules::Slot key_item = 0;
  /// Earlier lists with which it may share no item.
  std::vector<rules::Slot> apart_from{};

  [[nodiscard]] const rules::Declaration& declared() const { return field->declared; }
};

/// For each field but `_`, those of the header first, and each after those that its limits use.
std::vector<Demands> demands_of(const rules::Rules& rules);

/// Where a list's numbers name vertices or places: whether they count from 0 or from 1.
int first_label(const rules::Declaration& list);

/// Whether `expr` mentions `slot`, also through the default of a parameter that is not read.
bool depends_on(const rules::Expr& expr, rules::Slot slot, const rules::Rules& rules);

}  // namespace whowins::stress
