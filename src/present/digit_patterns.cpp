#include "present/digit_patterns.hpp"

#include "automata/logic.hpp"

namespace whowins::automata {
namespace {

using Key = Automaton::Key;
constexpr Key no_match = ~Key{0};

/// The greedy spellings that `step` leads from key 0 to an accepted key.
Automaton pattern(const Alphabet& alphabet, FunctionRef<Key(Key, Letter)> step,
                  FunctionRef<bool(Key)> accepts, Budget& budget) {
  const Automaton any_spelling = Automaton::explore(
      alphabet, 0,
      [&](Key key, Letter letter) { return key == no_match ? key : step(key, letter); },
      [&](Key key) { return key != no_match && accepts(key); }, budget);
  return both(any_spelling, everything(alphabet, budget), budget);
}

}  // namespace

Automaton ones_leave(int remainder, int modulus, Variable number, Budget& budget) {
  return pattern(
      Alphabet(Numeration::base(2), {number}),
      [&](Key ones, Letter bit) { return (ones + bit) % modulus; },
      [&](Key ones) { return ones == static_cast<Key>(remainder); }, budget);
}

Automaton has_ones(int count, bool or_more, Variable number, Budget& budget) {
  const auto wanted = static_cast<Automaton::Key>(count);
  return Automaton::explore(
      Alphabet(Numeration::base(2), {number}), 0,
      [&](Automaton::Key ones, Letter digit) { return std::min(ones + digit, wanted + 1); },
      [&](Automaton::Key ones) { return or_more ? ones >= wanted : ones == wanted; }, budget);
}

Automaton smallest_part(Variable number, Variable part, Numeration numeration, Budget& budget) {
  const Alphabet alphabet(numeration, {number, part});
  const auto step = [&](Key passed, Letter letter) {
    if (passed == 1) return letter == 0 ? passed : no_match;
    if (alphabet.digit(letter, part) == 0) return passed;
    return alphabet.digit(letter, part) == 1 && alphabet.digit(letter, number) != 0 ? 1 : no_match;
  };
  return pattern(alphabet, step, [](Key passed) { return passed == 1; }, budget);
}

// Fraenkel, "How to beat your Wythoff games' opponent on three fronts" (1982): these are the pairs
// where `low` ends in an even number of zeros, and `high` is `low` with one more. The tests prove
// that again with automata, from the two sequences being complementary.
Automaton beatty_pair(Variable low, Variable high, int q, Budget& budget) {
  const Alphabet alphabet(Numeration::ostrowski(q), {low, high});
  // A key is 3 * (the digit that `low` must have next) + how `low` ends so far.
  enum Tail : std::uint8_t { only_zeros, even_zeros, odd_zeros };
  const auto step = [&](Key key, Letter letter) {
    const auto digit = static_cast<Key>(alphabet.digit(letter, low));
    if (digit != key / 3) return no_match;
    Key tail = key % 3;
    if (digit != 0 || tail == odd_zeros) {
      tail = even_zeros;
    } else if (tail == even_zeros) {
      tail = odd_zeros;
    }
    return 3 * static_cast<Key>(alphabet.digit(letter, high)) + tail;
  };
  return pattern(alphabet, step, [](Key key) { return key <= even_zeros; }, budget);
}

}  // namespace whowins::automata
