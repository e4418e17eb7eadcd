// Sieve. When the amounts taken do not depend on the heap, each losing heap marks as won the heaps
// one amount above it, and a heap that nothing has marked loses. Heaps are settled a block at a
// time. Small amounts mark at once, a word at a time. Large ones wait for the block's end and then
// go the cheapest way: one bit at a time, or by laying the block's losers, as bits, over the table
// once for each amount. Tested in tests/search/engines_test.cpp.
#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

#include "core/vector_loop.hpp"
#include "core/zeroed_array.hpp"
#include "kernel/kernels.hpp"
#include "search/grid/ended_cells.hpp"
#include "search/grid/mirror.hpp"
#include "search/searcher.hpp"
#include "shape/amounts.hpp"
#include "shape/obstacle.hpp"

namespace whowins::search {
namespace {

using Word = std::uint64_t;

constexpr std::int64_t block_size = 1 << 14;
constexpr std::int64_t marks_for_an_overlay = block_size / 256;
constexpr std::int64_t words_per_block = block_size / 64;

WHOWINS_VECTOR_LOOP void overlay(unsigned char* __restrict table,
                                 const unsigned char* __restrict pattern, std::size_t bytes) {
#ifndef __clang__  // It would unroll first, and then not vectorise.
#pragma GCC unroll 4
#endif
  for (std::size_t i = 0; i < bytes; ++i) table[i] |= pattern[i];
}

void for_each_amount(rules::Rules lister, std::int64_t heap, Budget& budget,
                     FunctionRef<void(std::int64_t)> visit) {
  for (const rules::MoveRule& move : std::exchange(lister.moves, {})) {
    lister.moves = {move};
    kernel::MoveKernel(lister, budget).scan(&heap, [&](const std::int64_t* amount, std::int64_t) {
      if (*amount < 1)
        throw shape::Obstacle(move.place, "does not take the same amounts from every heap");
      constexpr std::int64_t steps_to_keep_and_sort = 20;
      budget.tick(steps_to_keep_and_sort);
      visit(*amount);
      return Next::proceed;
    });
  }
}

/// Tries a small heap first, so that rules of another shape are not refused for their size.
rules::Rules checked_lister(const rules::Rules& rules, Budget& budget) {
  constexpr std::int64_t small_heap = 200;
  rules::Rules lister = shape::amount_lister(rules);
  const kernel::Words heap =
      kernel::require_words({rules.coordinates[0].lowest->value + small_heap});
  for_each_amount(lister, heap[0], budget, [](std::int64_t) {});
  return lister;
}

class Sieve : public Searcher {
 public:
  Sieve(const Problem& problem, Budget& budget)
      : Searcher(problem.rules, budget),
        lister_(checked_lister(rules_, budget_)),
        heaps_(box_of({{rules_.coordinates[0].lowest->value}, problem.hull.highest}, 1.0 / 8,
                      most_heaps, budget)),
        size_(heaps_.volume()),
        memory_(budget, "a sieve of the heaps") {
    for (const EndedCell& cell :
         ended_cells(rules_, {{heaps_.lowest(0)}, {heaps_.highest(0)}}, budget_)) {
      ended_[cell.position[0].word() - heaps_.lowest(0)] = cell.outcome;
    }
    forecast_.least = static_cast<double>(size_) / 64;
  }

  State advance() override {
    if (settled_ == 0) begin();
    do {
      settle_block(settled_);
      settled_ += block_size;
    } while (settled_ < size_ && !budget_.turn_is_over());
    forecast_ = pace_.after(settled_, budget_);
    if (settled_ < size_) return State::paused;
    for (const auto& [heap, outcome] : ended_) force(heap, outcome);
    return State::done;
  }

  Verdict verdict(const Position& position) override {
    const std::int64_t heap = (position[0] - heaps_.lowest(0)).word();
    return {heap < 0 || heap >= size_ ? Outcome::unknown
            : is_won(heap)            ? Outcome::win
                                      : Outcome::lose};
  }

  bool for_each_lost(const Window& window, FunctionRef<void(const Position&)> visit) override {
    const auto [first, end] = span_of(window);
    Position position(1);
    for (std::int64_t heap = next_lost(first, end); heap < end; heap = next_lost(heap + 1, end)) {
      budget_.tick();
      position[0] = heap + heaps_.lowest(0);
      visit(position);
    }
    return true;
  }

  std::optional<Integer> count(const Window& window, Outcome outcome) override {
    const auto [first, end] = span_of(window);
    std::int64_t won = 0;
    for (std::int64_t heap = first; heap < end;) {
      const bool whole_word = heap % 64 == 0 && heap + 64 <= end;
      won += whole_word ? std::popcount(won_[heap / 64]) : is_won(heap) ? 1 : 0;
      heap += whole_word ? 64 : 1;
    }
    return outcome == Outcome::win ? won : outcome == Outcome::lose ? end - first - won : 0;
  }

 protected:
  bool for_each_move_to(const Position& from, const Goal& goal, rules::MoveVisitor visit) override {
    const std::int64_t heap = (from[0] - heaps_.lowest(0)).word();
    for (const std::int64_t amount : amounts_) {
      if (amount > heap) break;
      budget_.tick();
      const Outcome outcome = is_won(heap - amount) ? Outcome::win : Outcome::lose;
      if (outcome == goal.outcome && visit({{from[0] - amount}}) == Next::stop) break;
    }
    return true;
  }

 private:
  static constexpr std::int64_t most_heaps = std::int64_t{1} << 48;

  void begin() {
    memory_.resize(static_cast<double>(size_) / 8);
    won_ = ZeroedArray<Word>(static_cast<std::size_t>(size_ / 64 + 3 * words_per_block));
    list_amounts();
    // Under misere the heaps with no move win. An ending overrules that, and the marks too.
    const std::int64_t first_with_a_move = amounts_.empty() ? size_ : amounts_[0];
    for (std::int64_t heap = 0; rules_.misere && heap < first_with_a_move; ++heap) mark(heap);
    pace_ = {size_, budget_};
  }

  void list_amounts() {
    for_each_amount(lister_, heaps_.highest(0), budget_, [&](std::int64_t amount) {
      if (amounts_.size() == amounts_.capacity()) {
        memory_.resize(static_cast<double>(size_) / 8 +
                       3 * sizeof(amount) * static_cast<double>(amounts_.size()));
      }
      amounts_.push_back(amount);
    });
    if (!std::is_sorted(amounts_.begin(), amounts_.end()))
      std::sort(amounts_.begin(), amounts_.end());
    amounts_.erase(std::unique(amounts_.begin(), amounts_.end()), amounts_.end());
    for (const std::int64_t amount : amounts_) {
      if (amount >= block_size) break;
      if (small_amounts_.empty() || small_amounts_.back().first != amount / 64)
        small_amounts_.emplace_back(amount / 64, 0);
      small_amounts_.back().second |= Word{1} << amount % 64;
    }
  }

  [[nodiscard]] bool is_won(std::int64_t heap) const {
    return (won_[heap >> 6] >> (heap & 63) & 1) != 0;
  }
  void mark(std::int64_t heap) { won_[heap >> 6] |= Word{1} << (heap & 63); }
  void force(std::int64_t heap, Outcome outcome) {
    mark(heap);
    if (outcome == Outcome::lose) won_[heap >> 6] ^= Word{1} << (heap & 63);
  }

  [[nodiscard]] std::pair<std::int64_t, std::int64_t> span_of(const Window& window) const {
    return {window.lowest[0].word() - heaps_.lowest(0),
            window.highest[0].word() - heaps_.lowest(0) + 1};
  }

  /// The first unmarked heap from `heap` on, or one from `end` on.
  [[nodiscard]] std::int64_t next_lost(std::int64_t heap, std::int64_t end) const {
    for (; heap < end; heap = (heap | 63) + 1) {
      const Word unmarked = ~won_[heap >> 6] >> (heap & 63);
      if (unmarked != 0) return heap + std::countr_zero(unmarked);
    }
    return heap;
  }

  void settle_block(std::int64_t start) {
    const std::int64_t end = std::min(start + block_size, size_);
    const auto large = std::lower_bound(amounts_.begin(), amounts_.end(), block_size);
    losers_.clear();
    auto ended = ended_.lower_bound(start);
    for (std::int64_t heap = start; heap < end; ++heap) {
      const std::int64_t limit = ended == ended_.end() ? end : std::min(end, ended->first);
      heap = std::min(next_lost(heap, limit), limit);
      if (heap == end || (heap == limit && (ended++)->second == Outcome::win)) continue;
      losers_.push_back(heap - start);
      for (const auto& [word, amounts] : small_amounts_) {
        won_[heap / 64 + word] |= amounts << heap % 64;
        won_[heap / 64 + word + 1] |= amounts >> 1 >> (63 - heap % 64);
      }
    }
    budget_.tick(words_per_block + std::ssize(losers_) * (1 + std::ssize(small_amounts_)));
    mark_with_large_amounts(start, {large, std::lower_bound(large, amounts_.end(), size_ - start)});
  }

  void mark_with_large_amounts(std::int64_t start, std::span<const std::int64_t> amounts) {
    if (losers_.empty()) return;
    if (std::ssize(losers_) < marks_for_an_overlay || std::endian::native != std::endian::little) {
      for (const std::int64_t amount : amounts) {
        budget_.tick(std::ssize(losers_));
        for (const std::int64_t loser : losers_) mark(start + loser + amount);
      }
      return;
    }
    // One pattern for each place in a byte, so that an overlay needs no shifting.
    std::array<std::vector<unsigned char>, 8> patterns;
    for (const std::int64_t amount : amounts) {
      budget_.tick(marks_for_an_overlay / 3);
      std::vector<unsigned char>& pattern = patterns[static_cast<std::size_t>(amount & 7)];
      if (pattern.empty()) {
        pattern.resize(block_size / 8 + 32);
        for (const std::int64_t loser : losers_) {
          const auto bit = static_cast<std::size_t>(loser + (amount & 7));
          pattern[bit / 8] |= static_cast<unsigned char>(1U << bit % 8);
        }
      }
      overlay(reinterpret_cast<unsigned char*>(won_.data()) + (start + amount) / 8, pattern.data(),
              pattern.size());
    }
  }

  rules::Rules lister_;
  Box heaps_;  // Inside this class, heaps are counted from the smallest.
  std::int64_t size_;
  std::int64_t settled_ = 0;
  plan::Pace pace_;
  Reservation memory_;
  ZeroedArray<Word> won_;
  std::vector<std::int64_t> amounts_;
  std::vector<std::pair<std::int64_t, Word>> small_amounts_;  // As bits: the words that have any.
  std::map<std::int64_t, Outcome> ended_;
  std::vector<std::int64_t> losers_;  // Of the block at hand, from its start.
};

std::unique_ptr<Searcher> sieve_upward(const Problem& problem, Budget& budget) {
  return std::make_unique<Sieve>(problem, budget);
}

}  // namespace

std::unique_ptr<Searcher> start_sieve(const Problem& problem, Budget& budget) {
  problem.require_only_outcomes();
  try {
    return sieve_upward(problem, budget);
  } catch (const shape::Obstacle& obstacle) {
    if (problem.rules.coordinates.size() > 1) throw;
    try {
      return start_mirrored(sieve_upward, problem, budget);
    } catch (const shape::Obstacle&) {
      throw shape::Obstacle(obstacle);
    }
  }
}

}  // namespace whowins::search
