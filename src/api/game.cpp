// Tested in tests/api/.
#include <algorithm>
#include <utility>

#include "api/inside.hpp"
#include "core/error.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "infer/box.hpp"
#include "rules/catalogue.hpp"
#include "rules/parser.hpp"
#include "rules/print.hpp"
#include "solve/explain.hpp"
#include "solve/start.hpp"
#include "solve/words.hpp"

namespace whowins {
namespace {

const rules::Declaration& parameter_named(const rules::Rules& rules, const std::string& name) {
  if (const auto* parameter = solve::find_declaration(rules.parameters, name)) return *parameter;
  throw bad_input("{} has no parameter {}", rules.name, quote(name));
}

std::vector<Game::Declaration> in_words(std::span<const rules::Declaration> names,
                                        const rules::Rules& rules) {
  const auto text = [&](const rules::Expr& expr) {
    return expr ? rules::to_text(expr, rules) : "";
  };
  std::vector<Game::Declaration> all;
  for (const rules::Declaration& one : names) {
    all.push_back({one.name, text(one.lowest), text(one.highest), text(one.default_value),
                   one.is_list(), one.depth(), one.is_text, one.is_needed});
    for (const rules::Interval& length : one.lengths) {
      all.back().lengths.push_back({text(length.lowest), text(length.highest)});
    }
    all.back().alphabet = one.alphabet;
  }
  return all;
}

}  // namespace

void add_json(std::string& text, const Datum& value, rules::Type type) {
  if (type.is_text && type.depth <= 1) {
    text += json_string(value.text());
  } else if (!type.is_list()) {
    text += '"' + value.number().to_string() + '"';
  } else {
    text += '[';
    for (std::size_t i = 0; i < value.size(); ++i) {
      if (i > 0) text += ", ";
      add_json(text, value[i], type.item());
    }
    text += ']';
  }
}

Game::Game(std::shared_ptr<const Definition> definition) : definition_(std::move(definition)) {}

std::vector<std::string> Game::catalogue() {
  std::vector<std::string> names;
  for (const rules::CatalogueEntry& entry : rules::catalogue()) names.emplace_back(entry.name);
  std::ranges::sort(names);
  return names;
}

std::string_view Game::catalogue_text(std::string_view name) {
  return rules::catalogue_entry(name).text;
}

Game Game::load(const std::string& game) { return load_within({}, game); }

Game Game::parse(std::string_view text, const std::string& name) {
  return parse_within({}, text, name);
}

Game Game::load_within(const Limits& limits, const std::string& game) {
  Budget budget(limits);
  return Game(std::make_shared<const Definition>(Definition{rules::load_rules(game, budget)}));
}

Game Game::parse_within(const Limits& limits, std::string_view text, const std::string& name) {
  Budget budget(limits);
  return Game(
      std::make_shared<const Definition>(Definition{rules::parse_rules(text, name, budget)}));
}

const std::string& Game::name() const { return definition_->rules.name; }
const std::string& Game::text() const {
  return definition_->rules.coordinates[0].place.source->text;
}
const std::array<std::string, 2>& Game::players() const { return definition_->rules.players; }
bool Game::depends_on_player() const { return definition_->rules.has_player; }
bool Game::has_splits() const { return definition_->rules.has_splits(); }
bool Game::has_scores() const { return definition_->rules.has_scores(); }
bool Game::has_start() const { return solve::has_own_start(definition_->rules); }
bool Game::is_problem() const { return definition_->rules.problem != nullptr; }
std::optional<std::string> Game::why_no_grundy() const {
  return definition_->rules.why_no_grundy();
}
std::optional<std::string> Game::why_no_sums() const { return definition_->rules.why_no_sums(); }

std::vector<Game::Declaration> Game::parameters() const {
  return in_words(definition_->rules.parameters, definition_->rules);
}

std::vector<Game::Declaration> Game::coordinates() const {
  const rules::Rules& rules = definition_->rules;
  return in_words(std::span(rules.coordinates).first(rules.named_coordinates()), rules);
}

std::vector<Game::Declaration> Game::symbolic_parameters(const Limits& limits) const {
  Call call(limits, definition_->rules);
  rules::Arguments arguments = inner(arguments_);
  const rules::Rules game = infer::with_given(definition_->rules, arguments, call);
  return in_words(game.parameters, game);
}

std::string Game::rules_as_read(const Limits& limits) const {
  const rules::Rules& unbound = definition_->rules;
  const bool is_whole = std::ranges::all_of(unbound.parameters, [&](const auto& parameter) {
    return parameter.default_value || !parameter.is_needed || arguments_.contains(parameter.name);
  });
  Call call(limits, unbound);
  return rules::to_text(
      (is_whole ? rules::bind : rules::bind_some)(unbound, inner(arguments_), call));
}

std::string Game::to_text(const Sum& position) const {
  const rules::Rules& rules = definition_->rules;
  return position.empty() ? std::string(no_parts)
                          : rules::to_text(inner(Query{position}, rules).game, rules);
}

std::string Game::to_json(const Sum& position) const {
  const rules::Rules& rules = definition_->rules;
  std::string text = "[";
  for (const Position& part : position.empty() ? Parts() : inner(Query{position}, rules).game) {
    text += text.size() == 1 ? "[" : ", [";
    const std::vector<Datum> values = rules::unpack(part, rules);
    for (std::size_t i = 0; i < rules.named_coordinates(); ++i) {
      if (i > 0) text += ", ";
      add_json(text, values[i], rules.coordinates[i].type());
    }
    text += ']';
  }
  return text + ']';
}

std::vector<std::string> Game::warnings() const { return warnings_within({}); }

std::vector<std::string> Game::warnings_within(const Limits& limits) const {
  return solve::warnings_for(definition_->rules, inner(arguments_), Budget(limits));
}

Game& Game::set(const std::string& name, const mpz_class& value) {
  if (parameter_named(definition_->rules, name).is_list())
    throw bad_input("{} is a list: call set_list", name);
  arguments_[name] = {value};
  return *this;
}

Game& Game::set_list(const std::string& name, const std::vector<mpz_class>& values) {
  if (!parameter_named(definition_->rules, name).is_list())
    throw bad_input("{} is one number: call set", name);
  arguments_[name] = values;
  return *this;
}

Game& Game::set_all(const Parameters& values) {
  for (const auto& [name, items] : values) {
    if (!parameter_named(definition_->rules, name).is_list() && items.size() != 1) {
      throw bad_input("{} is one number, not a list", name);
    }
  }
  for (const auto& [name, items] : values) arguments_[name] = items;
  return *this;
}

Game::Parameters Game::read_parameters(const std::vector<std::string>& words,
                                       const Limits& limits) const {
  Call call(limits, definition_->rules);
  return outer(solve::parse_arguments(definition_->rules, words, call));
}

Answer Game::solve(const Coordinates& position, const Options& options) const {
  return solve_sum({position}, options);
}

Answer Game::solve_sum(const Sum& parts, const Options& options) const {
  return solve_all({parts}, options).front();
}

std::vector<Answer> Game::solve_all(const std::vector<Sum>& games, const Options& options) const {
  std::vector<Query> queries;
  queries.reserve(games.size());
  for (const Sum& sum : games) queries.push_back({sum, options.player});
  std::vector<Answer> answers;
  Solver(*this, {options.engine, 1, options.limits})
      .solve_each(Batch(*this, queries), {true, options.turns, options.grundy, options.all_moves},
                  [&](const Query&, const Answer& answer) { answers.push_back(answer); });
  return answers;
}

}  // namespace whowins
