// Linear constraints as automata, in any of the numerations.
//
// With k digits still to come, the digits read so far add high * U(k + 1) + low * U(k) to the sum.
// The recurrence of the place values U turns one pair (high, low) into the next, and at k = 0 the
// pair gives the sum exactly. So pairs are the states, and nothing is approximated.
//
// They are finitely many because a pair is dropped once it settles the sign. The last k digits of
// a greedy spelling are worth from 0 to U(k) - 1, so with N the total size of the negative factors,
// the sum is at least
//
//     g(k) + N + constant,   where g(k) = high * U(k + 1) + (low - N) * U(k).
//
// The automaton does not know k, so this must be positive for every k. Now g follows the recurrence
// of U, and so once 0 <= g(k) <= g(k + 1) it never falls again: finitely many k decide, in exact
// integers. When they do not, the pair is kept, which may cost states but never a wrong answer.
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

struct Pair {
  std::int64_t high;
  std::int64_t low;

  static constexpr std::int64_t limit = std::int64_t{1} << 30;
  static Pair from(Key key) {
    return {static_cast<std::int64_t>(key >> 32) - limit,
            static_cast<std::int64_t>(key & 0xffffffff) - limit};
  }
  [[nodiscard]] Key key() const {
    if (std::abs(high) >= limit || std::abs(low) >= limit) {
      throw over_limit("a linear condition is too large for an automaton");
    }
    return static_cast<Key>(high + limit) << 32 | static_cast<Key>(low + limit);
  }
};

/// Whether the sum is at least `goal`, whatever digits follow. `against` is N above.
bool surely_reaches(std::int64_t goal, Pair pair, std::int64_t against, Numeration numeration) {
  const std::int64_t a = numeration.a();
  const std::int64_t b = numeration.b();
  const std::int64_t u1 = numeration.digits();
  std::int64_t g = pair.high * u1 + (pair.low - against);
  std::int64_t g_next = pair.high * (a * u1 + b) + (pair.low - against) * u1;
  for (int k = 0; k < 64 && std::abs(g_next) < std::int64_t{1} << 56; ++k) {
    if (g + against < goal) return false;
    if (0 <= g && g <= g_next) return true;
    g = std::exchange(g_next, a * g_next + b * g);
  }
  return false;
}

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
  const auto settle = [&](Pair pair) {
    if (surely_reaches(1 + constant, {-pair.high, -pair.low}, positive, numeration)) {
      return rejected;
    }
    if (surely_reaches((may_exceed ? 0 : 1) - constant, pair, negative, numeration)) {
      return may_exceed ? accepted : rejected;
    }
    return pair.key();
  };
  const Automaton any_spelling = Automaton::explore(
      alphabet, settle({0, 0}),
      [&](Key key, Letter letter) {
        if (key >= rejected) return key;
        const auto [high, low] = Pair::from(key);
        return settle({numeration.a() * high + low, numeration.b() * high + digit_sums[letter]});
      },
      [&](Key key) {
        if (key >= rejected) return key == accepted;
        const auto [high, low] = Pair::from(key);
        const std::int64_t total = high * numeration.digits() + low + constant;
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
