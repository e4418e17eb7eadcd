// A proof by automata: its stored form, its check (see automatic_game.cpp), and its answers, which
// take time linear in the digits once the numbers are written out.
// Tested in tests/proof/automaton_test.cpp.
#include "proof/automaton_proof.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>
#include <sstream>

#include "automata/dot.hpp"
#include "automata/logic.hpp"
#include "core/text.hpp"
#include "proof/automatic_expression.hpp"
#include "proof/automaton_cpp.hpp"
#include "proof/automaton_statement.hpp"
#include "rules/print.hpp"

namespace whowins::proof {
namespace {

using automata::Alphabet;
using automata::Automaton;
using automata::exists;
using automata::Variable;

/// By `Reading::Kind`.
constexpr std::array<std::string_view, 5> kind_names{"formula", "nim-sum", "misere-nim-sum",
                                                     "beatty-pair", "smallest-part"};

/// A list of states. Each maps its targets to their letters, and a letter left out rejects.
Json states_to_json(const Automaton& a) {
  Json states = Json::array();
  for (automata::State state = 0; state < a.states(); ++state) {
    Json edges = Json::object();
    for (const auto& [target, letters] : labelled_edges(a, state)) {
      edges[std::to_string(target)] = letters;
    }
    states.push_back({{"accepts", a.accepts(state)}, {"to", std::move(edges)}});
  }
  return states;
}

automata::Letter read_letter(const std::string& word, const Alphabet& alphabet) {
  const std::string_view digits =
      std::string_view("0123456789abcdef").substr(0, alphabet.numeration().digits());
  if (word.size() != alphabet.variables().size() ||
      word.find_first_not_of(digits) != std::string::npos) {
    throw Rejected(quote(word) + " is not a letter of this automaton");
  }
  automata::Letter letter = 0;
  for (std::size_t i = 0; i < word.size(); ++i) {
    letter += digits.find(word[i]) * alphabet.weight(alphabet.variables()[i]);
  }
  return letter;
}

Automaton read_states(const Json& states, const Alphabet& alphabet, Budget& budget) {
  if (!states.is_array() || states.size() * alphabet.size() > Automaton::max_transitions) {
    throw Rejected("an automaton is a list of states, and not too long a one");
  }
  std::map<std::string, automata::State> numbers;
  for (automata::State state = 0; state < states.size(); ++state) {
    numbers[std::to_string(state)] = state;
  }
  std::vector<automata::State> next(states.size() * alphabet.size(), Automaton::no_state);
  std::vector<bool> accepting;
  for (const Json& state : states) {
    for (const auto& [target, letters] : state.at("to").items()) {
      if (!numbers.contains(target)) throw Rejected("an automaton has no state " + quote(target));
      std::istringstream words(letters.get<std::string>());
      for (std::string word; words >> word;) {
        auto& edge = next[accepting.size() * alphabet.size() + read_letter(word, alphabet)];
        if (edge != Automaton::no_state) throw Rejected("a state has two edges for " + quote(word));
        edge = numbers.at(target);
      }
    }
    accepting.push_back(state.at("accepts").get<bool>());
  }
  try {
    return from_table(alphabet, next, accepting, budget);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::bad_input) throw;
    throw Rejected(error.what());
  }
}

Reading read_reading(const Json& json, Subject& subject) {
  const auto name = json.at("kind").get<std::string>();
  const auto* kind = std::find(kind_names.begin(), kind_names.end(), name);
  if (kind == kind_names.end()) throw Rejected("there is no kind of statement " + quote(name));
  Reading reading{static_cast<Reading::Kind>(kind - kind_names.begin()), {}};
  for (const Json& term : json.at("terms")) {
    reading.terms.push_back(subject.parse(term.get<std::string>(), "certificate"));
  }
  return reading;
}

class AutomatonProof final : public Proof {
 public:
  AutomatonProof(const SharedSubject& subject, AutomaticSolution solution,
                 std::optional<Reading> reading)
      : Proof(subject), solution_(std::move(solution)), reading_(std::move(reading)) {}

  [[nodiscard]] std::string_view method() const override { return "automaton"; }
  [[nodiscard]] Value value() const override { return solution_.value(); }
  [[nodiscard]] std::string statement() const override { return statement_; }

  [[nodiscard]] Json to_json() const override {
    Json body{{"recurrence", {numeration().a(), numeration().b()}}};
    if (reading_) {
      Json terms = Json::array();
      for (const auto& term : reading_->terms) terms.push_back(to_text(term, subject().rules()));
      body["reading"] = {{"kind", kind_names.at(static_cast<std::size_t>(reading_->kind))},
                         {"terms", std::move(terms)}};
    }
    if (solution_.grundy) {
      body["grundy"] = states_to_json(*solution_.grundy);
    } else {
      body["lose"] = states_to_json(*solution_.lost);
      body["draw"] = states_to_json(*solution_.drawn);
    }
    return body;
  }

  void check(Budget& budget) override {
    if (const auto reason = subject().rules().why_no_grundy(); reason && solution_.grundy) {
      throw Rejected(*reason);
    }
    if (const auto reason = subject().rules().why_no_sums();
        reason && subject().rules().has_splits()) {
      throw Rejected(*reason);
    }
    natural_.emplace(subject(), budget);
    game_.emplace(*natural_, numeration(), budget);
    const Automaton flaws = solution_.flaws(*game_, budget);
    if (!flaws.is_empty()) {
      throw Rejected("what the automaton says of a position does not follow from its moves",
                     smallest_state(flaws, *game_, budget));
    }
    statement_ = reading_ ? statement_of(solution_, *reading_, *game_, subject(), budget)
                          : statement_of(solution_, *natural_, subject(), budget);
  }

  Verdict verdict(const State& state, Budget& budget) override {
    const automata::Spelled digits = spell(natural_->to_natural(state), numeration());
    if (!solution_.grundy) {
      return {contains(*solution_.lost, digits)    ? Outcome::lose
              : contains(*solution_.drawn, digits) ? Outcome::draw
                                                   : Outcome::win};
    }
    Integer grundy;
    const auto take = [&](const automata::Tuple& found) {
      grundy = found.front();
      return Next::stop;
    };
    for_each_member(*solution_.grundy, digits, take, budget);
    return {.outcome = grundy == 0 ? Outcome::lose : Outcome::win, .grundy = Measure::of(grundy)};
  }

  bool for_each_move_to(const State& from, const Goal& goal, rules::MoveVisitor visit,
                        Budget& budget) override {
    if (goal.grundy && !solution_.grundy) return false;
    std::vector<Integer> given = natural_->to_natural(from);
    if (goal.grundy) given.push_back(*goal.grundy);
    const automata::Spelled digits = spell(given, numeration());
    for (const AutomaticGame::Moves& moves : moves_to(goal, budget)) {
      const auto report = [&](const automata::Tuple& changed) {
        const State state = natural_->to_state(moves.target(given, changed));
        const auto parameters = static_cast<std::ptrdiff_t>(natural_->linear().parameters);
        return visit({Position(state.begin() + parameters, state.end())});
      };
      if (for_each_member(moves.relation, digits, report, budget) == Next::stop) return true;
    }
    if (natural_->splits.empty()) return true;
    if (!goal.grundy && goal.outcome != Outcome::lose) return false;
    if (!goal.grundy) given.emplace_back(0);
    for_each_split(spell(given, numeration()), visit, budget);
    return true;
  }

  Anatomy anatomy(Budget& budget) override {
    return {.automata = {states_with(Outcome::lose, budget), states_with(Outcome::draw, budget)},
            .origin = natural_->least()};
  }

  std::optional<Integer> count(const State& lowest, const State& highest, Outcome outcome,
                               Budget& budget) override {
    const std::vector<Integer> first = natural_->to_natural(lowest);
    const std::vector<Integer> last = natural_->to_natural(highest);
    return count_members(both(states_with(outcome, budget), game_->domain(), budget), first, last,
                         budget);
  }

  [[nodiscard]] std::string to_cpp() const override {
    return automata_to_cpp(solution_, *natural_, track_names(*natural_, subject()));
  }

  [[nodiscard]] std::optional<std::string> to_dot() const override {
    const auto draw = [&](const Automaton& a, const std::string& what, const char* more = "") {
      return automata::to_dot(a, what + ": the digits of (" + track_names(*natural_, subject()) +
                                     more + ") from the left, in " + numeration().name());
    };
    if (solution_.grundy) return draw(*solution_.grundy, "Grundy values", ", the value");
    return draw(*solution_.lost, "Lost positions") +
           (solution_.drawn->is_empty() ? "" : draw(*solution_.drawn, "Drawn positions"));
  }

 private:
  [[nodiscard]] const automata::Numeration& numeration() const {
    return solution_.main().numeration();
  }

  /// `digits` are those of a state, and of the xor of the parts' values.
  void for_each_split(const automata::Spelled& digits, rules::MoveVisitor visit, Budget& budget) {
    if (splits_.empty()) splits_ = game_->splits_by_value(*solution_.grundy, budget);
    const shape::LinearGame& linear = natural_->linear();
    const auto report = [&](const automata::Tuple& both_parts) {
      Parts parts(2);
      for (std::size_t i = 0; i < both_parts.size(); ++i) {
        const Integer& least = natural_->least()[linear.parameters + i % linear.coordinates];
        parts[i / linear.coordinates].push_back(both_parts[i] + least);
      }
      return visit(parts);
    };
    for (const Automaton& splits : splits_) {
      if (for_each_member(splits, digits, report, budget) == Next::stop) return;
    }
  }

  Automaton states_with(Outcome outcome, Budget& budget) const {
    if (outcome == Outcome::win) {
      return without(without(game_->domain(), states_with(Outcome::lose, budget), budget),
                     states_with(Outcome::draw, budget), budget);
    }
    if (!solution_.grundy) return outcome == Outcome::lose ? *solution_.lost : *solution_.drawn;
    if (outcome == Outcome::draw) return nothing(game_->domain().alphabet(), budget);
    const Variable grundy = natural_->grundy_variable();
    return exists({grundy},
                  {*solution_.grundy, is_zero(automata::Linear::of(grundy), numeration(), budget)},
                  budget);
  }

  const std::vector<AutomaticGame::Moves>& moves_to(const Goal& goal, Budget& budget) {
    const auto key = goal.grundy ? std::nullopt : std::optional(goal.outcome);
    if (!moves_.contains(key)) {
      moves_.emplace(key,
                     game_->moves_to(key ? states_with(*key, budget) : *solution_.grundy, budget));
    }
    return moves_.at(key);
  }

  AutomaticSolution solution_;
  std::optional<Reading> reading_;
  // Set by `check`.
  std::optional<NaturalGame> natural_;
  std::optional<AutomaticGame> game_;
  std::string statement_;
  /// By the outcome that they lead to, or none for those to a given Grundy value.
  std::map<std::optional<Outcome>, std::vector<AutomaticGame::Moves>> moves_;
  std::vector<Automaton> splits_;
};

}  // namespace

std::unique_ptr<Proof> automaton_proof(const SharedSubject& subject, AutomaticSolution solution,
                                       std::optional<Reading> reading) {
  return std::make_unique<AutomatonProof>(subject, std::move(solution), std::move(reading));
}

std::unique_ptr<Proof> read_automaton_proof(const SharedSubject& subject, Value value,
                                            const Json& body, Budget& budget) {
  const Json& factors = body.at("recurrence");
  const auto numeration =
      factors.size() == 2 && factors.at(0).is_number_integer() && factors.at(1).is_number_integer()
          ? automata::Numeration::with_recurrence(factors.at(0).get<std::int64_t>(),
                                                  factors.at(1).get<std::int64_t>())
          : std::nullopt;
  if (!numeration) throw Rejected("that is not the recurrence of a known numeration");

  std::vector<Variable> variables(subject->names().size() + (value == Value::grundy ? 1 : 0));
  std::iota(variables.begin(), variables.end(), 0);
  const Alphabet alphabet(*numeration, variables);
  AutomaticSolution solution;
  if (value == Value::grundy) {
    solution.grundy = read_states(body.at("grundy"), alphabet, budget);
  } else {
    solution.lost = read_states(body.at("lose"), alphabet, budget);
    solution.drawn = read_states(body.at("draw"), alphabet, budget);
  }
  std::optional<Reading> reading;
  if (body.contains("reading")) reading = read_reading(body.at("reading"), *subject);
  return automaton_proof(subject, std::move(solution), std::move(reading));
}

}  // namespace whowins::proof
