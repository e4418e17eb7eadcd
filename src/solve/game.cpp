#include "whowins/game.hpp"

#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "rules/catalogue.hpp"
#include "rules/parser.hpp"
#include "solve/answers.hpp"
#include "solve/explain.hpp"
#include "solve/words.hpp"

namespace whowins {
namespace {

rules::Arguments inner_arguments(const std::map<std::string, std::vector<mpz_class>>& arguments) {
  rules::Arguments inner;
  for (const auto& [name, values] : arguments) inner[name] = Position(values.begin(), values.end());
  return inner;
}

Sum outer_sum(const Parts& parts, const rules::Rules& rules) {
  Sum sum;
  for (const Position& part : parts) {
    Coordinates& coordinates = sum.emplace_back();
    for (std::size_t i = 0; i < rules.named_coordinates(); ++i) {
      coordinates.push_back(part[i].to_mpz());
    }
  }
  return sum;
}

Answer outer_answer(const solve::Reply& reply, const rules::Rules& rules, int player) {
  const Verdict& verdict = reply.verdict;
  Answer answer{verdict.outcome, solve::winner_name(rules, player, verdict.outcome)};
  if (reply.move && verdict.outcome != Outcome::lose) answer.move = outer_sum(*reply.move, rules);
  if (verdict.turns.is_known()) answer.turns = verdict.turns.value.to_mpz();
  if (verdict.grundy.is_known()) answer.grundy = verdict.grundy.value.to_mpz();
  if (reply.winning_moves) {
    answer.moves.emplace();
    for (const Parts& move : *reply.winning_moves) answer.moves->push_back(outer_sum(move, rules));
  }
  return answer;
}

void require_parameter(const rules::Rules& rules, const std::string& name, bool is_list) {
  const rules::Declaration* parameter = solve::find_declaration(rules.parameters, name);
  if (parameter == nullptr) throw bad_input("{} has no parameter {}", rules.name, quote(name));
  if (parameter->is_list != is_list) {
    throw bad_input("{} is {}", name, is_list ? "one number: call set" : "a list: call set_list");
  }
}

}  // namespace

struct Game::Definition {
  rules::Rules rules;
};

Game::Game(std::shared_ptr<const Definition> definition) : definition_(std::move(definition)) {}

Game Game::load(const std::string& game) {
  return Game(std::make_shared<const Definition>(Definition{rules::load_rules(game)}));
}

Game Game::parse(std::string_view text, const std::string& name) {
  return Game(std::make_shared<const Definition>(Definition{rules::parse_rules(text, name)}));
}

std::vector<std::string> Game::warnings() const {
  return solve::warnings_for(definition_->rules, inner_arguments(arguments_), Budget());
}

Game& Game::set(const std::string& name, const mpz_class& value) {
  require_parameter(definition_->rules, name, false);
  arguments_[name] = {value};
  return *this;
}

Game& Game::set_list(const std::string& name, const std::vector<mpz_class>& values) {
  require_parameter(definition_->rules, name, true);
  arguments_[name] = values;
  return *this;
}

Answer Game::solve(const Coordinates& position, const Options& options) const {
  return solve_sum({position}, options);
}

Answer Game::solve_sum(const Sum& parts, const Options& options) const {
  return solve_all({parts}, options).front();
}

std::vector<Answer> Game::solve_all(const std::vector<Sum>& games, const Options& options) const {
  const rules::Rules& rules = definition_->rules;
  std::vector<solve::Query> queries;
  for (const Sum& sum : games) {
    Parts parts;
    for (const Coordinates& part : sum) parts.emplace_back(part.begin(), part.end());
    queries.push_back(solve::make_query(rules, {}, std::move(parts), options.player));
  }
  const search::Needs needs{true, options.all_moves, options.turns, options.grundy};
  Budget budget(options.limits);
  solve::Solver solver(rules, options.engine, 1);
  std::vector<Answer> answers;
  for (const solve::Reply& reply :
       solve::answer(solver, queries, needs, budget, inner_arguments(arguments_))) {
    answers.push_back(outer_answer(reply, rules, options.player));
    if (!reply.is_complete(needs)) answers.back().shortfall = reply.method->shortfall;
  }
  return answers;
}

}  // namespace whowins
