// A state holds the sum of the tallies so far. For a remainder it is reduced at each digit. For a
// comparison it stops at a ceiling, once it is past the constant and no digit to come can bring it
// back. Tested against the evaluator in tests/proof/claims_test.cpp.
#include "present/tallies.hpp"

#include <algorithm>
#include <cstdlib>

namespace whowins::automata {
namespace {

constexpr int max_tally_weight = 4096;
constexpr std::size_t max_tallies = 16;

class Tallier {
 public:
  struct Progress {
    std::int64_t sum = 0;
    /// A bit for each term: whether a digit other than 0 has been read on its `place`.
    std::uint32_t begun = 0;

    [[nodiscard]] Automaton::Key key() const {
      return Automaton::Key{begun} << 32 | static_cast<std::uint32_t>(sum);
    }
    static Progress of(Automaton::Key key) {
      return {static_cast<std::int32_t>(key), static_cast<std::uint32_t>(key >> 32)};
    }
    [[nodiscard]] bool has_begun(std::size_t term) const { return (begun >> term & 1) != 0; }
  };

  /// If one term is a head, all must be heads of one place.
  Tallier(std::vector<WeightedTally> terms, Numeration base)
      : terms_(std::move(terms)), alphabet_(base, tracks()) {}

  [[nodiscard]] const Alphabet& alphabet() const { return alphabet_; }
  [[nodiscard]] bool reads_heads() const { return terms_[0].tally.kind == Tally::Kind::head; }

  [[nodiscard]] Progress after(Progress progress, Letter letter) const {
    if (reads_heads() && progress.has_begun(0)) return progress;
    if (reads_heads()) progress.sum *= alphabet_.numeration().digits();
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      const auto& [tally, factor] = terms_[i];
      if (tally.kind != Tally::Kind::digit_sum && alphabet_.digit(letter, tally.place) != 0) {
        progress.begun |= 1U << i;
      }
      const int gain = tally.kind == Tally::Kind::length ? int{progress.has_begun(i)}
                                                         : alphabet_.digit(letter, tally.number);
      progress.sum += factor.word() * gain;
    }
    return progress;
  }

  /// Whether no later digit can take the sum nearer to 0, if it exceeds all the factors together.
  [[nodiscard]] bool never_returns(const Progress& progress) const {
    if (reads_heads()) return true;
    std::int64_t least_gain = 0;
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      const auto& [tally, factor] = terms_[i];
      const std::int64_t outward = progress.sum > 0 ? factor.word() : -factor.word();
      const int most = tally.kind == Tally::Kind::length ? 1 : alphabet_.numeration().digits() - 1;
      if (outward < 0 || progress.has_begun(i)) least_gain += outward * most;
    }
    return least_gain >= 0;
  }

 private:
  [[nodiscard]] std::vector<Variable> tracks() const {
    std::vector<Variable> all;
    for (const WeightedTally& one : terms_) {
      all.insert(all.end(), {one.tally.number, one.tally.place});
    }
    return all;
  }

  std::vector<WeightedTally> terms_;
  Alphabet alphabet_;
};

}  // namespace

Automaton tally_leaves(const Tally& tally, int remainder, int modulus, Numeration base,
                       Budget& budget) {
  using Progress = Tallier::Progress;
  const Tallier tallier({{tally, 1}}, base);
  return Automaton::explore(
      tallier.alphabet(), 0,
      [&](Automaton::Key key, Letter letter) {
        Progress progress = tallier.after(Progress::of(key), letter);
        progress.sum %= modulus;
        return progress.key();
      },
      [&](Automaton::Key key) { return Progress::of(key).sum == remainder; }, budget);
}

std::optional<Automaton> tallies_cancel(const std::vector<WeightedTally>& terms,
                                        const Integer& constant, bool or_more, Numeration base,
                                        Budget& budget) {
  using Progress = Tallier::Progress;
  const auto head_place = [](const Tally& tally) {
    return tally.kind == Tally::Kind::head ? std::optional(tally.place) : std::nullopt;
  };
  Integer weight = abs(constant);
  for (const auto& [tally, factor] : terms) {
    if (head_place(tally) != head_place(terms[0].tally)) return std::nullopt;
    weight += abs(factor);
  }
  if (weight > max_tally_weight || terms.size() > max_tallies) return std::nullopt;

  const Tallier tallier(terms, base);
  const std::int64_t ceiling = weight.word();
  bool is_finite = true;
  Automaton result = Automaton::explore(
      tallier.alphabet(), 0,
      [&](Automaton::Key key, Letter letter) {
        Progress progress = tallier.after(Progress::of(key), letter);
        if (std::abs(progress.sum) > ceiling) {
          is_finite = is_finite && tallier.never_returns(progress);
          progress.sum = std::clamp(progress.sum, -ceiling, ceiling);
        }
        return is_finite ? progress.key() : key;
      },
      [&](Automaton::Key key) {
        const Integer total = constant + Progress::of(key).sum;
        return or_more ? total >= 0 : total == 0;
      },
      budget);
  return is_finite ? std::optional(std::move(result)) : std::nullopt;
}

}  // namespace whowins::automata
