// isl takes out every loop and atom that it can. Only those of the state, and those that a fact
// about bits mentions, get tracks. Tested in tests/proof/beyond_linear_test.cpp.

#include "check/natural_enclosure.hpp"

#include <algorithm>

#include "automata/logic.hpp"

namespace whowins::check {
namespace {

using automata::Automaton;
using automata::Variable;
using rules::Expr;
using rules::Op;

class EnclosureReader {
 public:
  EnclosureReader(const Enclosure& moves, const NaturalGame& game, automata::Numeration numeration,
                  Budget& budget)
      : moves_(moves),
        game_(game),
        no_tracks_(numeration, {}),
        budget_(budget),
        slots_(moves.atoms.slots(Atoms::Level::loop_atom)) {}

  NaturalEnclosure run() {
    const bool reads_bits =
        game_.linear().precision.bits && no_tracks_.numeration() == automata::Numeration::base(2);
    std::vector<Expr> tests;
    for (const Fact& fact : moves_.atoms.facts()) {
      if (reads_bits && fact.kind == Fact::Kind::bits) tests.push_back(fact.holds.expr);
    }
    std::vector<std::size_t> mentioned;
    std::vector<std::size_t> of_state;
    IntegerSet possible = moves_.possible;
    for (std::size_t i = slots_.size(); i-- > moves_.width;) {
      if (i < moves_.given.variables()) of_state.insert(of_state.begin(), i);
      if (std::ranges::any_of(tests, [&](const Expr& test) { return mentions(test, slots_[i]); })) {
        mentioned.insert(mentioned.begin(), i);
      } else {
        possible = possible.without(i, 1);
      }
    }
    NaturalEnclosure read{
        .possible = converted(possible.simplified(), mentioned),
        .bit_facts = {},
        .spare = tracks_of(mentioned),
        .certain = converted(moves_.inner_moves(), of_state),
        .given = automaton_of(converted(moves_.given, of_state), no_tracks_, budget_),
        .state_atoms = tracks_of(of_state)};
    for (const Expr& test : tests) {
      const Automaton& holds = read.bit_facts.emplace_back(truth(test));
      if (moves_.atoms.level_of(test) == Atoms::Level::state)
        read.given = both(read.given, holds, budget_);
    }
    return read;
  }

 private:
  /// Of a variable that comes after the state's. The last three are for operands.
  [[nodiscard]] Variable track_of(std::size_t index) const {
    return game_.first_spare_variable() + static_cast<Variable>(index - moves_.width);
  }
  [[nodiscard]] std::vector<Variable> tracks_of(const std::vector<std::size_t>& indices) const {
    std::vector<Variable> tracks(indices.size());
    std::ranges::transform(indices, tracks.begin(), [&](std::size_t i) { return track_of(i); });
    return tracks;
  }

  /// `set` has a state, the variables with these indices, and perhaps a target.
  [[nodiscard]] NaturalSet converted(const IntegerSet& set,
                                     const std::vector<std::size_t>& indices) const {
    for (std::size_t i = 0; i < indices.size(); ++i) {
      if (!set.where({.non_negative = {term(moves_.width + i, -1, -1)}}).is_empty())
        throw NotLinear("an automaton cannot follow a value that may be negative");
    }
    return game_.convert(set, tracks_of(indices), track_of(slots_.size() + 3), budget_);
  }

  /// Where the value is that of this operand's track, or with no `operand`, is not 0.
  Automaton linear(const Expr& value, std::optional<std::size_t> operand) {
    const IntegerSet all = IntegerSet::of(moves_.given.context(), slots_.size(), {});
    std::vector<Variable> tracks;
    for (std::size_t i = moves_.width; i < slots_.size(); ++i) tracks.push_back(track_of(i));
    if (operand) tracks.push_back(track_of(slots_.size() + *operand));
    const IntegerSet set =
        operand ? read_values({value}, {}, slots_, all) : read_condition(value, slots_, all);
    return automaton_of(game_.convert(set, tracks, track_of(slots_.size() + 3), budget_),
                        no_tracks_, budget_);
  }

  /// Where `relation`, over the operands' tracks, holds of these values.
  Automaton holds_of(Automaton relation, const std::vector<Expr>& values) {
    const std::vector<Variable> tracks = relation.variables();
    std::vector<Automaton> conditions{std::move(relation)};
    for (std::size_t i = 0; i < values.size(); ++i) conditions.push_back(linear(values[i], i));
    return exists(tracks, std::move(conditions), budget_);
  }

  Automaton truth(const Expr& test) {
    const std::vector<Expr>& parts = test->operands;
    const Variable first = track_of(slots_.size());
    if (test->op == Op::logical_not) return complement(truth(parts[0]), budget_);
    if (test->op == Op::logical_and) return both(truth(parts[0]), truth(parts[1]), budget_);
    if (test->op == Op::logical_or) return either(truth(parts[0]), truth(parts[1]), budget_);
    if (test->op == Op::equal && parts[0]->op == Op::popcount) {
      const auto count = [](Automaton::Key ones, automata::Letter bit) {
        return std::min<Automaton::Key>(ones + bit, 2);
      };
      const auto is_one = [](Automaton::Key ones) { return ones == 1; };
      return holds_of(
          Automaton::explore({no_tracks_.numeration(), {first}}, 0, count, is_one, budget_),
          parts[0]->operands);
    }
    const Op op = test->op == Op::equal ? parts[1]->op : Op::number;
    if (op != Op::bit_and && op != Op::bit_or && op != Op::bit_xor)
      return linear(test, std::nullopt);
    const auto apply = [op](bool a, bool b) {
      return op == Op::bit_and ? a && b : op == Op::bit_or ? a || b : a != b;
    };
    return holds_of(automata::bitwise(apply, first, first + 1, first + 2, budget_),
                    {parts[1]->operands[0], parts[1]->operands[1], parts[0]});
  }

  const Enclosure& moves_;
  const NaturalGame& game_;
  automata::Alphabet no_tracks_;
  Budget& budget_;
  std::vector<rules::Slot> slots_;
};

}  // namespace

NaturalEnclosure natural_enclosure(const Enclosure& moves, const NaturalGame& game,
                                   automata::Numeration numeration, Budget& budget) {
  const SetContext::Watch watch(game.linear().context(), budget);
  return EnclosureReader(moves, game, numeration, budget).run();
}

}  // namespace whowins::check
