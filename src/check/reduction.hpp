#pragma once

#include <variant>

#include "check/list_summary.hpp"

/// The methods of proof for a list of any length. Each leads to a subject with no list.
namespace whowins::check {

/// The items are games side by side. The subject is one heap, and its Grundy values are proved.
struct HeapSum {
  static constexpr std::string_view method = "heaps";
};

/// The game is another one in disguise, which is the subject.
struct CountGame {
  static constexpr std::string_view method = "counts";

  Classes classes;
  std::string rules;
  /// Each variable of a state of those rules, as an expression over a summary.
  std::vector<std::string> state;
};

/// The summary tells the result, though not all the moves. It is the subject of a linear solution.
struct Fold {
  static constexpr std::string_view method = "fold";

  Classes classes;
};

using Reduction = std::variant<HeapSum, CountGame, Fold>;

}  // namespace whowins::check
