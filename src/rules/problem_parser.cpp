#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/text.hpp"
#include "rules/reading.hpp"
#include "rules/simplify.hpp"

namespace whowins::rules {
namespace {

using Role = Field::Role;

class ProblemParser {
 public:
  explicit ProblemParser(Reading& in) : in_(in), tokens_(in.tokens), rules_(in.rules) {}

  void statement(FunctionRef<void()> read_let) {
    const Place place = tokens_.place();
    in_.typer.begin(Typer::Statement::game);
    if (tokens_.take("let")) return read_let();
    if (tokens_.take("input")) return input(place);
    if (tokens_.take("cases")) return cases(place);
    if (tokens_.take("method")) return method(place);
    if (tokens_.take("start")) return start(place);
    if (tokens_.take("output")) return output(place);
    if (!tokens_.take("require")) {
      const std::string advice = suggest(
          tokens_.peek().spelling, {"input", "cases", "method", "require", "start", "output"});
      throw place.error(fmt::format("{} cannot stand here{}", quote(tokens_.peek().spelling),
                                    advice.empty()
                                        ? "; after the rules of the game come only input, cases, "
                                          "method, require, start, output and let"
                                        : advice));
    }
    in_.typer.begin(Typer::Statement::require);
    problem_.promises.push_back({place, in_.number()});
    any_node(problem_.promises.back().condition, [&](const Node& node) {
      if (node.op == Op::total) check_term(node.operands[0]);
      return false;
    });
  }

  void finish() {
    mark_needed_parameters();
    if (!format_place_) {
      if (rules_.start) require_known(rules_.start->expressions());
      if (problem_.promises.empty() && problem_.outputs.empty()) return;
      throw(problem_.outputs.empty() ? problem_.promises[0].place : problem_.outputs[0].place)
          .error("say what is read, with 'input', 'cases' or 'method'");
    }
    for (const Declaration& parameter : rules_.parameters) {
      if (read_.contains(parameter.slot) || parameter.default_value) continue;
      throw parameter.place.error(
          fmt::format("{} is never read and has no default; a list that brings its own length is "
                      "declared as in A[1..100]",
                      quote(parameter.name)));
    }
    if (problem_.outputs.empty()) add_default_output();
    if (problem_.method) check_returned_value();
    std::vector<Expr> used = rules_.start ? rules_.start->expressions() : std::vector<Expr>{};
    for (const Promise& promise : problem_.promises) used.push_back(promise.condition);
    for (const Output& output : problem_.outputs) {
      used.insert(used.end(), output.values.begin(), output.values.end());
      for (const Clause& clause : output.clauses) used.push_back(clause.expr);
    }
    require_known(used);
    if (!rules_.start) start_from_input(used);
    rules_.problem = std::make_shared<const Problem>(std::move(problem_));
  }

 private:
  /// The term of a `total` must have one value in each case.
  void check_term(const Expr& term) const {
    std::set<Slot> known = read_;
    for (const Declaration& parameter : rules_.parameters) known.insert(parameter.slot);
    for (const Declaration& coordinate : rules_.coordinates) known.insert(coordinate.slot);
    if (has_names_beside(term, known)) {
      throw term->place.error("a total may use only the names of a case, and no other total");
    }
  }

  void begin_format(const Place& place, bool may_follow_input) {
    if (format_place_ && (!may_follow_input || problem_.method || !problem_.each_case.empty())) {
      throw place.error(
          "a problem has one 'input' and then one 'cases', or either of them, or one 'method'");
    }
    format_place_ = place;
  }

  void input(const Place& place) {
    begin_format(place, false);
    fields(problem_.header);
  }

  void cases(const Place& place) {
    begin_format(place, true);
    if (!tokens_.at(":")) count_of_cases();
    tokens_.expect(":", "before the names of a case, as in: cases T in 1..100: N, A");
    fields(problem_.each_case);
  }

  void count_of_cases() {
    const Token& word = tokens_.peek();
    const std::string name(word.spelling);
    if (!in_.scope.has(name)) {
      Declaration count{.name = name, .place = tokens_.place()};
      in_.parser.name("the name of the count, or ':'");
      read_limits(in_, count);
      count.slot = in_.scope.declare(name, Scope::Kind::variable, count.place);
      in_.scope.use(name);
      add(problem_.header, {Role::count, std::move(count)});
    } else if (read_.contains(in_.scope.use(name)->slot)) {
      tokens_.advance();
    } else {
      add(problem_.header, field());
    }
    const auto is_it = [&](const Field& read) { return read.declared.name == name; };
    const Declaration& count = std::ranges::find_if(problem_.header, is_it)->declared;
    if (count.type() != Type{}) throw tokens_.place_of(word).error("the count is one number");
    problem_.case_count = count.slot;
  }

  void method(const Place& place) {
    begin_format(place, false);
    constexpr std::array types{"bool", "int", "long", "string"};
    const auto type =
        std::ranges::find_if(types, [&](const char* name) { return tokens_.take(name); });
    if (type == types.end()) tokens_.fail_expecting("bool, int, long or string");
    if (std::string_view(*type) == "long") tokens_.take("long");
    Method& method = problem_.method.emplace();
    method.returns = static_cast<Method::Returns>(type - types.begin());
    method.class_name = in_.parser.name("a class's name, as in Solution.best(A)").spelling;
    tokens_.expect(".", "and the method's name, as in Solution.best(A)");
    method.name = in_.parser.name("the method's name").spelling;
    tokens_.expect("(", "and the method's arguments");
    fields(problem_.header);
    tokens_.expect(")", "after the arguments");
  }

  void fields(std::vector<Field>& list) {
    do {
      add(list, field());
    } while (tokens_.take(","));
  }

  Field field() {
    const Token& word = in_.parser.name("a parameter, a coordinate or _");
    const std::string name(word.spelling);
    const Place place = tokens_.place_of(word);
    const Scope::Name* found = in_.scope.use(name);
    if (found == nullptr && name == "_") return {Role::skipped, {.name = name, .place = place}};
    for (const Role role : {Role::parameter, Role::coordinate}) {
      const auto& names = role == Role::parameter ? rules_.parameters : rules_.coordinates;
      const auto declared = std::ranges::find(names, name, &Declaration::name);
      if (found == nullptr || declared == names.end()) continue;
      if (read_.contains(declared->slot)) throw place.error(quote(name) + " is read already");
      if (!tokens_.at("[") && !tokens_.at("in")) return {role, *declared};
      if (role == Role::parameter) throw place.error("a param has its limits where it is declared");
      return {role, with_own_limits(*declared, place)};
    }
    const std::string advice = suggest(name, in_.scope.visible_names());
    throw place.error(fmt::format("{} is no parameter or coordinate{}", quote(name),
                                  advice.empty() ? "; declare it with 'param'" : advice));
  }

  Declaration with_own_limits(const Declaration& coordinate, const Place& place) {
    Declaration own{.name = coordinate.name, .slot = coordinate.slot, .place = place};
    if (!read_limits(in_, own)) {
      const std::vector<Interval> lengths = std::move(own.lengths);
      own = coordinate;
      own.lengths = lengths;
    }
    if (!own.is_list()) own.lengths = coordinate.lengths;
    if (own.depth() != coordinate.depth()) {
      throw place.error(fmt::format("{} is {}", quote(own.name), type_in_words(coordinate.type())));
    }
    own.is_text |= coordinate.is_text;
    return own;
  }

  void add(std::vector<Field>& list, Field field) {
    const Declaration& declared = field.declared;
    if (field.role == Role::skipped) return list.push_back(std::move(field));
    const std::set<Slot> known = known_names();
    const auto is_known = [&](const Expr& expr) { return !has_names_beside(expr, known); };
    field.has_known_limits = std::ranges::all_of(declared.limits(), is_known);
    for (const Interval& length : declared.lengths) {
      const bool is_word = declared.is_text && &length == &declared.lengths.back();
      field.has_length_first.push_back(!problem_.method && !is_word &&
                                       !(length.is_exact() && is_known(length.lowest)));
    }
    read_.insert(declared.slot);
    list.push_back(std::move(field));
  }

  /// Those read so far, and the parameters that keep a default which needs no other.
  [[nodiscard]] std::set<Slot> known_names() const {
    std::set<Slot> known = read_;
    for (const Declaration& parameter : rules_.parameters) {
      if (parameter.default_value && !has_names_beside(parameter.default_value, known) &&
          !is_read_later(parameter.name)) {
        known.insert(parameter.slot);
      }
    }
    return known;
  }

  [[nodiscard]] bool is_read_later(const std::string& name) const {
    int open = 0;
    bool is_format = true;
    for (std::size_t ahead = 0; !tokens_.finished(ahead); ++ahead) {
      const Token& token = tokens_.peek(ahead);
      if (token.kind == Token::Kind::end_of_statement) is_format = tokens_.at("cases", ahead + 1);
      open += tokens_.at("[", ahead) - tokens_.at("]", ahead);
      const bool starts_field = tokens_.at(",", ahead) || tokens_.at(":", ahead);
      if (is_format && open == 0 && starts_field && tokens_.peek(ahead + 1).spelling == name) {
        return true;
      }
    }
    return false;
  }

  void require_known(const std::vector<Expr>& expressions) const {
    for (const Expr& expr : expressions) {
      if (in_.scope.player() && mentions(expr, *in_.scope.player())) {
        throw expr->place.error("nobody is to move here; write 'wins(..., player = 2)'");
      }
      for (const Declaration& name : rules_.coordinates) {
        if (read_.contains(name.slot) || !mentions(expr, name.slot)) continue;
        throw expr->place.error(fmt::format(
            "{} is a coordinate that is not read, so it has no value here", quote(name.name)));
      }
    }
  }

  void start(const Place& place) {
    if (rules_.start) throw place.error("there is one start; join several parts with '+'");
    rules_.start = read_move(in_, place, MoveWord::start);
    const auto is_loop = [](const Clause& clause) { return clause.kind == Clause::Kind::loop; };
    const auto reason = rules_.why_no_sums();
    if (reason &&
        (rules_.start->is_split() || std::ranges::any_of(rules_.start->clauses, is_loop))) {
      throw place.error("the start cannot be a sum: " + *reason);
    }
  }

  void start_from_input(const std::vector<Expr>& used) {
    const auto asks_about_start = [](const Expr& expr) {
      return any_node(expr,
                      [](const Node& node) { return is_result(node.op) && node.operands.empty(); });
    };
    std::vector<Expr> part;
    for (std::size_t i = 0; i < rules_.named_coordinates(); ++i) {
      const Declaration& coordinate = rules_.coordinates[i];
      if (!read_.contains(coordinate.slot)) {
        if (std::ranges::none_of(used, asks_about_start)) return;
        throw format_place_->error(fmt::format(
            "{} is not read, so say where play begins, as in: start (N)", quote(coordinate.name)));
      }
      part.push_back(variable(coordinate.slot, *format_place_, coordinate.type()));
    }
    rules_.start = {*format_place_, {part}, {}};
  }

  void output(const Place& place) {
    join_let_lines(tokens_, in_.scope);
    in_.typer.begin(Typer::Statement::output);
    Output output{place, {}};
    output.clauses = in_.parser.with_clauses([&] { output.values = in_.parser.expressions(); });
    in_.typer.clauses(output.clauses);
    for (const Clause& clause : output.clauses) in_.parser.charge(clause.expr);
    for (Expr& value : output.values) value = in_.charged(in_.typer.any(value));
    problem_.outputs.push_back(std::move(output));
  }

  void add_default_output() {
    const auto returns = problem_.method ? problem_.method->returns : Method::Returns::text;
    const Op result = returns == Method::Returns::text      ? Op::winner
                      : returns == Method::Returns::boolean ? Op::wins
                                                            : Op::score;
    if (result == Op::score && !rules_.has_scores()) {
      throw format_place_->error("say which number the method returns, with 'output'");
    }
    in_.typer.begin(Typer::Statement::output);
    problem_.outputs.push_back({*format_place_, {in_.typer.any(make(result, {}, *format_place_))}});
  }

  void check_returned_value() const {
    const Output& output = problem_.outputs.back();
    const auto is_binding = [](const Clause& clause) {
      return clause.kind == Clause::Kind::binding;
    };
    if (problem_.outputs.size() > 1 || output.values.size() > 1 ||
        !std::ranges::all_of(output.clauses, is_binding)) {
      throw output.place.error("a method returns one value");
    }
    const Type type = output.values[0]->type;
    const bool is_text = problem_.method->returns == Method::Returns::text;
    if (is_text ? !type.is_text || type.depth > 1 : type.is_list()) {
      throw output.values[0]->place.error(fmt::format("this is {}, but the method returns {}",
                                                      type_in_words(type),
                                                      is_text ? "text" : "a number"));
    }
  }

  void mark_needed_parameters() {
    std::vector<Expr> used = rules_.expressions();
    for (auto parameter = rules_.parameters.rbegin(); parameter != rules_.parameters.rend();
         ++parameter) {
      const auto uses_it = [&](const Expr& expr) { return mentions(expr, parameter->slot); };
      parameter->is_needed = std::ranges::any_of(used, uses_it);
      if (!parameter->is_needed) continue;
      std::ranges::copy(parameter->limits(), std::back_inserter(used));
      if (parameter->default_value) used.push_back(parameter->default_value);
    }
  }

  Reading& in_;
  TokenCursor& tokens_;
  Rules& rules_;
  Problem problem_;
  std::optional<Place> format_place_;
  std::set<Slot> read_;
};

}  // namespace

bool at_problem_statement(const TokenCursor& tokens) {
  constexpr std::array words{"input", "cases", "method", "require", "start", "output"};
  return std::ranges::any_of(words, [&](const char* word) { return tokens.at(word); });
}

void read_problem(Reading& in, FunctionRef<void()> read_let) {
  ProblemParser parser(in);
  while (!in.tokens.finished()) {
    parser.statement(read_let);
    in.tokens.end_statement();
  }
  parser.finish();
}

}  // namespace whowins::rules
