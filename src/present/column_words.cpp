// Where heaps are alike, an automaton often heeds only how many ones a column holds, and never
// comes back to a state that it has left. It can then be told as a few stages, each of which passes
// over some columns and branches at the first other one. The stages are guessed from one letter for
// each count, turned back into an automaton, and compared. Tested in tests/proof/wording_test.cpp.
#include "present/column_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <map>

#include "automata/logic.hpp"

namespace whowins::present {
namespace {

using automata::Automaton;
/// A bit for each track, as in a letter of base 2.
using Tracks = automata::Letter;

class ColumnStages {
 public:
  ColumnStages(const Automaton& states, Budget& budget) : states_(states), budget_(budget) {}

  std::optional<std::string> words(const std::string& numbers) {
    if (!add_stage(0, all_tracks()) || rebuilt() != states_) return std::nullopt;
    if (stages_.size() == 1) {
      return fmt::format("each column of the bits of {} adds up to {}", numbers, sums(stages_[0]));
    }
    return fmt::format("the bits of {} are so, read from the top:{}", numbers, choices(0, "\n  "));
  }

 private:
  static constexpr std::size_t most_stages = 8;

  /// Which tracks go on counting after a branch, by their bit in its column.
  enum class Kept : std::uint8_t { zeros, ones, all };
  struct Branch {
    Kept kept;
    std::size_t stage;
  };
  struct Stage {
    int tracks;
    bool accepts;
    std::vector<int> passed{};
    std::map<int, Branch> branches{};  // By the count of ones.
  };

  [[nodiscard]] Tracks all_tracks() const { return states_.alphabet().size() - 1; }
  static Tracks remaining(Tracks tracks, automata::Letter column, Kept kept) {
    return kept == Kept::all ? tracks : tracks & (kept == Kept::ones ? column : ~column);
  }

  /// The tracks whose bits can make a difference from this state on.
  Tracks heeded_from(automata::State first) {
    Tracks heeded = 0;
    std::vector<automata::State> reached{first};
    for (std::size_t done = 0; done < reached.size(); ++done) {
      const automata::State state = reached[done];
      for (automata::Letter letter = 0; letter <= all_tracks(); ++letter) {
        budget_.tick(16 + std::ssize(reached));
        const automata::State target = states_.next(state, letter);
        if (std::ranges::count(reached, target) == 0) reached.push_back(target);
        for (Tracks one = 1; one <= letter; one *= 2) {
          if (states_.next(state, letter & ~one) != target) heeded |= one;
        }
      }
    }
    return heeded;
  }

  bool add_stage(automata::State state, Tracks tracks) {
    const std::size_t index = stages_.size();
    if (index == most_stages) return false;
    stages_.push_back({std::popcount(tracks), states_.accepts(state)});
    automata::Letter column = 0;
    for (int count = 0; count <= std::popcount(tracks); ++count) {
      const automata::State target = states_.next(state, column);
      if (target == state) {
        stages_[index].passed.push_back(count);
      } else if (target != states_.dead()) {
        const Tracks heeded = heeded_from(target);
        const auto covers = [&](Kept one) {
          return (heeded & ~remaining(tracks, column, one)) == 0;
        };
        const Kept kept = remaining(tracks, column, Kept::zeros) != tracks && covers(Kept::zeros)
                              ? Kept::zeros
                          : column != tracks && covers(Kept::ones) ? Kept::ones
                                                                   : Kept::all;
        stages_[index].branches[count] = {kept, stages_.size()};
        if (!add_stage(target, remaining(tracks, column, kept))) return false;
      }
      column |= std::bit_floor(tracks & ~column);
    }
    return true;
  }

  Automaton rebuilt() {
    using Key = Automaton::Key;
    constexpr Key rejected = ~Key{0};
    const auto step = [&](Key key, automata::Letter column) {
      if (key == rejected) return key;
      const Stage& stage = stages_[key % most_stages];
      const auto tracks = static_cast<Tracks>(key / most_stages);
      const int count = std::popcount(tracks & column);
      if (std::ranges::count(stage.passed, count) > 0) return key;
      if (!stage.branches.contains(count)) return rejected;
      const Branch& branch = stage.branches.at(count);
      return Key{remaining(tracks, column, branch.kept)} * most_stages + branch.stage;
    };
    return Automaton::explore(
        states_.alphabet(), all_tracks() * most_stages, step,
        [&](Key key) { return key != rejected && stages_[key % most_stages].accepts; }, budget_);
  }

  static std::string sums(const Stage& stage) {
    const std::vector<int>& passed = stage.passed;
    if (passed.size() == 1) return std::to_string(passed[0]);
    std::vector<int> multiples;
    for (int sum = 0; sum <= stage.tracks; sum += passed[1]) multiples.push_back(sum);
    if (passed == multiples && passed[1] > 1) return fmt::format("a multiple of {}", passed[1]);
    return fmt::format("{} or {}", fmt::join(passed.begin(), passed.end() - 1, ", "),
                       passed.back());
  }

  /// The alternatives of a stage, each after `line`.
  [[nodiscard]] std::string choices(std::size_t index, const std::string& line) const {
    const Stage& stage = stages_[index];
    const bool passes = !stage.passed.empty();
    std::vector<std::string> all;
    if (stage.accepts) {
      all.push_back(passes ? "each column adds up to " + sums(stage) : "there is no column");
    }
    for (const auto& [count, branch] : stage.branches) {
      const std::string column = !passes ? "the first column"
                                 : stage.accepts
                                     ? "the first other column"
                                     : "the first column whose sum is not " + sums(stage);
      all.push_back(fmt::format("{} adds up to {}{}", column, count, sequel(branch, line)));
    }
    return fmt::format("{}{}", line, fmt::join(all, ";" + line + "or "));
  }

  [[nodiscard]] std::string sequel(const Branch& branch, const std::string& line) const {
    const Stage& stage = stages_[branch.stage];
    if (stage.accepts && std::ssize(stage.passed) > stage.tracks) return "";
    if (stage.accepts && stage.passed.empty() && stage.branches.empty()) return ", and is the last";
    const std::string among = branch.kept == Kept::all
                                  ? ""
                                  : fmt::format(", among the numbers with a {} there,",
                                                branch.kept == Kept::ones ? 1 : 0);
    if (!stage.branches.empty()) {
      return ", and below it" + among + choices(branch.stage, line + "    ");
    }
    return ", and below it" + among + choices(branch.stage, among.empty() ? " " : line + "  ");
  }

  const Automaton& states_;
  Budget& budget_;
  std::vector<Stage> stages_;
};

}  // namespace

std::optional<std::string> column_words(const Automaton& states, const std::string& numbers,
                                        Budget& budget) {
  constexpr std::size_t most_states = 200;
  if (states.numeration() != automata::Numeration::base(2) || states.variables().size() < 2 ||
      states.is_empty() || states.states() > most_states) {
    return std::nullopt;
  }
  return ColumnStages(states, budget).words(numbers);
}

}  // namespace whowins::present
