// Sequential covering (Quinlan, 1990). Each test is a set of cells, held as bits. A piece starts as
// everything. A beam search adds the remainders, and then the bounds, that gain the most
// information on the wanted cells still uncovered, until no unwanted cell is left. The largest such
// piece is kept. Remainders come first because bounds, which are many and alike, would fill the
// beam. Tested in tests/proof/numerations_test.cpp.

#include "discover/cover_learner.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/vector_loop.hpp"
#include "discover/small_forms.hpp"

namespace whowins::discover {
namespace {

using CellBits = std::vector<std::uint64_t>;

constexpr std::size_t enough_forms = 200;
constexpr int largest_bound = 3;
constexpr int largest_modulus = 8;
constexpr std::size_t beam_width = 12;
constexpr std::size_t most_remainders = 4;
constexpr std::size_t most_bounds = 2;
constexpr std::size_t most_cover_pieces = 24;

WHOWINS_VECTOR_LOOP int count_shared(const CellBits& a, const CellBits& b) {
  int count = 0;
  for (std::size_t i = 0; i < a.size(); ++i) count += std::popcount(a[i] & b[i]);
  return count;
}

/// `sum >= 0`, or with a modulus `sum % modulus == 0`.
struct CoverTest {
  Affine sum;
  int modulus;
  CellBits wanted;
  CellBits unwanted;
};

class CoverLearner {
 public:
  CoverLearner(const SampleTable& table, std::int32_t label, Budget& budget)
      : width_(table.axes.size()), budget_(budget) {
    std::array<std::vector<SampleTable::Offsets>, 2> cells;
    for (std::size_t cell = 0; cell < table.labels.size(); ++cell) {
      if (table.labels[cell] >= 0)
        cells.at(table.labels[cell] == label ? 0 : 1).push_back(table.offsets_of(cell));
    }
    for (const Form& form : small_forms(table, enough_forms)) {
      std::array<std::vector<int>, 2> values;
      for (std::size_t side = 0; side < 2; ++side) {
        for (const SampleTable::Offsets& at : cells.at(side))
          values.at(side).push_back(value_of(form, at));
      }
      const auto add = [&](const Affine& sum, int modulus, const auto& holds) {
        tests_.push_back({sum, modulus, bits_of(values[0], holds), bits_of(values[1], holds)});
      };
      const Affine sum = over_states(form, table);
      if (tests_.empty()) add({}, 0, [](int) { return true; });
      const bool is_plain_sum =
          std::ranges::all_of(form, [](int one) { return one == 0 || one == 1; });
      for (int modulus = 2; is_plain_sum && modulus <= largest_modulus; ++modulus) {
        for (int rest = 0; rest < modulus; ++rest)
          add(sum - rest, modulus, [=](int value) { return (value - rest) % modulus == 0; });
      }
      for (int size = 0; size <= 2 * largest_bound; ++size) {
        const int bound = size % 2 == 0 ? -size / 2 : (size + 1) / 2;
        add(sum - bound, 0, [=](int value) { return value >= bound; });
        add(-1 * sum + bound, 0, [=](int value) { return value <= bound; });
      }
    }
  }

  std::optional<std::vector<check::Conjunction>> run() {
    std::vector<Piece> pieces;
    for (CellBits left = tests_[0].wanted; count_shared(left, left) > 0;) {
      std::optional<Piece> piece = largest_piece(left);
      if (!piece || pieces.size() == most_cover_pieces) return std::nullopt;
      widen(*piece);
      const CellBits covered = without_test(*piece, piece->tests.size()).wanted;
      for (std::size_t i = 0; i < left.size(); ++i) left[i] &= ~covered[i];
      pieces.push_back(std::move(*piece));
    }
    std::vector<check::Conjunction> result;
    result.reserve(pieces.size());
    for (const Piece& piece : pieces) result.push_back(as_conjunction(piece));
    return result;
  }

 private:
  struct Piece {
    std::vector<const CoverTest*> tests;
    CellBits wanted;  // Of those that are left.
    CellBits unwanted;
  };
  struct Step {
    double gain;
    const Piece* from;
    const CoverTest* test;
  };

  CellBits bits_of(const std::vector<int>& values, const auto& holds) {
    budget_.tick(std::ssize(values) / 2);
    CellBits bits(values.size() / 64 + 1);
    for (std::size_t i = 0; i < values.size(); ++i)
      bits[i / 64] |= std::uint64_t{holds(values[i])} << i % 64;
    return bits;
  }

  static Piece narrowed(Piece piece, const CoverTest& test) {
    piece.tests.push_back(&test);
    for (std::size_t i = 0; i < piece.wanted.size(); ++i) piece.wanted[i] &= test.wanted[i];
    for (std::size_t i = 0; i < piece.unwanted.size(); ++i) piece.unwanted[i] &= test.unwanted[i];
    return piece;
  }

  std::optional<Piece> largest_piece(const CellBits& left) {
    const Piece everything{{}, left, tests_[0].unwanted};
    at_first_ =
        share(count_shared(left, left), count_shared(everything.unwanted, everything.unwanted));
    best_.reset();
    most_ = 0;
    std::vector<Piece> beam{everything};
    for (std::size_t remainders = 0; remainders <= most_remainders; ++remainders) {
      for (const Piece& start : beam) {
        std::vector<Piece> bounded{start};
        for (std::size_t bounds = 0; bounds < most_bounds; ++bounds)
          bounded = with_one_more(bounded, false, 1);
      }
      beam = with_one_more(beam, true, beam_width);
    }
    return std::move(best_);
  }

  static double share(double wanted, double unwanted) { return wanted / (wanted + unwanted); }

  /// The most promising, with a further remainder or bound. It notes any that is done.
  std::vector<Piece> with_one_more(const std::vector<Piece>& beam, bool is_remainder,
                                   std::size_t width) {
    std::vector<Step> steps;
    for (const Piece& piece : beam) {
      const int before = count_shared(piece.unwanted, piece.unwanted);
      if (count_shared(piece.wanted, piece.wanted) <= most_) continue;
      for (const CoverTest& test : tests_) {
        if ((test.modulus > 0) != is_remainder) continue;
        budget_.tick(std::ssize(piece.wanted) / 2);
        const int wanted = count_shared(piece.wanted, test.wanted);
        if (wanted <= most_) continue;
        budget_.tick(std::ssize(piece.unwanted) / 2);
        const int unwanted = count_shared(piece.unwanted, test.unwanted);
        if (unwanted == 0) {
          best_ = narrowed(piece, test);
          most_ = wanted;
        } else if (unwanted < before) {
          steps.push_back({wanted * std::log(share(wanted, unwanted) / at_first_), &piece, &test});
        }
      }
    }
    return best_of(std::move(steps), width);
  }

  static std::vector<Piece> best_of(std::vector<Step> steps, std::size_t width) {
    std::ranges::stable_sort(steps, std::greater(), &Step::gain);
    std::vector<Piece> beam;
    for (std::size_t i = 0; i < steps.size() && beam.size() < width; ++i) {
      // An equal gain is nearly always the same cells, reached in another way.
      if (i == 0 || steps[i].gain != steps[i - 1].gain)
        beam.push_back(narrowed(*steps[i].from, *steps[i].test));
    }
    return beam;
  }

  /// All the cells that pass its tests but one.
  [[nodiscard]] Piece without_test(const Piece& piece, std::size_t index) const {
    Piece rest{{}, tests_[0].wanted, tests_[0].unwanted};
    for (std::size_t i = 0; i < piece.tests.size(); ++i) {
      if (i != index) rest = narrowed(std::move(rest), *piece.tests[i]);
    }
    return rest;
  }

  /// Many bounds may serve for the cells that were left. The true one lets in the most of all.
  void widen(Piece& piece) {
    for (std::size_t i = piece.tests.size(); i-- > 0;) {
      const Piece rest = without_test(piece, i);
      if (count_shared(rest.unwanted, rest.unwanted) == 0) {
        piece.tests = rest.tests;
        continue;
      }
      const int own = count_shared(piece.wanted, piece.wanted);
      for (const CoverTest& test : tests_) {
        budget_.tick(std::ssize(rest.wanted));
        if (count_shared(piece.wanted, test.wanted) == own &&
            count_shared(rest.wanted, test.wanted) >
                count_shared(rest.wanted, piece.tests[i]->wanted) &&
            count_shared(rest.unwanted, test.unwanted) == 0) {
          piece.tests[i] = &test;
        }
      }
    }
  }

  [[nodiscard]] check::Conjunction as_conjunction(const Piece& piece) const {
    check::Conjunction all;
    for (const CoverTest* test : piece.tests) {
      if (test->modulus == 0) {
        all.non_negative.push_back(test->sum);
      } else {
        all.quotients.push_back({test->sum, test->modulus});
        all.zero.push_back(test->sum - term(width_ + all.hidden++, test->modulus));
      }
    }
    return all;
  }

  std::size_t width_;
  Budget& budget_;
  // Of the search for one piece: the share of wanted cells, the best so far, and how many it has.
  double at_first_ = 0;
  std::optional<Piece> best_;
  int most_ = 0;
  std::vector<CoverTest> tests_;  // The first holds everywhere, and simple ones come early.
};

}  // namespace

std::optional<std::vector<check::Conjunction>> learn_cover(const SampleTable& table,
                                                           std::int32_t label, Budget& budget) {
  return CoverLearner(table, label, budget).run();
}

}  // namespace whowins::discover
