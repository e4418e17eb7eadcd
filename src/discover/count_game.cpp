// The game on counts is the list game as it would be if all the items of a class were its example.
// A number beside the list, such as a running total, may then matter only by its remainder.

#include "discover/count_game.hpp"

#include <fmt/format.h>

#include "check/list_subject.hpp"
#include "rules/parser.hpp"
#include "rules/print.hpp"

namespace whowins::discover {
namespace {

using check::combined;
using rules::Op;

class CountGameMaker {
 public:
  CountGameMaker(const check::LocalRules& local, const check::ListSummary& summary)
      : local_(local), summary_(summary), rules_(summary.subject()->rules()) {
    first_count_ = rules_.named_coordinates() - summary.counts().size() - (summary.sum() ? 1 : 0);
    rules::Expr sum = rules::number(0);
    for (std::size_t i = 0; i < summary.counts().size(); ++i) {
      const rules::Expr example = rules::number(summary.examples()[i]);
      sum = combined(Op::add, sum, combined(Op::multiply, example, summary.counts()[i]));
    }
    if (summary.sum()) {
      examples_[summary.sum()->slot] = sum;
      drop_sum(rules_.coordinates);
    }
    for (rules::Ending ending : local.endings) {
      ending.condition = substitute(summary.counted(ending.condition), examples_);
      rules_.endings.push_back(std::move(ending));
    }
  }

  /// None if a class does not tell where its items go.
  std::optional<rules::Rules> make() {
    for (const check::ListSummary::Option& option : summary_.options()) {
      for (rules::MoveRule move : option.moves) {
        if (!add(option, std::move(move))) return std::nullopt;
      }
    }
    return rules_.moves.empty() ? std::nullopt : std::optional(rules_);
  }

  [[nodiscard]] std::size_t first_count() const { return first_count_; }

 private:
  void drop_sum(auto& coordinates) const {
    coordinates.erase(coordinates.end() - (rules_.has_player ? 2 : 1));
  }

  bool add(const check::ListSummary::Option& option, rules::MoveRule move) {
    std::vector<Integer> picked;
    std::vector<rules::Expr> left = summary_.counts();
    std::vector<rules::Clause> first;
    for (const std::size_t index : option.classes) {
      picked.push_back(summary_.examples()[index]);
      first.push_back(check::provided(combined(Op::greater, left[index], rules::number(0))));
      left[index] = combined(Op::subtract, left[index], rules::number(1));
    }
    std::ranges::sort(picked);
    for (std::size_t i = 0; i < picked.size(); ++i)
      examples_[option.hidden[i]] = rules::number(picked[i]);
    for (std::size_t i = 0; i < option.chosen.size(); ++i) {
      first.push_back({rules::Clause::Kind::loop, option.chosen[i],
                       rules::make(Op::range, {rules::number(0), left[i], rules::number(1)})});
    }
    move.clauses.insert(move.clauses.begin(), first.begin(), first.end());
    if (summary_.sum()) drop_sum(move.parts[0]);
    move.clauses.push_back(check::provided(keeps_length(move)));
    move.change_expressions([&](const rules::Expr& expr) { return substitute(expr, examples_); });
    const auto tests = [](int truth) {
      return [=](const rules::Clause& clause) {
        return clause.kind == rules::Clause::Kind::condition &&
               check::is_the_number(clause.expr, truth);
      };
    };
    if (std::ranges::any_of(move.clauses, tests(0))) return true;
    std::erase_if(move.clauses, tests(1));
    for (const rules::Expr& expr : move.expressions()) {
      if (std::ranges::any_of(option.hidden, [&](auto slot) { return mentions(expr, slot); }))
        return false;
    }
    rules_.moves.push_back(std::move(move));
    return true;
  }

  /// Only the limits that a move may pass, since a large number slows the provers.
  [[nodiscard]] rules::Expr keeps_length(const rules::MoveRule& move) const {
    rules::Expr before = rules::number(0);
    rules::Expr after = before;
    for (std::size_t i = 0; i < summary_.counts().size(); ++i) {
      before = combined(Op::add, before, summary_.counts()[i]);
      after = combined(Op::add, after, move.parts[0][first_count_ + i]);
    }
    const rules::Interval& declared = local_.list().lengths[0];
    const rules::Interval limits = local_.length ? rules::Interval{before, before} : declared;
    rules::Interval passed;
    for (const check::LocalMove& own : local_.moves) {
      const auto is_sure = [](const check::Entry& entry) {
        return check::is_the_number(entry.is_kept, 1);
      };
      if (own.added.size() > own.picks) passed.highest = limits.highest;
      if (std::cmp_less(std::ranges::count_if(own.added, is_sure), own.picks) || !is_sure(own.rest))
        passed.lowest = limits.lowest;
    }
    return check::lies_between(passed, after);
  }

  const check::LocalRules& local_;
  const check::ListSummary& summary_;
  rules::Rules rules_;
  std::size_t first_count_;
  rules::Substitution examples_;
};

check::CountGame written(rules::Rules rules, const check::Classes& classes,
                         const std::map<std::string, std::string>& meanings, Budget& budget) {
  check::drop_idle_parameters(rules);
  check::CountGame game{classes, rules::to_text(rules), {}};
  const check::Subject read(rules::parse_rules(game.rules, "counts", budget), {}, budget);
  for (const std::string& name : read.names())
    game.state.push_back(meanings.contains(name) ? meanings.at(name) : name);
  return game;
}

}  // namespace

std::vector<check::CountGame> count_games(const check::LocalRules& local,
                                          const check::Classes& classes, Budget& budget) {
  const check::ListSummary summary(local, classes, budget);
  const check::SetContext::Watch watch(summary.game().context(), budget);
  CountGameMaker maker(local, summary);
  std::optional<rules::Rules> rules = maker.make();
  if (!rules) return {};
  std::vector games{written(*rules, classes, {}, budget)};
  std::map<std::string, std::string> remainders;
  const std::string modulus = classes.modulus.to_string();
  for (std::size_t i = 0; i < maker.first_count() && classes.modulus > 1; ++i) {
    rules::Declaration& name = rules->coordinates[i];
    if (name.highest) continue;
    const std::string old = name.name;
    name.name =
        rules->variable_names[check::new_variable(*rules, fmt::format("{}_mod_{}", old, modulus))];
    rules->variable_names[name.slot] = name.name;
    remainders[name.name] = fmt::format("{} % {}", old, modulus);
    name.lowest = rules::number(0);
    name.highest = rules::number(classes.modulus - 1);
    for (rules::MoveRule& move : rules->moves)
      move.parts[0][i] = combined(Op::remainder, move.parts[0][i], rules::number(classes.modulus));
  }
  if (!remainders.empty())
    games.insert(games.begin(), written(*rules, classes, remainders, budget));
  return games;
}

}  // namespace whowins::discover
