// A second look at a proof, which shares no reasoning with the checker: a fault in isl, in the
// automata or in the reading of the rules would have to be matched by one in the evaluator.
//
// It looks at the smallest states, on both sides of each number and comparison in the rules and the
// solution, and at seeded far states. Where all the moves can be listed, the label must follow from
// theirs. Where they cannot, some from each end and from the middle of every loop must at least not
// contradict it. Tested in tests/proof/audit_test.cpp.

#include "proof/audit.hpp"

#include <algorithm>
#include <random>
#include <set>
#include <utility>

#include "proof/landmarks.hpp"

namespace whowins::proof {
namespace {

using check::State;
using rules::Expr;
using rules::Op;

constexpr std::size_t small_states = 64;
constexpr std::size_t most_bases = 12;
constexpr std::size_t most_moves = 64;
constexpr std::int64_t steps_to_list = 4000;
/// How many times as many moves, and steps, a few states get.
constexpr std::size_t thoroughness = 4096;
/// How often the proof is asked for a move: each costs as much as a hundred listed ones.
constexpr int most_questions = 24;

/// The same moves with every range cut down to a few values. `skipped` tells how many values come
/// before those, given their number.
std::vector<rules::MoveRule> narrowed(std::vector<rules::MoveRule> moves,
                                      FunctionRef<Expr(const Expr&)> skipped) {
  using rules::number;
  for (rules::MoveRule& move : moves) {
    for (rules::Clause& clause : move.clauses) {
      if (clause.kind != rules::Clause::Kind::loop || clause.expr->op != Op::range) continue;
      const std::vector<Expr> range = clause.expr->operands;
      const auto stepped = [&](const Expr& from, const Expr& steps) {
        return make(Op::add, {from, make(Op::multiply, {steps, range[2]})});
      };
      const Expr gaps = make(Op::divide, {make(Op::subtract, {range[1], range[0]}), range[2]});
      const Expr count = make(Op::max, {make(Op::add, {gaps, number(1)}), number(1)});
      const Expr first = stepped(range[0], make(Op::max, {skipped(count), number(0)}));
      clause.expr =
          make(Op::range, {first, make(Op::min, {range[1], stepped(first, number(2))}), range[2]});
    }
  }
  return moves;
}

class Audit {
 public:
  Audit(check::Subject& subject, const check::Certificate& certificate, Proof* player,
        Budget& budget)
      : subject_(subject),
        certificate_(certificate),
        player_(player),
        whole_(budget),
        budget_(budget),
        labels_(player != nullptr ? player->labels() : Labels(subject, certificate, budget)),
        rules_(subject.over_states()),
        landmarks_(subject, budget) {
    for (const std::string& rank : certificate.ranking.value_or(check::Ranking{})) {
      ranking_.push_back(subject.parse(rank, "certificate"));
    }
    const auto sample = [&](FunctionRef<Expr(const Expr&)> skipped) {
      for (rules::MoveRule& move : narrowed(rules_.moves, skipped)) samples_.push_back(move);
    };
    sample([](const Expr&) { return rules::number(0); });
    sample([](const Expr& count) { return make(Op::subtract, {count, rules::number(3)}); });
    sample([&](const Expr& count) { return make(Op::remainder, {rules::number(far(80)), count}); });
    read_landmarks();
  }

  void run() {
    const std::size_t width = rules_.coordinates.size();
    const State corner = landmarks_.fitted(State(width));
    examine_around(corner);
    examine_long_splits();
    std::vector<State> bases{corner};
    for (const int bits : {7, 10, 14, 20, 31, 40, 62, 70}) {
      for (int round = 0; round < 2; ++round) {
        State state(width);
        for (Integer& value : state) value = far(bits) - (random_() % 4 == 0 ? far(bits) : 0);
        state = landmarks_.fitted(state);
        examine(state, round == 0);
        if (bits == 40 && round == 0) bases.push_back(state);
      }
    }
    for (std::size_t done = 0; done < bases.size(); ++done) {
      for (std::size_t i = 0; i < width; ++i) {
        landmarks_.for_each_near(State(bases[done]), i, [&](State state) {
          // From a large number in one variable, it looks along the others too.
          const bool is_new = abs(state[i] - corner[i]) > int(small_states) && width > 1 &&
                              std::ranges::count(bases, state) == 0;
          if (done == 0 && is_new && bases.size() < most_bases &&
              landmarks_.fitted(state) == state) {
            bases.push_back(state);
          }
          state[i] -= 2;
          for (int side = 0; side < 5; ++side, state[i] += 1)
            examine(landmarks_.fitted(state), true);
        });
      }
    }
  }

 private:
  /// What the moves from one state have shown.
  struct Seen {
    std::set<Outcome> outcomes{};
    std::set<Integer> values{};
    std::optional<Integer> quickest_loss{};
    Integer slowest_win = -1;
  };

  Integer far(int bits) {
    Integer value = 0;
    for (int i = 0; i < bits; ++i) value = value * 2 + static_cast<int>(random_() >> 8 & 1);
    return value;
  }

  void read_landmarks() {
    landmarks_.read_rules();
    if (const auto& formulas = labels_.formulas()) {
      for (const Expr& formula : formulas->labelling()) {
        landmarks_.read(formula);
        steps_for_a_state_ += 1000 * formula->size;
      }
      landmarks_.read(formulas->rank);
    }
    if (const auto* table = std::get_if<check::PeriodicTable>(&certificate_.solution)) {
      for (const std::int64_t row : {table->start, table->rows(), table->checked_rows}) {
        landmarks_.add(table->strip.heap_at(row));
      }
    }
    if (const auto* automatic = std::get_if<check::AutomaticSolution>(&certificate_.solution)) {
      const std::optional<check::Reading>& reading = automatic->reading;
      if (reading && reading->kind == check::Reading::Kind::formula) said_ = reading->terms;
      for (const Expr& formula : said_) landmarks_.read(formula);
    }
  }

  /// The checker passes over most cuts of a long heap, so here all of them are listed, at heaps
  /// that cost a small part of what the table did.
  void examine_long_splits() {
    constexpr std::int64_t most_row = 1 << 15;
    const auto* table = std::get_if<check::PeriodicTable>(&certificate_.solution);
    if (table == nullptr || !rules_.has_splits() || table->strip.phases() != 1) return;
    const std::int64_t usual = std::exchange(steps_for_a_state_, most_row * steps_to_list);
    is_thorough_ = true;
    const std::int64_t last = std::min(table->checked_rows / 64, most_row);
    // Rows of both parities, since the mask may ask for that.
    for (const std::int64_t row : {last, last / 8 * 2 + 1 - last % 2}) {
      examine(landmarks_.fitted(table->strip.position_at(row)));
    }
    is_thorough_ = false;
    steps_for_a_state_ = usual;
  }

  /// Breadth first, so that a narrow domain is followed.
  void examine_around(const State& corner) {
    std::vector<State> near{corner};
    for (std::size_t done = 0; done < near.size() && done < small_states; ++done) {
      examine(near[done]);
      for (std::size_t i = 0; i < 2 * corner.size(); ++i) {
        State next = near[done];
        next[i / 2] += i % 2 == 0 ? 1 : -1;
        next = landmarks_.fitted(next);
        if (std::ranges::count(near, next) == 0) near.push_back(std::move(next));
      }
    }
  }

  void require(bool holds, const State& state, const char* fault) const {
    if (holds) return;
    throw AuditFailed(
        std::string("the audit finds that ") + fault + " at " + subject_.describe(state), state);
  }

  void examine(const State& state, bool may_ask = false) {
    if (!examined_.insert(state).second) return;
    const Budget outer = std::exchange(budget_, whole_.with_steps(steps_for_a_state_));
    try {
      if (subject_.has(state, budget_)) test_conditions(state, may_ask);
    } catch (const OutOfSteps&) {
      whole_.check();
    } catch (const rules::BeyondEvaluator&) {
      whole_.check();
    }
    budget_ = outer;
  }

  void test_conditions(const State& state, bool may_ask) {
    const Verdict here = labels_.at(state, budget_);
    require(here.outcome != Outcome::unknown, state, "the solution says nothing");
    require(statement_agrees(state, here), state, "the statement differs from the automaton");
    if (const auto ending = rules::Evaluator(rules_, budget_).ending(state)) {
      require(here.outcome == *ending && (!here.turns.is_known() || here.turns.value == 0), state,
              "the solution differs from the ending");
      return;
    }
    Seen seen;
    const auto see = [&](const Parts& parts) { see_move(state, parts, seen); };
    const bool is_whole = list_moves(rules_.moves, state, see);
    if (!is_whole) list_moves(samples_, state, see);
    const bool has_winning_move =
        !is_whole && may_ask && here.outcome == Outcome::win && ask_for_a_move(state, see);
    require(follows(here, seen, is_whole), state, "the solution does not follow from the moves");
    require(!has_winning_move || seen.outcomes.contains(Outcome::lose), state,
            "the winning move does not win");
    if (here.outcome == Outcome::lose) examine_rank(state);
  }

  bool statement_agrees(const State& state, const Verdict& here) {
    if (said_.empty()) return true;
    const Integer first = subject_.value(said_[0], state, budget_);
    if (here.grundy.is_known()) return first == here.grundy.value;
    const bool draws = said_.size() > 1 && subject_.value(said_[1], state, budget_) != 0;
    return (first != 0) == (here.outcome == Outcome::lose) &&
           draws == (here.outcome == Outcome::draw);
  }

  /// False if there are too many to visit them all.
  bool list_moves(const std::vector<rules::MoveRule>& moves, const State& state,
                  FunctionRef<void(const Parts&)> visit) {
    std::vector<Parts> targets;
    bool is_whole = true;
    for (const rules::MoveRule& move : moves) {
      const std::size_t scale = is_thorough_ ? thoroughness : 1;
      const std::size_t enough = targets.size() + (is_whole ? scale * most_moves : 4);
      try {
        Budget brief = budget_.with_steps(static_cast<std::int64_t>(scale) * steps_to_list);
        rules::Evaluator(rules_, brief)
            .for_each_target(move, state, [&](const Parts& parts, bool is_move) {
              if (is_move && targets.size() == enough) return is_whole = false, Next::stop;
              if (is_move) targets.push_back(parts);
              return Next::proceed;
            });
      } catch (const OutOfSteps&) {
        budget_.check();
        is_whole = false;
      } catch (const rules::BeyondEvaluator&) {
        is_whole = false;
      }
    }
    for (const Parts& parts : targets) visit(parts);
    return is_whole;
  }

  void see_move(const State& from, const Parts& parts, Seen& seen) {
    Verdict there = labels_.at(parts[0], budget_);
    for (std::size_t i = 1; i < parts.size(); ++i) {
      there.grundy.value = there.grundy.value ^ labels_.at(parts[i], budget_).grundy.value;
      there.outcome = there.grundy.value == 0 ? Outcome::lose : Outcome::win;
    }
    seen.outcomes.insert(there.outcome);
    if (there.grundy.is_known()) seen.values.insert(there.grundy.value);
    if (there.turns.is_known() && there.outcome == Outcome::lose) {
      seen.quickest_loss =
          std::min(there.turns.value, seen.quickest_loss.value_or(there.turns.value));
    } else if (there.turns.is_known()) {
      seen.slowest_win = std::max(seen.slowest_win, there.turns.value);
    }
    if (!certificate_.ranking) return;
    for (const State& part : parts) require(is_lower(part, from), from, "a move keeps the ranking");
  }

  bool is_lower(const State& to, const State& from) {
    rules::Evaluator evaluator(subject_.over_states(), budget_);
    for (const Expr& rank : ranking_) {
      const Integer before = evaluator.value(rank, from);
      const Integer after = evaluator.value(rank, to);
      if (after > before || (after < before && before >= 0)) return after < before;
    }
    return false;
  }

  /// Unless `is_whole`, moves that were not seen may supply what is missing.
  [[nodiscard]] bool follows(const Verdict& here, const Seen& seen, bool is_whole) const {
    if (here.grundy.is_known()) {
      const auto smaller =
          std::distance(seen.values.begin(), seen.values.lower_bound(here.grundy.value));
      return here.grundy.value >= 0 && !seen.values.contains(here.grundy.value) &&
             (!is_whole || here.grundy.value == smaller);
    }
    const Outcome best = seen.outcomes.contains(Outcome::lose)   ? Outcome::win
                         : seen.outcomes.contains(Outcome::draw) ? Outcome::draw
                         : seen.outcomes.empty() && is_whole     ? rules_.stuck_outcome()
                                                                 : Outcome::lose;
    const bool could_be_better = best == Outcome::lose || here.outcome == Outcome::win;
    if (here.outcome != best) return !is_whole && could_be_better;
    if (!here.turns.is_known() || best == Outcome::draw) return true;
    const Integer turns = seen.quickest_loss.value_or(seen.slowest_win) + 1;
    if (is_whole) return here.turns.value == turns;
    return best == Outcome::win ? here.turns.value <= turns : here.turns.value >= turns;
  }

  /// Far away, this is also how lost states are met: few random ones are.
  bool ask_for_a_move(const State& state, FunctionRef<void(const Parts&)> see) {
    if (player_ == nullptr || questions_++ >= most_questions) return false;
    Parts move;
    const auto take = [&](const Parts& parts) { return move = parts, Next::stop; };
    if (!player_->for_each_move_to(state, {Outcome::lose}, take, whole_)) return false;
    budget_ = whole_.with_steps(steps_for_a_state_);
    for (Position& part : move) {
      part.insert(part.begin(), state.begin(), state.end() - std::ssize(part));
      require(subject_.has(part, budget_), state, "the winning move leaves the ranges");
      examine(part);
    }
    if (!move.empty()) see(move);
    // Under misere, having no move wins.
    return !move.empty() || !rules_.misere;
  }

  /// Whatever the loser does, the winner must have a reply that lowers the rank.
  void examine_rank(const State& lost) {
    const Expr rank = labels_.formulas() ? labels_.formulas()->rank : nullptr;
    if (!rank) return;
    const Integer before = subject_.value(rank, lost, budget_);
    require(before >= 0, lost, "the rank is negative");
    list_moves(samples_, lost, [&](const Parts& won) {
      if (rules::Evaluator(rules_, budget_).ending(won[0])) return;
      bool can_move = false;
      bool can_lower = false;
      const bool is_whole = list_moves(rules_.moves, won[0], [&](const Parts& reply) {
        can_move = true;
        can_lower = can_lower || (labels_.at(reply[0], budget_).outcome == Outcome::lose &&
                                  subject_.value(rank, reply[0], budget_) < before);
      });
      require(!is_whole || !can_move || can_lower, lost, "the winner cannot lower the rank");
    });
  }

  check::Subject& subject_;
  const check::Certificate& certificate_;
  Proof* player_;
  Budget& whole_;
  Budget budget_;  // For the state at hand.
  /// Rules may loop as far as a coordinate goes, so a far state may have to be passed over.
  std::int64_t steps_for_a_state_ = 500'000;
  Labels labels_;
  const rules::Rules& rules_;
  Landmarks landmarks_;
  std::vector<Expr> ranking_;
  std::vector<Expr> said_;  // The formulas that stand for an automaton in its statement.
  std::vector<rules::MoveRule> samples_;
  std::set<State> examined_;
  int questions_ = 0;
  bool is_thorough_ = false;
  std::mt19937 random_;  // NOLINT(*-random-generator-seed): every run must be the same.
};

}  // namespace

void audit(check::Subject& subject, const check::Certificate& certificate, Proof* player,
           Budget& budget) {
  Audit(subject, certificate, player, budget).run();
}

}  // namespace whowins::proof
