// The fuzzer of proofs. Whatever is proved of a random game is compared with the reference: the
// statement as it is printed, the answers, the winning moves and the counts.
// WHOWINS_PROOF_GAMES sets how many games it tries, and WHOWINS_PROOF_SEED the first.

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <regex>
#include <set>

#include "discover/period_finder.hpp"
#include "proof/proving.hpp"
#include "proof/random_games.hpp"
#include "search/engines.hpp"
#include "support/files.hpp"

namespace whowins::test {
namespace {

/// A statement read back as a person would: by the first of its lines that holds.
class ReadStatement {
 public:
  ReadStatement(std::string text, check::Subject& subject) : subject_(subject) {
    static const std::regex continued("\n +or |\n  (?!wins|loses|draws)");
    static const std::regex grundy("The Grundy value is (.*)\\.");
    static const std::regex claim(
        "(?:The player to move|Elsewhere that player| ) (?:always )?(wins|loses|draws)"
        "(?: at once| in (\\d+) turns?)?(?: anywhere else| (?:exactly )?whe(?:re|n) (.*))?[.;]");
    constexpr std::size_t longest = 2000;  // The matcher recurses on each character.
    if (text.size() > longest || text.find("`table --only") != std::string::npos) return;
    for (std::smatch found; std::regex_search(text, found, continued);) {
      text.replace(found.position(), found.length(), found.str().ends_with("or ") ? " or " : " ");
    }
    try {
      for (const std::string& line : lines_of(text)) {
        std::smatch parts;
        if (std::regex_match(line, parts, grundy)) grundy_ = subject.parse(parts.str(1), "words");
        if (line.starts_with("As an exception") || line.starts_with("The game is")) lines_.clear();
        if (!std::regex_match(line, parts, claim)) continue;
        lines_.push_back(
            {parts[3].matched ? subject.parse(parts.str(3), "words") : rules::number(1),
             parts[1] == "wins"    ? Outcome::win
             : parts[1] == "loses" ? Outcome::lose
                                   : Outcome::draw,
             parts[2].matched ? std::stoi(parts[2]) : -1});
      }
    } catch (const Error&) {
      lines_.clear();  // It is in words, and not in the rule language.
    }
  }

  [[nodiscard]] bool was_read() const { return grundy_ || !lines_.empty(); }

  bool allows(const check::State& state, const Verdict& truth, Budget& budget) const {
    if (grundy_ && Measure::of(subject_.value(grundy_, state, budget)) != truth.grundy)
      return false;
    for (const Line& line : lines_) {
      if (subject_.value(line.condition, state, budget) == 0) continue;
      return line.outcome == truth.outcome &&
             (line.turns < 0 || truth.turns == Measure::of(line.turns));
    }
    return lines_.empty() || truth.outcome == Outcome::win;
  }

 private:
  struct Line {
    rules::Expr condition;
    Outcome outcome;
    int turns;
  };
  check::Subject& subject_;
  rules::Expr grundy_;
  std::vector<Line> lines_;
};

std::set<Parts> unordered(const std::vector<Parts>& moves) {
  std::set<Parts> all;
  for (Parts parts : moves) {
    std::ranges::sort(parts);
    all.insert(std::move(parts));
  }
  return all;
}

/// What is false, or nothing.
std::string compare_with_reference(const RandomGame& game, const rules::Arguments& arguments,
                                   proof::Proof& proof, const ReadStatement& statement) {
  Budget budget;
  const rules::Rules rules = rules::bind(proof.subject().unbound(), arguments, budget);
  search::Window window;
  for (const rules::Declaration& declared : rules.coordinates) {
    const Integer reach =
        window.lowest.empty() ? game.reach : std::max<std::int64_t>(game.width, 2);
    window.lowest.push_back(declared.lowest->value);
    window.highest.push_back(declared.highest ? std::min(reach, declared.highest->value) : reach);
  }
  const auto state_of = [&](Position position) {
    for (const auto& [name, values] : arguments) position.insert(position.begin(), values[0]);
    return position;
  };
  const bool has_grundy = proof.value() == check::Value::grundy;
  const search::Needs needs{.turns = !rules.has_splits(), .grundy = has_grundy};
  const auto reference =
      search::solve_by_reference(rules, {.window = window, .needs = needs}, budget).solution;

  std::string fault;
  std::map<Outcome, Integer> counts;
  window.for_each([&](const Position& position) {
    const check::State state = state_of(position);
    const Verdict truth = reference->verdict(position);
    const Verdict said = proof.verdict(state, budget);
    counts[truth.outcome] += 1;
    if (said.outcome != truth.outcome || (has_grundy && said.grundy != truth.grundy) ||
        (!said.turns.is_unknown() && said.turns != truth.turns)) {
      fault = "the answer";
    }
    if (!statement.allows(state, truth, budget)) fault = "the statement";
    const auto is_near = [&](std::int64_t number) { return abs(position[0] - number) <= 1; };
    const bool lists =
        is_near(5) || is_near(game.reach) || std::ranges::any_of(game.constants, is_near);
    if (lists && (game.width == 0 || position[1] == 1) &&
        !rules::Evaluator(rules, budget).ending(position)) {
      std::vector<Parts> moves;
      const auto keep = [&](const Parts& parts) { return moves.push_back(parts), Next::proceed; };
      if (proof.for_each_move_to(state, {}, keep, budget) &&
          unordered(moves) != unordered(reference->winning_moves({position}).value())) {
        fault = "the list of winning moves";
      }
    }
    if (!fault.empty()) fault += " at " + proof.subject().describe(state);
    return fault.empty() ? Next::proceed : Next::stop;
  });
  for (const Outcome outcome : {Outcome::win, Outcome::lose, Outcome::draw}) {
    if (!fault.empty()) break;
    const auto count =
        proof.count(state_of(window.lowest), state_of(window.highest), outcome, budget);
    if (count && *count != counts[outcome]) fault = "the count";
  }
  return fault;
}

TEST(ProofFuzzer, NothingThatIsProvedDiffersFromTheReference) {
  const auto setting = [](const char* name, unsigned otherwise) {
    const char* text = std::getenv(name);
    return text != nullptr ? static_cast<unsigned>(std::stoul(text)) : otherwise;
  };
  const unsigned games = setting("WHOWINS_PROOF_GAMES", 120);
  const unsigned first = setting("WHOWINS_PROOF_SEED", 0);
  std::map<std::string, unsigned> tally;
  for (unsigned seed = first; seed < first + games; ++seed) {
    const RandomGame game = random_linear_game(seed);
    Budget budget = Budget().with_steps(Budget::steps_in_a_second);
    discover::Task task{
        std::make_shared<discover::Study>(rules_of(game.text), rules::Arguments{}, budget)};
    if (game.wants_grundy && !task.subject->rules().why_no_grundy())
      task.value = check::Value::grundy;
    const discover::Report report = discover::prove(task, budget, seed % 8 == 0 ? 1 : 0);
    if (!report.proof) continue;
    const ReadStatement statement(report.statement, *task.subject);
    ++tally["proved"];
    ++tally[report.method];
    tally["statements read"] += statement.was_read() ? 1 : 0;
    for (const rules::Arguments& arguments : game.arguments) {
      ASSERT_EQ(compare_with_reference(game, arguments, *report.proof, statement), "")
          << "seed " << seed << ":\n"
          << game.text << report.statement;
    }
  }
  for (const auto& [what, count] : tally)
    std::cout << what << ": " << count << " of " << games << '\n';
  EXPECT_GT(tally["statements read"], games / 3);
}

TEST(ProofFuzzer, NoPeriodFromAGrownTableDiffersFromTheReference) {
  const char* const wanted = std::getenv("WHOWINS_PROOF_GAMES");
  const unsigned games = wanted != nullptr ? static_cast<unsigned>(std::stoul(wanted)) / 5 : 12;
  std::mt19937 random(7);  // NOLINT(*-random-generator-seed)
  unsigned proved = 0;
  for (unsigned i = 0; i < games; ++i) {
    const auto digit = [&] { return std::to_string(random() % 8); };
    RandomGame game{.text = "position n\n", .arguments = {{}}, .reach = 200, .constants = {}};
    game.text += "let digit(k) = k == 1 ? " + digit();
    game.text += " : k == 2 ? " + digit();
    game.text +=
        " : 4\nmove (0) for k in [1, 2] if digit(k) % 2 == 1 and n == k\n"
        "move (n - k) for k in [1, 2] if digit(k) % 4 >= 2 and n > k\n"
        "split (a) + (n - k - a) for k in [1, 2, 3] if digit(k) >= 4 for a in 1..n - k - 1\n";
    Budget budget = patient_budget();
    const discover::Task task{.subject = std::make_shared<discover::Study>(
                                  rules_of(game.text), rules::Arguments{}, budget),
                              .value = check::Value::grundy,
                              .effort = 1};
    discover::Finding found;
    try {
      Budget brief = budget.with_steps(Budget::steps_in_a_second / 20);
      found = discover::find_period(task, brief);
    } catch (const OutOfSteps&) {
      continue;
    }
    if (!found.solution) continue;
    ++proved;
    // The proof must hold under any mask.
    std::get<check::PeriodicTable>(*found.solution).rare_mask =
        static_cast<std::int64_t>(random() % 128);
    const auto proof = discover::certify(*found.solution, task.subject, budget);
    const ReadStatement statement(present::statement_of(proof->checked(), budget), *task.subject);
    ASSERT_EQ(compare_with_reference(game, {}, *proof, statement), "") << game.text;
  }
  EXPECT_GT(proved, games / 8);
}

}  // namespace
}  // namespace whowins::test
