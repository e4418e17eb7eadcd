// Linear constraints as automata, in any of the numerations.
//
// With k digits still to come, the digits read so far add a `Head` to the sum: a few weights on the
// place values from U(k) on. The recurrence of U turns one head into the next, and at k = 0 the
// head gives the sum exactly. So heads are the states, and nothing is approximated.
//
// They are finitely many because a head is dropped once it settles the sign. The last k digits of
// a greedy spelling are worth from 0 to U(k) - 1, so with N the total size of the negative factors,
// the sum is at least
//
//     g(k) + N + constant,   where g(k) is the head's worth less N * U(k).
//
// The automaton does not know k, so this must be positive for every k. Now g follows the recurrence
// of U, and so once the values that give the next are in rising order from 0, it never falls again:
// finitely many k decide, in exact integers. When they do not, the head is kept, which may cost
// states but never a wrong answer.
// Tested against brute force and at 40 digits in tests/automata/automata_test.cpp.
#include "automata/linear.hpp"

#include "automata/logic.hpp"
#include "core/error.hpp"

namespace whowins::automata {
namespace {

using Key = Automaton::Key;

constexpr std::int64_t max_factor = 1 << 16;
/// A constant costs about as many states as its size. A larger one gets a track of its own.
constexpr std::int64_t max_plain_constant = 200;

using Head = Numeration::Head;

/// Heads as keys, and what they are worth.
class Heads {
 public:
  explicit Heads(Numeration numeration)
      : numeration_(numeration), order_(numeration.order()), bits_(62 / order_) {
    while (places_.size() < 5) numeration.add_place(places_);
  }

  [[nodiscard]] Key key_of(const Head& head) const {
    Key key = 0;
    for (std::size_t i = order_; i-- > 0;) {
      if (std::abs(head[i]) >= limit())
        throw over_limit("a linear condition is too large for an automaton");
      key = key << bits_ | static_cast<Key>(head[i] + limit());
    }
    return key;
  }
  [[nodiscard]] Head head_of(Key key) const {
    Head head{};
    for (std::size_t i = 0; i < order_; ++i, key >>= bits_)
      head[i] = static_cast<std::int64_t>(key & ((Key{1} << bits_) - 1)) - limit();
    return head;
  }
  /// With k digits to come, for k up to 2.
  [[nodiscard]] std::int64_t worth(const Head& head, std::size_t k) const {
    return head[0] * places_[k] + head[1] * places_[k + 1] + head[2] * places_[k + 2];
  }

  /// Whether `sign` times the sum is at least `goal`, whatever digits follow. `against` is N above.
  [[nodiscard]] bool surely_reaches(std::int64_t goal, int sign, const Head& head,
                                    std::int64_t against) const {
    const auto at = [&](std::size_t k) { return sign * worth(head, k) - against * places_[k]; };
    std::array g{at(0), at(1), at(2)};
    for (int k = 0; k < 64 && std::abs(g[2]) < std::int64_t{1} << 56; ++k) {
      if (g[0] + against < goal) return false;
      if (0 <= g[0] && g[0] <= g[1] && g[1] <= g[2]) return true;
      g = {g[1], g[2], numeration_.a() * g[2] + numeration_.b() * g[1] + numeration_.c() * g[0]};
    }
    return false;
  }

 private:
  [[nodiscard]] std::int64_t limit() const { return std::int64_t{1} << (bits_ - 1); }

  Numeration numeration_;
  std::size_t order_;
  std::size_t bits_;
  std::vector<std::int64_t> places_;
};

Automaton only(const Integer& number, Variable variable, Numeration numeration, Budget& budget) {
  const Digits digits = numeration.write(number);
  const Key rejected = digits.size() + 1;
  return Automaton::explore(
      Alphabet(numeration, {variable}), 0,
      [&](Key matched, Letter digit) {
        if (matched == 0 && digit == 0) return matched;
        return matched < digits.size() && digits[matched] == digit ? matched + 1 : rejected;
      },
      [&](Key matched) { return matched == digits.size(); }, budget);
}

Automaton compare_with_zero(const Affine& sum, bool may_exceed, Numeration numeration,
                            Budget& budget) {
  const std::vector<Variable> variables = sum.variables();
  if (variables.empty()) {
    const bool holds = may_exceed ? sum.constant >= 0 : sum.constant == 0;
    return (holds ? everything : nothing)(Alphabet(numeration, {}), budget);
  }
  if (abs(sum.constant) > max_plain_constant) {
    const Variable spare = variables.back() + 1;
    const Affine with_track = sum + term(spare, sum.constant > 0 ? 1 : -1, -sum.constant);
    return exists({spare},
                  both(compare_with_zero(with_track, may_exceed, numeration, budget),
                       only(abs(sum.constant), spare, numeration, budget), budget),
                  budget);
  }

  std::int64_t positive = 0;
  std::int64_t negative = 0;
  for (const Integer& factor : sum.coefficients) {
    if (abs(factor) > max_factor) {
      throw over_limit("an automaton cannot multiply by more than {}", max_factor);
    }
    (factor > 0 ? positive : negative) += std::abs(factor.word());
  }
  const Alphabet alphabet(numeration, variables);
  const auto digit_sums =
      alphabet.digit_sums([&](Variable variable) { return sum.at(variable).word(); });
  const std::int64_t constant = sum.constant.word();
  constexpr Key accepted = ~Key{0};
  constexpr Key rejected = accepted - 1;
  const Heads heads(numeration);
  const auto settle = [&](const Head& head) {
    if (heads.surely_reaches(1 + constant, -1, head, positive)) return rejected;
    if (heads.surely_reaches((may_exceed ? 0 : 1) - constant, 1, head, negative)) {
      return may_exceed ? accepted : rejected;
    }
    return heads.key_of(head);
  };
  const Automaton any_spelling = Automaton::explore(
      alphabet, settle({}),
      [&](Key key, Letter letter) {
        if (key >= rejected) return key;
        return settle(numeration.after(heads.head_of(key), digit_sums[letter]));
      },
      [&](Key key) {
        if (key >= rejected) return key == accepted;
        const std::int64_t total = heads.worth(heads.head_of(key), 0) + constant;
        return may_exceed ? total >= 0 : total == 0;
      },
      budget);
  return both(any_spelling, everything(alphabet, budget), budget);
}

}  // namespace

Automaton is_zero(const Affine& sum, Numeration numeration, Budget& budget) {
  return compare_with_zero(sum, false, numeration, budget);
}

Automaton is_at_least_zero(const Affine& sum, Numeration numeration, Budget& budget) {
  return compare_with_zero(sum, true, numeration, budget);
}

}  // namespace whowins::automata
