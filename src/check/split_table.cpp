// Why most cuts need no look (the sparse-space method of Guy, and of Gangolli and Plambeck).
//
// The xor of the keys of two parts depends only on the cut's value and on the sum of their rows. If
// it has an odd number of the mask's bits, then just one of the parts is rare. So once the cuts
// with a rare part are marked, such a value is given by no other cut. Each other value that is
// still missing is looked for in all the cuts, and is nearly always found among the first.
// Tested in tests/proof/octal_test.cpp.

#include "check/split_table.hpp"

#include <algorithm>
#include <utility>

#include "core/vector_loop.hpp"

namespace whowins::check {
namespace {

constexpr std::size_t most_split_value = (1 << 15) - 1;
/// So many cuts are compared at once, by a few vector instructions.
constexpr std::int64_t cuts_in_a_block = 128;

/// How many blocks of pairs come before one in which some xor is `wanted`; -1 if there is none.
WHOWINS_VECTOR_LOOP std::int64_t block_giving(SplitTable::Value wanted,
                                              const SplitTable::Value* left,
                                              const SplitTable::Value* right, std::int64_t count) {
  const auto is_among = [&](std::int64_t start, std::int64_t size) {
    SplitTable::Value nearest = 1;
    for (std::int64_t i = start; i < start + size; ++i) {
      nearest = std::min(nearest, static_cast<SplitTable::Value>(left[i] ^ right[i] ^ wanted));
    }
    return nearest == 0;
  };
  std::int64_t start = 0;
  for (; start + cuts_in_a_block <= count; start += cuts_in_a_block) {
    if (is_among(start, cuts_in_a_block)) return start / cuts_in_a_block;
  }
  return is_among(start, count - start) ? start / cuts_in_a_block : -1;
}

}  // namespace

bool SplitTable::fits(const LinearGame& game, const Strip& strip) {
  return game.width() == 1 && !game.splits.empty() && game.endings.empty() &&
         strip.direction == 1 && game.domain.lowest(0) == strip.corner[0] &&
         strip.corner[0].is_word();
}

SplitTable::SplitTable(const LinearGame& game, const rules::Rules& rules, Budget& budget)
    : budget_(budget),
      memory_(budget, "a table of Grundy values"),
      evaluator_(rules, budget),
      least_heap_(game.domain.lowest(0).value()),
      most_rows_(SplitLines::most_heap) {
  // The range of a lone coordinate has no gaps.
  if (const std::optional<Integer> top = game.domain.highest(0)) {
    most_rows_ = std::min(most_rows_, (*top - least_heap_ + 1).word());
  }
  const auto in_rows = [&](const IntegerSet& set) {
    std::vector<Affine> heaps(set.variables());
    for (std::size_t i = 0; i < heaps.size(); ++i) heaps[i] = term(i, 1, least_heap_);
    return set.preimage(heaps);
  };
  const bool has_plain_lines =
      plain_moves_.add(in_rows(game.moves).with_free(2, 1).where({.zero = {term(2)}}));
  auto split = game.splits.begin();
  for (const rules::MoveRule& move : rules.moves) {
    const bool has_lines = move.parts.size() == 1
                               ? has_plain_lines
                               : move.parts.size() == 2 && splits_.add(in_rows(*split));
    if (move.parts.size() > 1) ++split;
    if (!has_lines) listed_.push_back(&move);
  }
}

void SplitTable::set_mask(std::int64_t mask) {
  if (std::exchange(mask_, static_cast<std::size_t>(mask)) == mask_) return;
  rare_rows_.clear();
  rare_values_.clear();
  for (std::int64_t row = 0; row < std::ssize(values_); ++row) note_if_rare(row);
}

bool SplitTable::is_odd(std::size_t key) const { return __builtin_parityll(key & mask_) != 0; }

bool SplitTable::grow() {
  constexpr std::int64_t steps_for_a_row = 30;
  budget_.tick(steps_for_a_row + std::ssize(seen_) / 16);
  std::ranges::fill(seen_, 0);
  if (std::ssize(values_) == most_rows_ || !mark_plain_moves() || !mark_listed_moves() ||
      !gather_cuts()) {
    return false;
  }
  // The first cuts give the likeliest values, and it is faster to look for each of the others.
  const std::int64_t cuts_to_mark = std::ssize(seen_) / 4;
  char8_t* const seen = seen_.data();
  for (Run& run : runs_) {
    mark_rare_parts(run.base, run.first, run.last);
    mark_rare_parts(run.base, run.base - run.last, run.base - run.first);
    const std::int64_t end = std::min(run.last + 1, run.first + cuts_to_mark);
    budget_.tick((end - run.first) / 8);
    const Value* const left = values_.data();
    const Value* const right = partners(run.base);
#pragma GCC unroll 4
    for (std::int64_t a = run.first; a < end; ++a) seen[left[a] ^ right[a]] = 1;
    run.first = end;
  }
  std::size_t value = 0;
  while (seen[value] != 0 || some_cut_gives(value)) ++value;
  if (value > most_split_value) return false;
  record(value);
  return true;
}

bool SplitTable::mark_plain_moves() {
  plain_moves_.find_runs(std::ssize(values_), runs_);
  for (const Run& run : runs_) {
    if (!is_earlier(run.first) || !is_earlier(run.last)) return false;
    budget_.tick(1 + (run.last - run.first) / 4);
    for (std::int64_t a = run.first; a <= run.last; ++a) seen_[values_[a]] = 1;
  }
  return true;
}

bool SplitTable::mark_listed_moves() {
  bool are_earlier = true;
  for (const rules::MoveRule* move : listed_) {
    const Position position{least_heap_ + static_cast<std::int64_t>(values_.size())};
    evaluator_.for_each_target(*move, position, [&](const Parts& parts, bool in_range) {
      if (!in_range) return Next::proceed;
      std::size_t value = 0;
      for (const Position& part : parts) {
        const std::int64_t row = (part[0] - least_heap_).word();
        if (!is_earlier(row)) return are_earlier = false, Next::stop;
        value ^= values_[row];
      }
      seen_[value] = 1;
      return Next::proceed;
    });
  }
  return are_earlier;
}

/// Leaves the runs whose parts have a fixed sum, `base`, with the smaller part first. Marks others.
bool SplitTable::gather_cuts() {
  splits_.find_runs(std::ssize(values_), runs_);
  for (Run& run : runs_) {
    const auto second = [&](std::int64_t a) { return run.base + run.slope * a; };
    if (!is_earlier(run.first) || !is_earlier(run.last) || !is_earlier(second(run.first)) ||
        !is_earlier(second(run.last))) {
      return false;
    }
    if (run.slope != -1) {
      budget_.tick(1 + (run.last - run.first) / 4);
      for (std::int64_t a = run.first; a <= run.last; ++a) {
        seen_[values_[a] ^ values_[second(a)]] = 1;
      }
      continue;
    }
    if (run.first + run.last > run.base) run = {run.base, -1, second(run.last), second(run.first)};
    // A cut past the middle is now the mirror image of one before it.
    run.last = std::min(run.last, run.base / 2);
  }
  std::erase_if(runs_, [](const Run& run) { return run.slope != -1; });
  return true;
}

void SplitTable::mark_rare_parts(std::int64_t total, std::int64_t first, std::int64_t last) {
  if (rare_rows_.empty() || rare_rows_.back() < first) return;
  const auto index_of = [&](std::int64_t row) {
    if (row > rare_rows_.back()) return std::ssize(rare_rows_);
    return std::ranges::lower_bound(rare_rows_, row) - rare_rows_.begin();
  };
  const std::int64_t begin = index_of(first);
  const std::int64_t end = index_of(last + 1);
  budget_.tick((end - begin) / 6);
  const Value* const others = partners(total);
  const std::int32_t* const rows = rare_rows_.data();
  const Value* const values = rare_values_.data();
  char8_t* const seen = seen_.data();
#pragma GCC unroll 4
  for (std::int64_t i = begin; i < end; ++i) seen[values[i] ^ others[rows[i]]] = 1;
}

/// The runs take turns, since a value may be common in one and missing from another.
bool SplitTable::some_cut_gives(std::size_t value) {
  if (value + 1 == seen_.size()) return false;
  for (std::int64_t done = 0, more = 4 * cuts_in_a_block;; done += more, more *= 2) {
    bool has_cuts_left = false;
    for (const Run& run : runs_) {
      const std::int64_t first = run.first + done;
      if (first > run.last || is_odd(key_of(value, run.base) ^ key_of(0, 0))) continue;
      has_cuts_left = true;
      const std::int64_t count = std::min(more, run.last - first + 1);
      const std::int64_t block = block_giving(static_cast<Value>(value), &values_[first],
                                              partners(run.base) + first, count);
      budget_.tick(4 + (block < 0 ? count / cuts_in_a_block : block));
      if (block >= 0) return true;
    }
    if (!has_cuts_left) return false;
  }
}

void SplitTable::note_if_rare(std::int64_t row) {
  if (!is_odd(key_of(values_[row], row))) return;
  rare_rows_.push_back(static_cast<std::int32_t>(row));
  rare_values_.push_back(values_[row]);
}

void SplitTable::record(std::size_t value) {
  constexpr double bytes_for_a_row = 12;
  const std::size_t row = values_.size();
  if (row == reversed_.size()) {
    memory_.resize(bytes_for_a_row * static_cast<double>(2 * row + 1));
    reversed_.insert(reversed_.begin(), row + 1, 0);
  }
  values_.push_back(static_cast<Value>(value));
  reversed_[reversed_.size() - 1 - row] = values_.back();
  note_if_rare(static_cast<std::int64_t>(row));
  if (value + 1 == seen_.size()) seen_.resize(2 * value + 1);
}

}  // namespace whowins::check
