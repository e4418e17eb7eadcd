#pragma once

#include "emit/census.hpp"
#include "kernel/kernels.hpp"
#include "search/position_index.hpp"

namespace whowins::emit {

/// Goes through a game as the exported memo would, and adds what that takes to a census.
class Walk {
 public:
  Walk(rules::Rules bound, bool stops_at_a_win, Census& census, Budget& budget);

  /// The outcome, where play always ends and has no scores or splits.
  Outcome from(const Position& root);
  void add_samples() const;

 private:
  struct Frame {
    std::uint32_t node;
    std::size_t first_move;
    std::size_t next_move;
    Outcome best = Outcome::lose;
  };

  /// Numbers the key, and gives it a frame if it is new and the game goes on.
  std::uint32_t visit(std::span<const std::int64_t> key);

  rules::Rules rules_;
  bool stops_at_a_win_;
  Census& census_;
  Budget& budget_;
  kernel::MoveKernel kernel_;
  Meter memory_{budget_, "a trial of the search"};
  search::PositionIndex<std::int64_t> index_;
  std::vector<Outcome> outcomes_;
  std::vector<Frame> frames_;
  // The keys of the frames' moves, one after another.
  std::vector<std::int64_t> moves_;
  std::vector<std::size_t> starts_{0};
  std::vector<std::int64_t> key_;
  std::vector<std::int64_t> position_;
};

}  // namespace whowins::emit
