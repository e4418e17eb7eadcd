// A loop stops at a condition that cannot come true again, and a loop over the input that tests
// for equality looks its rows up.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "emit/names.hpp"
#include "emit/trend.hpp"
#include "emit/writer.hpp"

namespace whowins::emit {
namespace {

constexpr double for_a_round = 0.5;  // In nanoseconds.

std::string block(const std::string& head, const std::string& body) {
  const bool is_one_line = body.find('\n') + 1 == body.size() && !body.starts_with("if") &&
                           head.starts_with("if") && head.size() + body.size() < 80;
  return is_one_line ? head + " " + body : head + " {\n" + body + "}\n";
}

/// The share of the times that a condition is taken to hold.
double likelihood(const Expr& condition, Facts& facts) {
  if (facts.refutes(condition)) return 0;
  const bool tests_a_bit =
      any_node(condition, [](const rules::Node& node) { return node.op == Op::bit_and; });
  return !facts.proves(condition) && (tests_a_bit || condition->op == Op::equal) ? 0.5 : 1;
}

bool is_promised_distinct(const Expr& list, const Model& model) {
  return std::ranges::any_of(model.problem.promises, [&](const rules::Promise& promise) {
    return std::ranges::any_of(chain_of(Op::logical_and, promise.condition), [&](const Expr& part) {
      return Op::permutation <= part->op && part->op <= Op::increasing &&
             same_tree(part->operands[0], list);
    });
  });
}

/// What is promised of the lengths of a list's rows together, as in `sum(len(r) for r in G) <= 9`.
std::optional<double> promised_weight(const Expr& list, const Model& model, Facts& facts) {
  for (const rules::Promise& promise : model.problem.promises) {
    for (const Expr& part : chain_of(Op::logical_and, promise.condition)) {
      if (part->op != Op::less_equal && part->op != Op::less && part->op != Op::equal) continue;
      const Expr& sum = part->operands[0];
      if (sum->op == Op::sum_over && sum->operands[0]->op == Op::length &&
          mentions(sum->clauses[0].expr, list->slot)) {
        return facts.range(part->operands[1]).high.to_double();
      }
    }
  }
  return std::nullopt;
}

/// The sides of `f(row) == key or g(row) == key`, where only `f` and `g` use the `own` names.
struct Lookup {
  std::vector<Expr> of_row{};
  Expr key{};
};

std::optional<Lookup> lookup_in(const Expr& condition, const std::set<Slot>& own,
                                FunctionRef<bool(const Expr&)> is_of_row) {
  Lookup lookup;
  for (const Expr& test : chain_of(Op::logical_or, condition)) {
    if (test->op != Op::equal) return std::nullopt;
    std::vector<Expr> sides =
        (test->operands[0]->op == Op::order ? test->operands[0] : test)->operands;
    if (!is_of_row(sides[0]) || !mentions_any(sides[0], own)) std::swap(sides[0], sides[1]);
    if (!is_of_row(sides[0]) || mentions_any(sides[1], own)) return std::nullopt;
    if (lookup.key && !same_tree(lookup.key, sides[1])) return std::nullopt;
    lookup.of_row.push_back(sides[0]);
    lookup.key = sides[1];
  }
  return lookup.of_row.size() <= 2 ? std::optional(lookup) : std::nullopt;
}

}  // namespace

double Writer::rounds_of(const Expr& source) {
  Facts& facts = scope.facts;
  const double most = facts.shape(source).lengths[0].high.to_double();
  const std::vector<Expr>& operands = source->operands;
  if (source->op == Op::range && operands[2]->op == Op::item &&
      is_promised_distinct(operands[2]->operands[0], model_)) {
    // The harmonic series.
    const double steps = std::max(1.0, rounds_of(operands[2]->operands[0]));
    return 1 + most * (1 + std::log(steps)) / steps;
  }
  if (source->op == Op::divisors) return std::min(most, 10 * std::log2(2 + most));
  if (source->op == Op::item && is_name(operands[0])) {
    if (const auto weight = promised_weight(operands[0], model_, facts)) {
      return std::min(most, 1 + *weight / std::max(1.0, rounds_of(operands[0])));
    }
  }
  return most;
}

std::string Writer::clauses(std::span<const Clause> list, FunctionRef<std::string()> body) {
  std::string text = unbraced(list, body);
  // The next statement may have a `let` of the same name.
  return !list.empty() && list[0].kind == Clause::Kind::binding ? "{\n" + text + "}\n" : text;
}

std::string Writer::unbraced(std::span<const Clause> list, FunctionRef<std::string()> body) {
  if (list.empty()) return body();
  const Scope outer = scope;
  const Clause& clause = list[0];
  std::string text;
  if (is_loop(clause)) {
    text = loop(list, body);
  } else if (clause.kind == Clause::Kind::binding) {
    const std::string given = value(clause.expr);
    const std::string own = open(clause.slot);
    scope.facts.enter(clause);
    text = unbraced(list.subspan(1), body);
    if (text.find(own) != std::string::npos) {
      text = fmt::format("{} = {};\n{}", declaration(name_of(clause), text), given, text);
    }
  } else {
    std::vector<std::string> tests;
    const bool is_alone = list.size() == 1 || list[1].kind != Clause::Kind::condition;
    for (; !list.empty() && list[0].kind == Clause::Kind::condition; list = list.subspan(1)) {
      const Code next = test(list[0].expr);
      tests.push_back(is_alone ? next.text : within(next, Level::either));
      scope.runs *= likelihood(list[0].expr, scope.facts);
      scope.facts.enter(list[0]);
    }
    text = block(fmt::format("if ({})", fmt::join(tests, " && ")), unbraced(list, body));
  }
  scope = outer;
  return text;
}

std::string Writer::loop(std::span<const Clause> list, FunctionRef<std::string()> body) {
  if (auto joined = joined_loop(list, body)) return std::move(*joined);
  const Clause& clause = list[0];
  const Expr& source = clause.expr;
  if (source->op == Op::range || source->op == Op::primes) return counting_loop(list, body);
  const std::string items = source->operands.empty() ? value(source) : tuple_or_list(source).text;
  scope.runs *= rounds_of(source);
  scope.repeats = true;
  spend(for_a_round);
  open(clause.slot);
  scope.facts.enter(clause);
  const std::string inside = unbraced(list.subspan(1), body);
  return block(fmt::format("for ({} : {})", declaration(name_of(clause), inside), items), inside);
}

std::string Writer::counting_loop(std::span<const Clause> list, FunctionRef<std::string()> body) {
  const Clause& clause = list[0];
  const std::vector<Expr>& ends = clause.expr->operands;
  const bool is_primes = clause.expr->op == Op::primes;
  const Expr step = is_primes ? rules::number(1) : ends[2];
  const std::string first = value(ends[0]);
  std::string last = within(code(ends[1]), Level::bits);
  std::string stride = at_least(step, 1).text;
  const Range span{scope.facts.range(ends[0]).low, scope.facts.range(ends[1]).high};
  const Integer latest_first = scope.facts.range(ends[0]).high;
  hold({span.low, span.high + scope.facts.range(step).high});
  double rounds = rounds_of(clause.expr);
  const double before = rounds;
  const std::string own = open(clause.slot);
  scope.facts.enter(clause);
  scope.repeats = true;

  // Ends that take work are worked out once.
  std::string setup;
  const auto keep = [&](std::string& text, const Expr& expr, const std::string& name) {
    if (!any_node(expr, [](const rules::Node& node) {
          return node.op != Op::number && node.op != Op::variable && node.op != Op::add &&
                 node.op != Op::subtract;
        })) {
      return;
    }
    setup += fmt::format(", {} = {}", name, text);
    text = name;
  };
  keep(last, ends[1], "loop_end");
  keep(stride, step, "loop_step");

  std::vector<Clause> rest(list.begin() + 1, list.end());
  std::vector<Expr> stops;
  for (auto next = rest.begin(); next != rest.end() && !is_loop(*next);) {
    const Expr test = substitute(next->expr, lets_of({rest.begin(), next}));
    const auto is_open = [&](Slot slot) { return scope.names.contains(slot); };
    const bool stops_it = next->kind == Clause::Kind::condition &&
                          std::ranges::all_of(free_names(test), is_open) &&
                          stays_false(test, clause.slot, scope.facts);
    if (!stops_it) {
      ++next;
      continue;
    }
    // The first value at which it surely fails, by bisection, bounds the loop.
    const Expr self = name_of(clause);
    Range search{std::max(span.low, latest_first), span.high};
    while (search.low < search.high && (stops.empty() || rounds > 32)) {
      const Integer middle =
          search.low + std::min((search.high - search.low) / 2, 3 * abs(search.low) + 8);
      const bool fails = scope.facts.given(at_most(rules::number(middle), self)).refutes(test);
      fails ? search.high = middle : search.low = middle + 1;
    }
    const Scope unbounded = scope;
    const Integer reach = search.high + scope.facts.range(step).high;
    if (!is_primes) scope.facts.assume(at_most(self, rules::number(reach)));
    if (can_fail(test) && !(next == rest.begin() && stops.empty())) {
      scope = unbounded;
      ++next;
      continue;
    }
    rounds = std::min(
        rounds, 1 + before * Range{span.low, search.high}.size() / std::max(1.0, span.size()));
    stops.push_back(test);
    next = rest.erase(next);
  }
  scope.runs *= rounds;
  spend(for_a_round + (!is_primes            ? 0
                       : span.high < 1 << 24 ? 15
                                             : 3 * std::sqrt(span.high.to_double())));
  std::string goes_on = fmt::format("{} <= {}", own, last);
  for (const Expr& stop : stops) {
    goes_on += " && " + condition(stop);
    scope.facts.assume(stop);
  }
  const std::string inside = unbraced(rest, body);
  if (!is_primes) {
    return block(fmt::format("for (Int {} = {}{}; {}; {})", own, first, setup, goes_on,
                             stride == "1" ? "++" + own : own + " += " + stride),
                 inside);
  }
  return block(fmt::format("for (Int {0} = {1}{2}; ({0} = next_prime({0}, {3}), {4}); ++{0})", own,
                           first, setup, last, goes_on),
               inside);
}

std::optional<std::string> Writer::joined_loop(std::span<const Clause> list,
                                               FunctionRef<std::string()> body) {
  constexpr double short_list = 8;
  if (!scope.repeats || !model_.is_fixed(list[0].expr) || rounds_of(list[0].expr) <= short_list) {
    return std::nullopt;
  }
  // The clauses before the lookup that need no more than the input make the rows.
  std::set<Slot> own;
  const auto is_of_row = [&](const Expr& expr) {
    const auto is_known = [&](Slot slot) { return own.contains(slot) || model_.is_input(slot); };
    return std::ranges::all_of(free_names(expr), is_known) &&
           !any_node(expr, [](const rules::Node& node) { return is_result(node.op); });
  };
  std::vector<Clause> makers;
  std::vector<Clause> rest;
  std::optional<Lookup> lookup;
  for (const Clause& clause : list) {
    if (!lookup && is_of_row(clause.expr)) {
      makers.push_back(clause);
      if (clause.kind != Clause::Kind::condition) own.insert(clause.slot);
      continue;
    }
    if (!lookup) {
      if (clause.kind != Clause::Kind::condition) return std::nullopt;
      lookup = lookup_in(clause.expr, own, is_of_row);
      if (lookup) continue;
    }
    rest.push_back(clause);
  }
  if (!lookup) return std::nullopt;
  const Expr keys =
      rules::make({.op = Op::list, .operands = lookup->of_row, .type = lookup->key->type.list()});
  const Expr all = rules::make(
      {.op = Op::comprehension, .operands = {keys}, .clauses = makers, .type = keys->type.list()});
  const Shape shape = scope.facts.shape(all);
  const double rows = shape.lengths[0].high.to_double();
  if (rows > max_list_items) return std::nullopt;
  Writer trial = *this;
  trial.scope.repeats = false;
  if (trial.can_fail(all) || can_fail(lookup->key)) return std::nullopt;

  const std::string key = value(lookup->key);
  const double choices = std::pow(shape.numbers.size(), shape.item().item().weight());
  spend(lookup->key->type.is_list() || choices > 4 * rows ? 100 : 5);
  // Each group is met once if the key names the position. One that is looked up may be met by all.
  const bool may_be_shared = any_node(lookup->key, [&](const rules::Node& node) {
    return (node.op == Op::item || node.op == Op::slice) && model_.is_fixed(node.operands[0]) &&
           !is_promised_distinct(node.operands[0], model_);
  });
  scope.runs *= static_cast<double>(lookup->of_row.size()) *
                (may_be_shared ? rows : std::max(1.0, rows / std::max(1.0, choices)));
  spend(for_a_round);
  const Scope outer = scope;
  for (const Clause& maker : makers) {
    if (maker.kind != Clause::Kind::condition) open(maker.slot);
    scope.facts.enter(maker);
  }
  const std::string inside = unbraced(rest, body);
  std::vector<Expr> kept;
  std::vector<std::string> types;
  std::string unpacking;
  for (const Clause& maker : makers) {
    if (maker.kind == Clause::Kind::condition || inside.find(name(maker.slot)) == std::string::npos)
      continue;
    unpacking += fmt::format("{} = std::get<{}>(match);\n", declaration(name_of(maker), inside),
                             kept.size());
    types.push_back(type_of(kept.emplace_back(name_of(maker))));
  }
  scope = outer;
  const std::string type = fmt::format("Groups<{}, std::tuple<{}>>",
                                       cpp_type(lookup->key->type.depth), fmt::join(types, ", "));
  const Expr& source = list[0].expr;
  const std::string stem = is_name(source) ? model_.rules.variable_names[source->slot] : "rows";
  const Code groups = derive(all, stem + "_by_key", type, [&] {
    const std::string filling = clauses(makers, [&] {
      spend(30);
      const auto add = [&](const Expr& of_row) {
        const std::string first = value(of_row);
        return fmt::format("entries.push_back({{{}, {{{}}}}});\n", first, values(kept));
      };
      if (lookup->of_row.size() == 1) return add(lookup->of_row[0]);
      const std::string first = add(lookup->of_row[0]);
      return first + fmt::format("if (entries.back().first != {}) ", operand(lookup->of_row[1])) +
             add(lookup->of_row[1]);
    });
    return fmt::format("[] {{\n{0}::Entries entries;\n{1}return {0}(entries);\n}}()", type,
                       filling);
  });
  return block(fmt::format("for ({}const auto& match : {}.of({}))",
                           kept.empty() ? "[[maybe_unused]] " : "", groups.text, key),
               unpacking + inside);
}

}  // namespace whowins::emit
