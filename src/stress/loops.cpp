// A word u v v ... v w spells numbers with a repeating pattern of digits: all ones in base 2, or
// Fibonacci numbers. There carries run furthest and an irrational's multiple lies closest to an
// integer, which is where a program that approximates goes wrong, and random cases never land.
// Tested in tests/stress/check_test.cpp.
#include <algorithm>
#include <set>

#include "stress/landmarks.hpp"

namespace whowins::stress {
namespace {

using automata::Automaton;
using Word = std::vector<automata::Letter>;

/// The word head, loop, loop, ..., tail is accepted however often the loop stands.
struct Lasso {
  Word head;
  Word loop;
  Word tail;
};

/// Finds lassos by the length of the word that goes round once, shortest first.
class LassoFinder {
 public:
  LassoFinder(const Automaton& automaton, Budget& budget)
      : automaton_(automaton), budget_(budget) {}

  std::vector<Lasso> find(std::size_t count) {
    constexpr std::size_t longest = 40;
    for (length_ = 1; length_ <= longest && lassos_.size() < count && steps_left_ > 0; ++length_) {
      extend();
    }
    return std::move(lassos_);
  }

 private:
  void extend() {
    if (word_.size() == length_) {
      if (automaton_.accepts(path_.back())) add_lassos();
      return;
    }
    const std::size_t letters = automaton_.alphabet().size();
    budget_.tick(static_cast<std::int64_t>(letters));
    steps_left_ -= static_cast<std::int64_t>(letters);
    // The letter 0 is all zeros, and leading zeros spell nothing new.
    for (automata::Letter letter = word_.empty() ? 1 : 0; letter < letters && steps_left_ > 0;
         ++letter) {
      const automata::State next = automaton_.next(path_.back(), letter);
      if (next == automaton_.dead()) continue;
      word_.push_back(letter);
      path_.push_back(next);
      extend();
      word_.pop_back();
      path_.pop_back();
    }
  }

  void add_lassos() {
    const auto at = [&](std::size_t i) { return word_.begin() + static_cast<std::ptrdiff_t>(i); };
    for (std::size_t from = 0; from < length_; ++from) {
      for (std::size_t to = from + 1; to <= length_; ++to) {
        // A loop that could start a letter sooner gives the same words as that one.
        const bool is_late =
            from > 0 && word_[from - 1] == word_[to - 1] && path_[from - 1] == path_[to - 1];
        if (path_[from] != path_[to] || is_late) continue;
        lassos_.push_back({{at(0), at(from)}, {at(from), at(to)}, {at(to), at(length_)}});
        steps_left_ -= steps_for_a_lasso;
      }
    }
  }

  static constexpr std::int64_t steps_for_a_lasso = 200;

  const Automaton& automaton_;
  Budget& budget_;
  std::int64_t steps_left_ = 5'000'000;
  std::size_t length_ = 0;
  Word word_;
  std::vector<automata::State> path_{0};
  std::vector<Lasso> lassos_;
};

State state_spelled(const Lasso& lasso, std::size_t rounds, const Automaton& automaton,
                    State origin) {
  Word word = lasso.head;
  while (rounds-- > 0) word.insert(word.end(), lasso.loop.begin(), lasso.loop.end());
  word.insert(word.end(), lasso.tail.begin(), lasso.tail.end());
  for (const automata::Variable variable : automaton.variables()) {
    automata::Digits digits;
    for (const automata::Letter letter : word) {
      digits.push_back(static_cast<std::uint8_t>(automaton.alphabet().digit(letter, variable)));
    }
    origin[variable] += automaton.numeration().read(digits);
  }
  return origin;
}

}  // namespace

States round_the_loops(const Automaton& automaton, const State& origin, const State& lowest,
                       const State& highest, std::size_t count, Budget& budget) {
  const auto is_ordered = [](const State& a, const State& b) {
    return std::equal(a.begin(), a.end(), b.begin(), std::less_equal<>());
  };
  if (!is_ordered(origin, highest)) return {};
  std::size_t most_digits = 0;
  for (std::size_t i = 0; i < origin.size(); ++i) {
    most_digits =
        std::max(most_digits, automaton.numeration().write(highest[i] - origin[i]).size());
  }

  // One more round only makes the numbers larger, so the longest words are tried first.
  constexpr std::size_t for_a_lasso = 2;
  States found;
  std::set<State> seen;
  for (const Lasso& lasso : LassoFinder(automaton, budget).find(4 * count)) {
    const std::size_t ends = lasso.head.size() + lasso.tail.size();
    std::size_t rounds = (most_digits - std::min(ends, most_digits)) / lasso.loop.size();
    for (std::size_t taken = 0; rounds > 0 && taken < for_a_lasso; --rounds) {
      budget.tick(static_cast<std::int64_t>(most_digits * most_digits));
      State state = state_spelled(lasso, rounds, automaton, origin);
      if (!is_ordered(lowest, state)) break;
      if (!is_ordered(state, highest)) continue;
      ++taken;
      if (seen.insert(state).second) found.push_back(std::move(state));
      if (found.size() == count) return found;
    }
  }
  return found;
}

}  // namespace whowins::stress
