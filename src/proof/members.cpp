// Reading members out of an automaton. Those that extend some given numbers are found by a
// depth-first walk over the other tracks' digits. It remembers each state and place from which it
// found nothing, so it wastes at most one visit on each: the time is linear in the digits.
// Tested in tests/automata/automata_test.cpp.
#include "proof/members.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace whowins::automata {
namespace {

/// The letters of the given numbers, padded to one length, with zeros on the other tracks.
std::vector<Letter> given_letters(const Alphabet& alphabet, const Spelled& given) {
  std::size_t length = 0;
  for (const auto& [variable, digits] : given) length = std::max(length, digits.size());
  std::vector<Letter> letters(length);
  for (const auto& [variable, digits] : given) {
    const Letter weight = alphabet.weight(variable);
    for (std::size_t i = 0; i < digits.size(); ++i) {
      letters[length - digits.size() + i] += weight * digits[i];
    }
  }
  return letters;
}

/// Walks the words of one length at a time, over the tracks that are not given.
class Walk {
 public:
  Walk(const Automaton& a, const Spelled& given, Budget& budget)
      : automaton_(a),
        budget_(budget),
        free_(a.numeration(), free_variables(a, given)),
        free_letters_(free_.digit_sums([&](Variable variable) {
          return static_cast<std::int64_t>(a.alphabet().weight(variable));
        })),
        given_(given_letters(a.alphabet(), given)),
        memory_(budget, "reading an automaton") {}

  /// Visits the members that are `extra` digits longer than the given numbers, or no longer.
  Next run(std::size_t extra, FunctionRef<Next(const Tuple&)> visit) {
    const std::size_t length = given_.size() + extra;
    memory_.resize(static_cast<double>(length + 1) * static_cast<double>(automaton_.states()) / 8);
    barren_.resize((length + 1) * automaton_.states());
    struct Step {
      State state;
      Letter untried;
      std::size_t found_before;
    };
    std::vector<Step> path{{0, extra > 0 ? Letter{1} : 0, found_}};
    while (!path.empty()) {
      budget_.tick();
      Step& step = path.back();
      const std::size_t left = length + 1 - path.size();
      if (left > 0 && step.untried < free_.size()) {
        const Letter letter = (left > given_.size() ? 0 : given_[given_.size() - left]) +
                              free_letters_[step.untried++];
        const State target = automaton_.next(step.state, letter);
        if (target != automaton_.dead() && !barren_[index(target, left - 1)]) {
          path.push_back({target, 0, found_});
        }
        continue;
      }
      if (left == 0 && automaton_.accepts(step.state)) {
        ++found_;
        budget_.tick(16 * static_cast<std::int64_t>(length));
        std::vector<Letter> word(length);
        for (std::size_t i = 0; i < length; ++i) word[i] = path[i].untried - 1;
        if (visit(numbers_of(std::move(word), free_)) == Next::stop) return Next::stop;
      }
      if (step.found_before == found_ && path.size() > 1) barren_[index(step.state, left)] = true;
      path.pop_back();
    }
    return Next::proceed;
  }

  [[nodiscard]] std::size_t found() const { return found_; }

  /// How many states the free tracks can reach while the given ones are leading zeros.
  [[nodiscard]] std::size_t states_ahead() const {
    std::vector<State> reached{0};
    std::vector<bool> seen(automaton_.states());
    seen[0] = true;
    for (std::size_t done = 0; done < reached.size(); ++done) {
      for (const std::int64_t letter : free_letters_) {
        const State target = automaton_.next(reached[done], letter);
        if (target == automaton_.dead() || seen[target]) continue;
        seen[target] = true;
        reached.push_back(target);
      }
    }
    return reached.size();
  }

 private:
  static std::vector<Variable> free_variables(const Automaton& a, const Spelled& given) {
    std::vector<Variable> variables = a.variables();
    std::erase_if(variables, [&](Variable variable) { return given.contains(variable); });
    return variables;
  }
  [[nodiscard]] std::size_t index(State state, std::size_t left) const {
    return left * automaton_.states() + state;
  }

  const Automaton& automaton_;
  Budget& budget_;
  Alphabet free_;
  std::vector<std::int64_t> free_letters_;
  std::vector<Letter> given_;
  Reservation memory_;
  std::vector<bool> barren_;  // By the digits left and the state.
  std::size_t found_ = 0;
};

}  // namespace

Spelled spell(std::span<const Integer> numbers, Numeration numeration) {
  Spelled spelled;
  for (const Integer& number : numbers) {
    spelled.emplace(static_cast<Variable>(spelled.size()), numeration.write(number));
  }
  return spelled;
}

bool contains(const Automaton& a, const Spelled& given) {
  State state = 0;
  for (const Letter letter : given_letters(a.alphabet(), given)) state = a.next(state, letter);
  return a.accepts(state);
}

Next for_each_member(const Automaton& a, const Spelled& given,
                     FunctionRef<Next(const Tuple&)> visit, Budget& budget) {
  Walk walk(a, given, budget);
  // Extra digits that outnumber the states repeat one, and the loop can be cut out. So when that
  // many lengths in a row have no member, no longer one has.
  const std::size_t longest_gap = walk.states_ahead();
  for (std::size_t extra = 0, gap = 0; gap <= longest_gap; ++extra) {
    const std::size_t before = walk.found();
    if (walk.run(extra, visit) == Next::stop) return Next::stop;
    gap = walk.found() == before ? gap + 1 : 0;
  }
  return Next::proceed;
}

Integer count_members(const Automaton& a, const Tuple& lowest, const Tuple& highest,
                      Budget& budget) {
  // Greedy spellings sort as their numbers do, so a bound binds only while the digits equal its
  // own.
  std::vector<Digits> bounds;
  std::size_t length = 0;
  for (std::size_t track = 0; track < lowest.size(); ++track) {
    bounds.push_back(a.numeration().write(lowest[track]));
    length = std::max(length, bounds.emplace_back(a.numeration().write(highest[track])).size());
  }
  for (Digits& digits : bounds) digits.insert(digits.begin(), length - digits.size(), 0);

  using Place = std::pair<State, std::uint64_t>;  // With a bit for each bound that binds.
  std::map<Place, Integer> words{{{0, (std::uint64_t{1} << bounds.size()) - 1}, 1}};
  for (std::size_t i = 0; i < length; ++i) {
    std::map<Place, Integer> longer;
    for (const auto& [place, count] : words) {
      for (Letter letter = 0; letter < a.alphabet().size(); ++letter) {
        budget.tick(16);
        Place next{a.next(place.first, letter), 0};
        bool fits = next.first != a.dead();
        for (std::size_t k = 0; fits && k < bounds.size(); ++k) {
          if ((place.second >> k & 1U) == 0) continue;
          const int above = a.alphabet().digit(letter, a.variables()[k / 2]) - bounds[k][i];
          fits = k % 2 == 0 ? above >= 0 : above <= 0;
          if (above == 0) next.second |= std::uint64_t{1} << k;
        }
        if (fits) longer[next] += count;
      }
    }
    words = std::move(longer);
  }
  Integer total;
  for (const auto& [place, count] : words) {
    if (a.accepts(place.first)) total += count;
  }
  return total;
}

std::optional<std::vector<Tuple>> few_members(const Automaton& a, std::size_t limit,
                                              Budget& budget) {
  std::vector<Tuple> members;
  const auto keep = [&](const Tuple& member) {
    members.push_back(member);
    return members.size() > limit ? Next::stop : Next::proceed;
  };
  if (for_each_member(a, {}, keep, budget) == Next::stop) return std::nullopt;
  std::sort(members.begin(), members.end());
  return members;
}

std::map<State, std::string> labelled_edges(const Automaton& a, State state) {
  std::map<State, std::string> edges;
  for (Letter letter = 0; letter < a.alphabet().size(); ++letter) {
    if (a.next(state, letter) == a.dead()) continue;
    std::string& label = edges[a.next(state, letter)];
    if (!label.empty()) label += ' ';
    for (const Variable variable : a.variables()) {
      label += fmt::format("{:x}", a.alphabet().digit(letter, variable));
    }
  }
  return edges;
}

}  // namespace whowins::automata
