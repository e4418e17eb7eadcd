#pragma once

#include <span>

#include "infer/terms.hpp"

namespace whowins::infer {

using Items = std::span<const std::int32_t>;

/// The names of a loop's item, of its place, and of a list that is made once.
struct LoopNames {
  std::string item;
  std::string place;
  std::string list;
};

/// A list of numbers that a formula can make in about linear time, with its items in each example.
struct Row {
  /// `whole` is `[item clauses]`, and also `[at lets for PLACE in 0..length - 1]`.
  std::string whole{};
  std::string item{};
  std::string clauses{};
  std::string at{};
  std::string lets{};
  std::string length{};
  /// What the list is called after `lets`, if it has a name.
  std::string name{};
  /// A row that is made of it has the next depth, and so other `names`.
  std::size_t depth = 0;
  LoopNames names{};

  int cost = 0;
  /// See `Term::kind`.
  std::size_t kind = 0;
  bool is_text = false;
  /// It is given, and not worked out.
  bool is_given = false;
  /// The items that are worth counting.
  std::vector<std::int32_t> letters{};

  Column items{};
  std::vector<std::size_t> ends{};

  [[nodiscard]] Items in(std::size_t example) const {
    const std::size_t start = example == 0 ? 0 : ends[example - 1];
    return Items(items).subspan(start, ends[example] - start);
  }
  /// As a number, or a character.
  [[nodiscard]] std::string spelled(std::int32_t letter) const;
};

/// The kind of what is made in this way of something of that kind.
std::size_t kind_after(std::size_t kind, std::string_view way);

/// The given lists, their columns, gaps, runs and remainders, and so on. No two are alike.
std::vector<Row> rows_of(const Lesson& lesson, Budget& budget);

}  // namespace whowins::infer
