// Tested in tests/api/.
#include <algorithm>

#include "api/inside.hpp"
#include "core/error.hpp"
#include "rules/print.hpp"
#include "solve/explain.hpp"
#include "solve/words.hpp"

namespace whowins {

rules::Arguments inner(const Game::Parameters& values) {
  rules::Arguments arguments;
  for (const auto& [name, items] : values) arguments[name] = inner(items);
  return arguments;
}

solve::Query inner(const Query& query, const rules::Rules& rules) {
  Parts parts;
  for (const Coordinates& part : query.position) parts.push_back(inner(part));
  solve::Query made =
      solve::make_query(rules, inner(query.parameters), std::move(parts), query.player);
  made.line = query.line;
  return made;
}

Coordinates outer(const std::vector<Integer>& values) {
  Coordinates numbers(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i].copy_to(numbers[i]);
  return numbers;
}

Game::Parameters outer(const rules::Arguments& values) {
  Game::Parameters parameters;
  for (const auto& [name, items] : values) parameters[name] = outer(items);
  return parameters;
}

void copy_to(Sum& sum, const Parts& parts, const rules::Rules& rules) {
  sum.resize(parts.size());
  for (std::size_t part = 0; part < parts.size(); ++part) {
    sum[part].resize(parts[part].size() - (rules.has_player ? 1 : 0));
    for (std::size_t i = 0; i < sum[part].size(); ++i) parts[part][i].copy_to(sum[part][i]);
  }
}

Sum outer(const Parts& parts, const rules::Rules& rules) {
  Sum sum;
  copy_to(sum, parts, rules);
  return sum;
}

std::string to_text(const Sum& position) {
  std::string text;
  for (const Coordinates& part : position) {
    text += text.empty() ? "(" : " + (";
    for (const mpz_class& value : part) {
      if (&value != part.data()) text += ", ";
      text += Integer(value).to_string();
    }
    text += ')';
  }
  return text;
}

Query Query::parse(const Game& game, const std::vector<std::string>& words, bool is_sum,
                   const Limits& limits) {
  const rules::Rules& rules = Inside::rules_of(game);
  Call call(limits, rules);
  const solve::Query query = solve::parse_query(rules, words, is_sum, inner(game.values()), call);
  return {outer(query.game, rules), query.player, outer(query.arguments)};
}

Batch::Batch(const Game& game, const std::vector<Query>& queries) {
  solve::Batch batch;
  batch.queries.reserve(queries.size());
  for (const Query& query : queries) batch.queries.push_back(inner(query, Inside::rules_of(game)));
  data_ = std::make_shared<const Data>(Data{game, "batch", std::move(batch)});
}

Batch Batch::parse(const Game& game, std::string_view text, const std::string& source,
                   const std::vector<std::string>& words, bool is_sum, const Limits& limits) {
  const rules::Rules& rules = Inside::rules_of(game);
  Call call(limits, rules);
  return Batch(std::make_shared<const Data>(
      Data{game, source, solve::parse_batch(rules, text, source, words, is_sum, call)}));
}

std::size_t Batch::size() const { return data_->batch.queries.size(); }
const std::vector<std::string>& Batch::notes() const { return data_->batch.notes; }

Query Batch::operator[](std::size_t index) const {
  if (index >= size()) throw bad_input("a batch of {} has no query {}", size(), index);
  const solve::Query& query = data_->batch.queries[index];
  return {outer(query.game, Inside::rules_of(data_->game)), query.player,
          outer(solve::arguments_of(query, data_->batch.arguments)), query.line};
}

Ranges Ranges::parse(const Game& game, const std::vector<std::string>& words,
                     const Limits& limits) {
  const rules::Rules& rules = Inside::rules_of(game);
  Call call(limits, rules);
  Data data{game, solve::parse_ranges(rules, words, inner(game.values()), call)};
  for (const solve::Axis& axis : data.ranges.axes) {
    data.axes.push_back({axis.name, axis.first.to_mpz(), axis.last.to_mpz()});
  }
  return Ranges(std::make_shared<const Data>(std::move(data)));
}

const std::vector<Ranges::Axis>& Ranges::axes() const { return data_->axes; }
mpz_class Ranges::size() const { return data_->ranges.cell_count().to_mpz(); }

std::vector<mpz_class> Ranges::at(std::int64_t cell) const {
  const std::vector<solve::Axis>& axes = data_->ranges.axes;
  std::vector<mpz_class> values(axes.size());
  Integer rest = cell;
  for (std::size_t i = axes.size(); i-- > 0; rest = rest / axes[i].size()) {
    (axes[i].first + rest % axes[i].size()).copy_to(values[i]);
  }
  if (rest != 0) throw bad_input("these ranges have no cell {}", cell);
  return values;
}

std::string Ranges::title() const {
  const rules::Rules& rules = Inside::rules_of(data_->game);
  const solve::Ranges& ranges = data_->ranges;
  constexpr int most_items = 30;
  std::string title = rules.name;
  const auto add = [&](const std::string& name, const Datum& value, rules::Type type) {
    std::string text =
        type == rules::Type{} ? shortened(value.number()) : rules::to_text(value, type, most_items);
    if (type == rules::Type{1})
      std::erase_if(text, [](char sign) { return sign == ' ' || sign == '[' || sign == ']'; });
    title += " " + name + "=" + text;
  };
  for (const auto& [name, values] : ranges.fixed) {
    const rules::Type type = solve::find_declaration(rules.parameters, name)->type();
    add(name, unpack_argument(values, type.depth), type);
  }
  const std::vector<Datum> least = rules::unpack(ranges.window.lowest, rules);
  for (std::size_t i = 0; i < rules.coordinates.size(); ++i) {
    const rules::Declaration& coordinate = rules.coordinates[i];
    const auto is_it = [&](const solve::Axis& axis) { return axis.name == coordinate.name; };
    const auto is_in_it = [&](const solve::Axis& axis) {
      return axis.name.starts_with(coordinate.name + "[");
    };
    if (std::ranges::any_of(ranges.axes, is_it)) continue;
    if (std::ranges::none_of(ranges.axes, is_in_it)) {
      add(coordinate.name, least[i], coordinate.type());
      continue;
    }
    for (std::size_t item = 0; item < std::min<std::size_t>(least[i].size(), most_items); ++item) {
      const std::string name = fmt::format("{}[{}]", coordinate.name, item);
      if (std::ranges::count(ranges.axes, name, &solve::Axis::name) > 0) continue;
      add(name, least[i][item], coordinate.type().item());
    }
  }
  return title;
}

std::vector<std::string> Ranges::warnings(const Limits& limits) const {
  const solve::Ranges& ranges = data_->ranges;
  return solve::warnings_for(Inside::rules_of(data_->game),
                             ranges.parameter_set(ranges.parameter_set_count() - 1),
                             Budget(limits));
}

}  // namespace whowins
