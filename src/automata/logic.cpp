// Büchi's decision procedure: "and", "or" and "not" are products of automata, and "there is" is
// the subset construction on an automaton with a track erased. A product costs at most the product
// of the sizes. Subsets can be exponentially many, which the budget stops, but seldom are.
// Tested against brute force in tests/automata/automata_test.cpp.
#include "automata/logic.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cassert>

#include "core/error.hpp"

namespace whowins::automata {
namespace {

using Key = Automaton::Key;
constexpr Key rejected = ~Key{0};

Alphabet joined(const Alphabet& a, const Alphabet& b) {
  assert(a.numeration() == b.numeration());
  std::vector<Variable> variables = a.variables();
  variables.insert(variables.end(), b.variables().begin(), b.variables().end());
  return {a.numeration(), std::move(variables)};
}

/// For each letter of `from`, the letter of `to` with the same digits on the tracks that they
/// share, and zeros on the others.
std::vector<std::int64_t> translation(const Alphabet& from, const Alphabet& to) {
  return from.digit_sums(
      [&](Variable variable) { return static_cast<std::int64_t>(to.weight(variable)); });
}

/// `keep` must be false where neither accepts.
Automaton product(const Automaton& a, const Automaton& b, bool (*keep)(bool, bool),
                  Budget& budget) {
  const Alphabet alphabet = joined(a.alphabet(), b.alphabet());
  const auto letters_a = translation(alphabet, a.alphabet());
  const auto letters_b = translation(alphabet, b.alphabet());
  const State fatal_a = keep(false, true) ? Automaton::no_state : a.dead();
  const State fatal_b = keep(true, false) ? Automaton::no_state : b.dead();
  const auto first = [](Key key) { return static_cast<State>(key >> 32); };
  const auto second = [](Key key) { return static_cast<State>(key); };
  return Automaton::explore(
      alphabet, 0,
      [&](Key key, Letter letter) {
        if (key == rejected) return rejected;
        const State in_a = a.next(first(key), letters_a[letter]);
        const State in_b = b.next(second(key), letters_b[letter]);
        return in_a == fatal_a || in_b == fatal_b ? rejected : Key{in_a} << 32 | in_b;
      },
      [&](Key key) {
        return key != rejected && keep(a.accepts(first(key)), b.accepts(second(key)));
      },
      budget);
}

/// `a` with tracks for the variables of `b` too, so that it rejects their bad spellings.
Automaton widened(const Automaton& a, const Automaton& b, Budget& budget) {
  const Alphabet alphabet = joined(a.alphabet(), b.alphabet());
  if (alphabet == a.alphabet() || a.numeration().is_base()) return a;
  return both(a, everything(alphabet, budget), budget);
}

bool mentions(const Automaton& a, Variable variable) { return a.alphabet().has(variable); }

/// Joins the conditions, each time taking the one that adds the fewest tracks.
Automaton all_of(std::vector<Automaton> conditions, Budget& budget) {
  Automaton result = std::move(conditions.front());
  conditions.erase(conditions.begin());
  const auto new_tracks = [&](const Automaton& a) {
    return std::count_if(a.variables().begin(), a.variables().end(),
                         [&](Variable variable) { return !mentions(result, variable); });
  };
  while (!conditions.empty()) {
    const auto nearest = std::min_element(
        conditions.begin(), conditions.end(),
        [&](const Automaton& a, const Automaton& b) { return new_tracks(a) < new_tracks(b); });
    result = both(result, *nearest, budget);
    conditions.erase(nearest);
  }
  return result;
}

}  // namespace

Automaton everything(const Alphabet& alphabet, Budget& budget) {
  using Spelling = Numeration::Spelling;
  const Numeration& numeration = alphabet.numeration();
  // A key has two bits for each track: its spelling so far.
  return Automaton::explore(
      alphabet, 0,
      [&](Key key, Letter letter) {
        if (key == rejected) return rejected;
        Key target = 0;
        for (std::size_t track = 0; track < alphabet.variables().size(); ++track) {
          const Spelling spelling =
              numeration.after(static_cast<Spelling>(key >> 2 * track & 3),
                               static_cast<int>(letter % numeration.digits()));
          if (spelling == Spelling::broken) return rejected;
          target |= static_cast<Key>(spelling) << 2 * track;
          letter /= numeration.digits();
        }
        return target;
      },
      [](Key key) { return key != rejected; }, budget);
}

Automaton nothing(const Alphabet& alphabet, Budget& budget) {
  return Automaton::explore(
      alphabet, 0, [](Key, Letter) { return Key{0}; }, [](Key) { return false; }, budget);
}

Automaton from_table(const Alphabet& alphabet, const std::vector<State>& next,
                     const std::vector<bool>& accepting, Budget& budget) {
  if (accepting.empty() || next.size() != accepting.size() * alphabet.size()) {
    throw bad_input("an automaton needs a state, and {} transitions for each", alphabet.size());
  }
  for (const State target : next) {
    if (target != Automaton::no_state && target >= accepting.size()) {
      throw bad_input("an automaton leads to state {}, which it does not have", target);
    }
  }
  const Automaton raw = Automaton::explore(
      alphabet, 0,
      [&](Key key, Letter letter) {
        return key == Automaton::no_state ? key : Key{next[key * alphabet.size() + letter]};
      },
      [&](Key key) { return key != Automaton::no_state && accepting[key]; }, budget);
  if (raw.next(0, 0) != 0) throw bad_input("an automaton must ignore leading zeros");
  return both(raw, everything(alphabet, budget), budget);
}

Automaton both(const Automaton& a, const Automaton& b, Budget& budget) {
  return product(a, b, [](bool in_a, bool in_b) { return in_a && in_b; }, budget);
}

Automaton either(const Automaton& a, const Automaton& b, Budget& budget) {
  return product(
      widened(a, b, budget), widened(b, a, budget),
      [](bool in_a, bool in_b) { return in_a || in_b; }, budget);
}

Automaton without(const Automaton& a, const Automaton& b, Budget& budget) {
  return product(
      widened(a, b, budget), b, [](bool in_a, bool in_b) { return in_a && !in_b; }, budget);
}

Automaton differing(const Automaton& a, const Automaton& b, Budget& budget) {
  return product(
      widened(a, b, budget), widened(b, a, budget),
      [](bool in_a, bool in_b) { return in_a != in_b; }, budget);
}

Automaton complement(const Automaton& a, Budget& budget) {
  return without(everything(a.alphabet(), budget), a, budget);
}

Automaton exists(const std::vector<Variable>& hidden, const Automaton& a, Budget& budget) {
  std::vector<Variable> kept;
  std::vector<Variable> erased;
  for (const Variable variable : a.variables()) {
    const bool is_hidden = std::find(hidden.begin(), hidden.end(), variable) != hidden.end();
    (is_hidden ? erased : kept).push_back(variable);
  }
  if (erased.empty()) return a;
  const Alphabet alphabet(a.numeration(), kept);
  const auto shown = translation(alphabet, a.alphabet());
  const auto guesses = translation(Alphabet(a.numeration(), erased), a.alphabet());

  // The live targets of each state under each letter that remains.
  std::vector<State> targets;
  std::vector<std::size_t> starts{0};
  for (State state = 0; state < a.states(); ++state) {
    budget.tick(2 * static_cast<std::int64_t>(a.alphabet().size()));
    for (const std::int64_t letter : shown) {
      for (const std::int64_t guess : guesses) {
        const State target = a.next(state, letter + guess);
        if (target != a.dead()) targets.push_back(target);
      }
      starts.push_back(targets.size());
    }
  }

  std::vector<State> subset;
  std::vector<std::uint8_t> in_subset(a.states());
  const auto add_targets = [&](State state, Letter letter) {
    const std::size_t row = state * alphabet.size() + letter;
    for (std::size_t edge = starts[row]; edge < starts[row + 1]; ++edge) {
      if (std::exchange(in_subset[targets[edge]], 1) == 0) subset.push_back(targets[edge]);
    }
  };
  std::vector<std::vector<State>> subsets;
  boost::unordered_flat_map<std::vector<State>, Key> keys;
  Reservation memory(budget, "an automaton");
  double bytes = 0;
  const auto finish_subset = [&] {
    for (const State state : subset) in_subset[state] = 0;
    std::sort(subset.begin(), subset.end());
    const auto [found, is_new] = keys.try_emplace(subset, subsets.size());
    if (is_new) {
      bytes +=
          2.0 * static_cast<double>(sizeof(std::vector<State>) + subset.size() * sizeof(State));
      if (subsets.size() % 256 == 0) memory.resize(bytes);
      subsets.push_back(subset);
    }
    budget.tick(16 * std::ssize(subset) + 16);
    subset.clear();
    return found->second;
  };

  // A hidden number may be longer than all the others, so start from every state that it can
  // reach while they are still leading zeros.
  subset.push_back(0);
  in_subset[0] = 1;
  for (std::size_t done = 0; done < subset.size();) add_targets(subset[done++], 0);
  return Automaton::explore(
      alphabet, finish_subset(),
      [&](Key key, Letter letter) {
        for (const State state : subsets[key]) add_targets(state, letter);
        return finish_subset();
      },
      [&](Key key) {
        return std::any_of(subsets[key].begin(), subsets[key].end(),
                           [&](State state) { return a.accepts(state); });
      },
      budget);
}

Automaton exists(std::vector<Variable> hidden, std::vector<Automaton> conditions, Budget& budget) {
  // How many tracks it takes to join all that mention a variable.
  const auto width = [&](Variable variable) {
    std::vector<Variable> tracks;
    for (const Automaton& a : conditions) {
      if (mentions(a, variable)) {
        tracks.insert(tracks.end(), a.variables().begin(), a.variables().end());
      }
    }
    std::sort(tracks.begin(), tracks.end());
    return std::unique(tracks.begin(), tracks.end()) - tracks.begin();
  };
  while (!hidden.empty()) {
    const auto narrowest = std::min_element(
        hidden.begin(), hidden.end(), [&](Variable a, Variable b) { return width(a) < width(b); });
    const Variable variable = *narrowest;
    hidden.erase(narrowest);
    std::vector<Automaton> involved;
    std::vector<Automaton> others;
    for (Automaton& a : conditions) {
      (mentions(a, variable) ? involved : others).push_back(std::move(a));
    }
    conditions = std::move(others);
    if (involved.empty()) continue;
    Automaton joint = all_of(std::move(involved), budget);
    // Conditions on the same tracks can only make the subsets fewer.
    std::erase_if(conditions, [&](const Automaton& a) {
      const bool inside = std::includes(joint.variables().begin(), joint.variables().end(),
                                        a.variables().begin(), a.variables().end());
      if (inside) joint = both(joint, a, budget);
      return inside;
    });
    conditions.insert(conditions.begin(), exists({variable}, joint, budget));
  }
  return all_of(std::move(conditions), budget);
}

Automaton renamed(const Automaton& a, const std::map<Variable, Variable>& names, Budget& budget) {
  std::map<Variable, std::int64_t> weights;
  std::vector<Variable> variables;
  for (const Variable variable : a.variables()) {
    variables.push_back(names.contains(variable) ? names.at(variable) : variable);
    weights[variables.back()] += static_cast<std::int64_t>(a.alphabet().weight(variable));
  }
  const Alphabet alphabet(a.numeration(), variables);
  const auto letters = alphabet.digit_sums([&](Variable variable) { return weights.at(variable); });
  return Automaton::explore(
      alphabet, 0,
      [&](Key key, Letter letter) { return Key{a.next(static_cast<State>(key), letters[letter])}; },
      [&](Key key) { return a.accepts(static_cast<State>(key)); }, budget);
}

Automaton bitwise(FunctionRef<bool(bool, bool)> operation, Variable a, Variable b, Variable result,
                  Budget& budget) {
  const Alphabet alphabet(Numeration::base(2), {a, b, result});
  const auto step = [&](Automaton::Key has_failed, Letter letter) -> Automaton::Key {
    const auto bit = [&](Variable variable) { return alphabet.digit(letter, variable) == 1; };
    return operation(bit(a), bit(b)) == bit(result) ? has_failed : 1;
  };
  return Automaton::explore(alphabet, 0, step, std::logical_not(), budget);
}

Tuple numbers_of(std::vector<Letter> word, const Alphabet& alphabet) {
  const Numeration& numeration = alphabet.numeration();
  Tuple numbers;
  Digits digits(word.size());
  for (std::size_t track = 0; track < alphabet.variables().size(); ++track) {
    for (std::size_t i = 0; i < word.size(); ++i) {
      digits[i] = static_cast<std::uint8_t>(word[i] % numeration.digits());
      word[i] /= numeration.digits();
    }
    numbers.push_back(numeration.read(digits));
  }
  return numbers;
}

std::optional<Tuple> shortest_member(const Automaton& a) {
  // States are numbered breadth first, so the first edge into each lies on its least word.
  std::vector<std::pair<State, Letter>> came_from{{0, 0}};
  for (State state = 0; state < a.states(); ++state) {
    if (a.accepts(state)) {
      std::vector<Letter> word;
      for (State at = state; at != 0; at = came_from[at].first) {
        word.push_back(came_from[at].second);
      }
      return numbers_of({word.rbegin(), word.rend()}, a.alphabet());
    }
    for (Letter letter = 0; letter < a.alphabet().size(); ++letter) {
      if (a.next(state, letter) == came_from.size()) came_from.emplace_back(state, letter);
    }
  }
  return std::nullopt;
}

}  // namespace whowins::automata
