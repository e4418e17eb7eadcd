// Building an automaton breadth first, and minimising it by Moore's method: split the states by
// whether they accept, then by the classes of their successors, until a round splits nothing.
// A round costs one pass over the transitions, and automata over numbers need few rounds.
// Tested in tests/automata/automata_test.cpp.
#include "automata/automaton.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cassert>
#include <span>

#include "core/error.hpp"

namespace whowins::automata {

Alphabet::Alphabet(Numeration numeration, std::vector<Variable> variables)
    : numeration_(numeration), variables_(std::move(variables)) {
  std::sort(variables_.begin(), variables_.end());
  variables_.erase(std::unique(variables_.begin(), variables_.end()), variables_.end());
  for (std::size_t track = 0; track < variables_.size(); ++track) {
    size_ *= numeration_.digits();
    if (size_ > max_letters) {
      throw over_limit("an automaton cannot read {} numbers at once in {}", variables_.size(),
                       numeration_.name());
    }
  }
}

Letter Alphabet::weight(Variable variable) const {
  Letter weight = 1;
  for (const Variable candidate : variables_) {
    if (candidate == variable) return weight;
    weight *= numeration_.digits();
  }
  return 0;
}

int Alphabet::digit(Letter letter, Variable variable) const {
  const Letter unit = weight(variable);
  return unit == 0 ? 0 : static_cast<int>(letter / unit % numeration_.digits());
}

std::vector<std::int64_t> Alphabet::digit_sums(FunctionRef<std::int64_t(Variable)> factor) const {
  std::vector<std::int64_t> sums(size_);
  Letter unit = 1;
  for (const Variable variable : variables_) {
    const std::int64_t each = factor(variable);
    const Letter end = unit * numeration_.digits();
    for (Letter letter = unit; letter < end; ++letter) sums[letter] = sums[letter - unit] + each;
    unit = end;
  }
  return sums;
}

Automaton Automaton::explore(const Alphabet& alphabet, Key start,
                             FunctionRef<Key(Key, Letter)> step, FunctionRef<bool(Key)> accepts,
                             Budget& budget) {
  constexpr double bytes_per_state = 64;
  Automaton built(alphabet);
  Reservation memory(budget, "an automaton");
  std::vector<Key> keys{start};
  boost::unordered_flat_map<Key, State> states{{start, 0}};
  Key last_key = start;  // Most letters lead where the one before did.
  State last_state = 0;
  for (std::size_t state = 0; state < keys.size(); ++state) {
    if (keys.size() * alphabet.size() > max_transitions) {
      throw over_limit("an automaton grew past {} transitions", max_transitions);
    }
    if (state % 256 == 0) {
      memory.resize(static_cast<double>(keys.size()) *
                    (3.0 * sizeof(State) * static_cast<double>(alphabet.size()) + bytes_per_state));
    }
    budget.tick(2 * static_cast<std::int64_t>(alphabet.size()) + 16);
    const Key key = keys[state];
    built.accepting_.push_back(accepts(key) ? 1 : 0);
    for (Letter letter = 0; letter < alphabet.size(); ++letter) {
      const Key target = step(key, letter);
      if (target != last_key) {
        const auto [found, is_new] = states.try_emplace(target, static_cast<State>(keys.size()));
        if (is_new) keys.push_back(target);
        last_key = target;
        last_state = found->second;
      }
      built.next_.push_back(last_state);
    }
  }
  built.minimise(budget);
  return built;
}

void Automaton::minimise(Budget& budget) {
  const std::size_t letters = alphabet_.size();
  std::vector<State> class_of(accepting_.begin(), accepting_.end());
  // With many tracks, nearly every letter leads to a trap, so each state lists its other letters.
  const auto is_trap = [&](State state) {
    return std::ranges::count(std::span(next_).subspan(state * letters, letters), state) ==
           static_cast<std::ptrdiff_t>(letters);
  };
  State trap = 0;
  while (trap + 1 < states() && (accepts(trap) || next(trap, 0) != trap || !is_trap(trap))) ++trap;
  std::vector<std::uint16_t> live;
  std::vector<std::size_t> starts{0};
  for (State state = 0; state < states(); ++state) {
    for (Letter letter = 0; letter < letters; ++letter) {
      if (next(state, letter) != trap) live.push_back(static_cast<std::uint16_t>(letter));
    }
    starts.push_back(live.size());
  }
  const auto live_letters = [&](State state) {
    return std::span(live).subspan(starts[state], starts[state + 1] - starts[state]);
  };
  const auto hash = [&](State state) {
    std::size_t mixed = class_of[state];
    for (const Letter letter : live_letters(state)) {
      const State target = class_of[next(state, letter)];
      if (target != class_of[trap]) mixed = mixed * 0x9e3779b97f4a7c15 + (letter << 32 | target);
    }
    return mixed;
  };
  const auto alike = [&](State a, State b) {
    const auto agree = [&](Letter letter) {
      return class_of[next(a, letter)] == class_of[next(b, letter)];
    };
    return class_of[a] == class_of[b] && std::ranges::all_of(live_letters(a), agree) &&
           std::ranges::all_of(live_letters(b), agree);
  };

  // Classes are numbered by their first members, which keeps the breadth-first order.
  std::vector<State> first_members;
  std::vector<State> refined(states());
  boost::unordered_flat_map<State, State, decltype(hash), decltype(alike)> classes(states(), hash,
                                                                                   alike);
  std::size_t before = 0;
  do {
    before = first_members.size();
    first_members.clear();
    classes.clear();
    for (State state = 0; state < states(); ++state) {
      budget.tick(2 * std::ssize(live_letters(state)) + 8);
      const auto [found, is_new] =
          classes.try_emplace(state, static_cast<State>(first_members.size()));
      if (is_new) first_members.push_back(state);
      refined[state] = found->second;
    }
    class_of.swap(refined);
  } while (first_members.size() != before && first_members.size() != states());

  std::vector<State> merged_next;
  std::vector<std::uint8_t> merged_accepting;
  merged_next.reserve(first_members.size() * letters);
  for (const State member : first_members) {
    bool stays = true;
    for (Letter letter = 0; letter < letters; ++letter) {
      merged_next.push_back(class_of[next(member, letter)]);
      stays = stays && merged_next.back() == class_of[member];
    }
    if (stays && !accepts(member)) dead_ = class_of[member];
    merged_accepting.push_back(accepting_[member]);
  }
  next_ = std::move(merged_next);
  accepting_ = std::move(merged_accepting);
}

}  // namespace whowins::automata
