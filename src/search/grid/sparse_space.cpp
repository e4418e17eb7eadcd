// The sparse-space method (Guy; Gangolli and Plambeck). Call a Grundy value rare when it has an
// even number of the bits of some mask, and common otherwise. Two parts give a common value only
// when one of them is rare, so the few splits with a rare part show the least missing common value.
// The other splits are searched only for the rare values below that, until each has appeared; if
// one never does, the least such is the answer. This holds for any mask; one that makes few heaps
// rare makes it fast. Tested in tests/search/engines_test.cpp.
#include <algorithm>
#include <bit>
#include <limits>
#include <span>

#include "core/vector_loop.hpp"
#include "core/zeroed_array.hpp"
#include "kernel/kernels.hpp"
#include "search/region.hpp"
#include "search/searcher.hpp"
#include "shape/cuts.hpp"
#include "shape/obstacle.hpp"

namespace whowins::search {
namespace {

using Value = std::uint16_t;
constexpr std::size_t most_values = 1 << 15;

WHOWINS_VECTOR_LOOP bool some_pair_gives(Value wanted, const Value* left, const Value* right,
                                         std::int64_t count) {
  // A block of fixed size compiles to a few vector instructions, with no loop for the remainder.
  constexpr std::int64_t block = 256;
  const auto is_among = [&](std::int64_t start, std::int64_t size) {
    Value nearest = 1;
    for (std::int64_t i = start; i < start + size; ++i)
      nearest = std::min(nearest, static_cast<Value>(left[i] ^ right[i] ^ wanted));
    return nearest == 0;
  };
  std::int64_t start = 0;
  for (; start + block <= count; start += block) {
    if (is_among(start, block)) return true;
  }
  return is_among(start, count - start);
}

std::vector<rules::Expr> expressions_of(const std::vector<shape::Cut>& cuts) {
  std::vector<rules::Expr> expressions;
  for (const shape::Cut& cut : cuts) {
    expressions.insert(expressions.end(), {cut.total, cut.first, cut.last});
  }
  return expressions;
}

class SparseSpace : public Searcher {
 public:
  SparseSpace(const Problem& problem, Budget& budget)
      : Searcher(problem.rules, budget),
        shape_(shape::read_cuts(rules_)),
        heaps_(box_of({{rules_.coordinates[0].lowest->value}, problem.hull.highest}, bytes_per_heap,
                      std::numeric_limits<std::int32_t>::max(), budget)),
        size_(heaps_.volume()),
        pace_(size_, budget),
        memory_(budget, "a table of Grundy values"),
        cut_ends_(rules_, expressions_of(shape_.cuts), budget_),
        other_moves_(shape_.others, budget_) {
    forecast_.least = steps_for_a_heap * static_cast<double>(size_);
  }

  State advance() override {
    if (next_ == 0) {
      memory_.resize(bytes_per_heap * static_cast<double>(size_));
      values_ = ZeroedArray<Value>(static_cast<std::size_t>(size_));
      reversed_ = ZeroedArray<Value>(static_cast<std::size_t>(size_));
    }
    do {
      if (std::has_single_bit(static_cast<std::uint64_t>(next_))) choose_mask(next_);
      record(next_, grundy_value(next_));
    } while (++next_ < size_ && !budget_.turn_is_over());
    forecast_ = pace_.after(next_, budget_);
    return next_ < size_ ? State::paused : State::done;
  }

  Verdict verdict(const Position& position) override {
    const std::int64_t heap = (position[0] - heaps_.lowest(0)).word();
    if (heap < 0 || heap >= size_) return {};
    return {.outcome = values_[heap] == 0 ? Outcome::lose : Outcome::win,
            .grundy = Measure::of(values_[heap])};
  }

 private:
  static constexpr double bytes_per_heap = 12;
  static constexpr std::int64_t steps_for_a_heap = 100;

  /// The splits into `a` and `total - a` for `a` from `first` to `last`, where `a` is the smaller
  /// part. Inside this class, heaps are counted from the smallest.
  struct Run {
    std::int64_t total;
    std::int64_t first;
    std::int64_t last;
    auto operator<=>(const Run&) const = default;
  };

  [[nodiscard]] bool is_rare(std::size_t value) const {
    return std::popcount(value & mask_) % 2 == 0;
  }

  void record(std::int64_t heap, std::size_t value) {
    if (value >= most_values) throw shape::Obstacle("the Grundy values are too large");
    values_[heap] = reversed_[size_ - 1 - heap] = static_cast<Value>(value);
    value_bound_ = std::max(value_bound_, std::bit_ceil(value + 1));
    if (!is_rare(value)) return;
    rare_heaps_.push_back(static_cast<std::int32_t>(heap));
    rare_values_.push_back(static_cast<Value>(value));
  }

  /// The Walsh-Hadamard transform of the values' counts gives each mask's rare minus common heaps.
  void choose_mask(std::int64_t heaps) {
    std::vector<std::int64_t> excess(value_bound_);
    for (std::int64_t heap = 0; heap < heaps; ++heap) ++excess[values_[heap]];
    for (std::size_t bit = 1; bit < value_bound_; bit *= 2) {
      for (std::size_t i = 0; i < value_bound_; ++i) {
        if ((i & bit) != 0) continue;
        const std::int64_t with_bit = excess[i | bit];
        excess[i | bit] = excess[i] - with_bit;
        excess[i] += with_bit;
      }
    }
    mask_ =
        static_cast<std::size_t>(std::min_element(excess.begin(), excess.end()) - excess.begin());
    rare_heaps_.clear();
    rare_values_.clear();
    for (std::int64_t heap = 0; heap < heaps; ++heap) record(heap, values_[heap]);
  }

  void add_run(const shape::Cut& cut, std::int64_t heap, std::int64_t total, std::int64_t first,
               std::int64_t last) {
    if (first > last) return;
    if (last >= heap || total - first >= heap)
      throw shape::Obstacle(cut.place, "can leave a part that is no smaller");
    if (first <= total / 2) runs_.push_back({total, first, std::min(last, total / 2)});
    if (last > total / 2)
      runs_.push_back({total, total - last, std::min(total - first, total / 2)});
  }

  void find_runs(std::int64_t heap) {
    const std::int64_t lowest = heaps_.lowest(0);
    const std::int64_t position = heap + lowest;
    const std::int64_t* next = cut_ends_.run(&position);
    const auto counted = [&](std::int64_t value, std::int64_t parts) {
      return std::clamp((Integer(value) - lowest * parts).word(), -size_, 4 * size_);
    };
    runs_.clear();
    for (const shape::Cut& cut : shape_.cuts) {
      if (next[1] <= next[2])
        add_run(cut, heap, counted(next[0], 2), counted(next[1], 1), counted(next[2], 1));
      next += 3;
    }
    // A cut that is written both ways round gives each run twice.
    std::sort(runs_.begin(), runs_.end());
    std::size_t kept = 0;
    for (const Run& run : runs_) {
      if (kept > 0 && runs_[kept - 1].total == run.total && run.first <= runs_[kept - 1].last) {
        runs_[kept - 1].last = std::max(runs_[kept - 1].last, run.last);
      } else {
        runs_[kept++] = run;
      }
    }
    runs_.resize(kept);
  }

  void mark_other_moves(std::int64_t heap) {
    const std::int64_t position = heap + heaps_.lowest(0);
    other_moves_.scan(&position, [&](const std::int64_t* parts, std::int64_t count) {
      std::size_t value = 0;
      for (const std::int64_t part : std::span(parts, parts + count)) {
        if (part >= position) throw shape::Obstacle("a move can leave a heap that is no smaller");
        value ^= values_[part - heaps_.lowest(0)];
      }
      seen_[value] = 1;
      return Next::proceed;
    });
  }

  void mark_rare_parts(std::int64_t total, std::int64_t first, std::int64_t last) {
    const auto index_of = [&](std::int64_t heap) {
      return std::lower_bound(rare_heaps_.begin(), rare_heaps_.end(), heap) - rare_heaps_.begin();
    };
    const std::int64_t begin = index_of(first);
    const std::int64_t end = index_of(last + 1);
    budget_.tick((end - begin) / 3);
    const Value* partners = reversed_.data() + (size_ - 1 - total);
    const std::int32_t* heaps = rare_heaps_.data();
    const Value* values = rare_values_.data();
    Value* seen = seen_.data();
#pragma GCC unroll 4
    for (std::int64_t i = begin; i < end; ++i) seen[values[i] ^ partners[heaps[i]]] = 1;
  }

  /// Marks the values of up to `count` splits from the start of `run`, and takes them off it.
  void mark_splits(Run& run, std::int64_t count) {
    count = std::min(count, run.last - run.first + 1);
    budget_.tick(count / 3);
    const Value* left = &values_[run.first];
    const Value* right = &reversed_[size_ - 1 - (run.total - run.first)];
    Value* seen = seen_.data();
#pragma GCC unroll 4
    for (std::int64_t i = 0; i < count; ++i) seen[left[i] ^ right[i]] = 1;
    run.first += count;
  }

  std::size_t grundy_value(std::int64_t heap) {
    // After this many splits few values are missing, and a search for each is faster than marking.
    const auto splits_to_mark = static_cast<std::int64_t>(4 * value_bound_);
    budget_.tick(steps_for_a_heap);
    std::fill_n(seen_.begin(), value_bound_ + 1, 0);
    mark_other_moves(heap);
    find_runs(heap);
    // Where the rare heaps are not few, every missing value is searched for, common ones too.
    const bool is_sparse = 16 * std::ssize(rare_heaps_) < heap;
    for (Run& run : runs_) {
      if (is_sparse) {
        mark_rare_parts(run.total, run.first, run.last);
        mark_rare_parts(run.total, run.total - run.last, run.total - run.first);
      }
      mark_splits(run, splits_to_mark);
    }
    for (std::size_t value = 0;; ++value) {
      const auto gives_it = [&](const Run& run) {
        const std::int64_t count = run.last - run.first + 1;
        budget_.tick(count / 512);
        return count > 0 && some_pair_gives(static_cast<Value>(value), &values_[run.first],
                                            &reversed_[size_ - 1 - (run.total - run.first)], count);
      };
      if (seen_[value] != 0) continue;
      if ((is_sparse && !is_rare(value)) || std::none_of(runs_.begin(), runs_.end(), gives_it))
        return value;
    }
  }

  shape::Cuts shape_;
  Box heaps_;
  std::int64_t size_;
  std::int64_t next_ = 0;
  plan::Pace pace_;
  Reservation memory_;
  ZeroedArray<Value> values_;
  ZeroedArray<Value> reversed_;  // So that both parts of a run of splits go forward in memory.
  kernel::ValueKernel cut_ends_;
  kernel::MoveKernel other_moves_;
  std::size_t mask_ = 0;
  std::size_t value_bound_ = 1;  // A power of two above every value, and so above every xor.
  std::vector<std::int32_t> rare_heaps_;
  std::vector<Value> rare_values_;
  std::vector<Value> seen_ = std::vector<Value>(most_values + 1);
  std::vector<Run> runs_;
};

}  // namespace

std::unique_ptr<Searcher> start_sparse_space(const Problem& problem, Budget& budget) {
  return std::make_unique<SparseSpace>(problem, budget);
}

}  // namespace whowins::search
