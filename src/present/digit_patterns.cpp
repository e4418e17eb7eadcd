#include "present/digit_patterns.hpp"

#include <array>

#include "automata/linear.hpp"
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

Automaton with_a_last_zero(Variable number, Variable longer, Numeration numeration,
                           Budget& budget) {
  const Alphabet alphabet(numeration, {number, longer});
  const auto step = [&](Key due, Letter letter) {
    const auto digit = [&](Variable of) { return static_cast<Key>(alphabet.digit(letter, of)); };
    return digit(number) == due ? digit(longer) : no_match;
  };
  return pattern(alphabet, step, [](Key due) { return due == 0; }, budget);
}

Automaton digits_below(Variable number, Variable place, Variable rest, Numeration base,
                       Budget& budget) {
  const Alphabet alphabet(base, {number, place, rest});
  const auto step = [&](Key passed, Letter letter) {
    const int due = passed == 1 ? alphabet.digit(letter, number) : 0;
    if (alphabet.digit(letter, rest) != due) return no_match;
    return alphabet.digit(letter, place) != 0 ? 1 : passed;
  };
  return pattern(alphabet, step, [](Key) { return true; }, budget);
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
  return shifted_pair(low, high, Numeration::ostrowski(q), budget);
}

Automaton shifted_pair(Variable low, Variable high, Numeration numeration, Budget& budget) {
  const Alphabet alphabet(numeration, {low, high});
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

// Barcucci, Belanger and Brlek (2004): if n - 1 is written w, the n-th a, b and c come after as
// many letters as w0, w01 and w011 say. The tests compare that with the word itself.
Automaton tribonacci_triple(Variable a, Budget& budget) {
  const Numeration system = Numeration::tribonacci();
  const auto [b, c, before, longer] = std::array{a + 1, a + 2, a + 3, a + 4};
  const auto follows = [&](const Affine& from, Variable to, int gain) {
    return exists({before, longer},
                  {with_a_last_zero(before, longer, system, budget),
                   is_zero(from - term(before), system, budget),
                   is_zero(term(longer) + gain - term(to), system, budget)},
                  budget);
  };
  const Automaton later =
      both(both(exists({b}, follows(term(b), a, 1), budget), follows(term(a) - 1, b, 2), budget),
           follows(term(b) - 1, c, 2), budget);
  const auto is_empty = [&](Variable heap) { return is_zero(term(heap), system, budget); };
  return either(later, both(both(is_empty(a), is_empty(b), budget), is_empty(c), budget), budget);
}

}  // namespace whowins::automata
