#include "emit/window.hpp"

#include <fmt/format.h>

#include <utility>

#include "emit/linear.hpp"
#include "emit/trend.hpp"

namespace whowins::emit {
namespace {

/// The gain, with `sum(A[i..j])` as `sum(A[..j]) - sum(A[..i - 1])` where that is so.
LinearForm terms_of_gain(const Expr& gain, Facts& facts) {
  const LinearForm written(gain);
  LinearForm terms(written.constant());
  for (const auto& [part, factor] : written.terms()) {
    const Expr list = part->op == Op::sum_over ? whole_list_of(*part) : nullptr;
    const bool is_slice = list && list->op == Op::slice && list->operands.size() == 3;
    const Expr before = is_slice ? minus(list->operands[1], rules::number(1)) : nullptr;
    if (!is_slice || !facts.proves(at_most(before, list->operands[2])) ||
        !facts.proves(at_most(rules::number(0), list->operands[1]))) {
      terms = terms + LinearForm(part) * factor;
      continue;
    }
    for (const bool is_added : {true, false}) {
      rules::Node sum = *part;
      sum.clauses[0].expr = op_of(
          Op::slice, {list->operands[0], rules::number(0), is_added ? list->operands[2] : before},
          list->type);
      terms = terms + LinearForm(rules::make(std::move(sum))) * (is_added ? factor : -factor);
    }
  }
  return terms;
}

}  // namespace

std::optional<Window> window_of(const Task& task, const rules::MoveRule& written, const Axis& row,
                                const Grid& grid) {
  const Model& model = task.model;
  if (written.is_split() || std::ranges::count_if(written.clauses, is_loop) != 1)
    return std::nullopt;
  rules::MoveRule move = written;
  const rules::Substitution lets = lets_of(move.clauses);
  std::erase_if(move.clauses, [&](const Clause& clause) {
    return clause.kind == Clause::Kind::binding && lets.contains(clause.slot);
  });
  move.change_expressions([&](const Expr& expr) { return substitute(expr, lets); });
  const auto loop = std::ranges::find_if(move.clauses, is_loop);
  if (loop->expr->op != Op::range || !is_number(loop->expr->operands[2], 1)) return std::nullopt;
  const Slot place = model.rules.coordinates[row.coordinate].slot;
  const Expr along = scaled(row.is_rising ? 1 : -1, move.parts[0][row.coordinate]);
  const std::optional<Integer> factor = factor_of(along, loop->slot);
  if (!factor || abs(*factor) != 1) return std::nullopt;

  // The loop's name now stands for the target's place along the row.
  const Expr old = scaled(*factor, minus(name_of(*loop), without_term(along, loop->slot)));
  const auto renamed = [&](const Expr& expr) {
    return collected(substitute(expr, {{loop->slot, old}}));
  };
  std::array<Expr, 2> ends;
  for (const std::size_t i : {0U, 1U}) {
    ends[*factor > 0 ? i : 1 - i] =
        collected(substitute(along, {{loop->slot, loop->expr->operands[i]}}));
  }
  Window window{{move.clauses.begin(), loop}, *loop, {}, {}, nullptr, nullptr};
  for (auto clause = loop + 1; clause != move.clauses.end(); ++clause) {
    if (clause->kind == Clause::Kind::binding) return std::nullopt;
    const Expr test = renamed(clause->expr);
    (mentions(test, loop->slot) ? window.tests : window.guards).push_back(only_if(test));
  }
  for (const Expr& value : move.parts[0]) window.target.push_back(renamed(value));

  const Facts input = model.about_input(task.budget);
  Facts facts = model.at_position(input, model.closed);
  if (task.goal.kind == Goal::Kind::grundy) {
    for (std::size_t i = 0; i < window.target.size(); ++i) {
      if (i != row.coordinate && !is_name(window.target[i], model.rules.coordinates[i].slot))
        return std::nullopt;
    }
    window.first = std::exchange(
        ends[0], scaled(row.is_rising ? 1 : -1, grid.end(row.coordinate, !row.is_rising)));
    // The places before the window are read too, so they must be filled whenever it is.
    if (!facts.proves(
            op_of(Op::less, {ends[1], scaled(row.is_rising ? 1 : -1, rules::variable(place))})))
      return std::nullopt;
  }
  for (Expr& end : ends) {
    end = with_sums_inside(end);
    if (!goes_one_way(end, row.is_rising ? 1 : -1, place, facts)) return std::nullopt;
  }
  window.loop.expr = op_of(Op::range, {ends[0], ends[1], rules::number(1)});
  constexpr int few = 16;
  if (facts.shape(loop->expr).lengths[0].high < few) return std::nullopt;
  if (move.gain) {
    Facts inside = facts;
    for (const Clause& clause : move.clauses) inside.enter(clause);
    const LinearForm gain(renamed(terms_of_gain(move.gain, inside).to_expr()));
    LinearForm by_source = gain;
    for (const auto& [part, times] : gain.terms()) {
      if (mentions(part, loop->slot)) by_source = by_source.without(part);
    }
    window.gain_by_source = readable(by_source);
    window.gain_by_target = readable(gain - by_source);
  }
  std::vector<Expr> weighed = window.target;
  if (move.gain) weighed.push_back(window.gain_by_target);
  for (const Clause& test : window.tests) weighed.push_back(test.expr);
  const auto is_outside = [&](const Expr& expr) {
    const auto is_let = [&](const Clause& guard) {
      return guard.kind == Clause::Kind::binding && mentions(expr, guard.slot);
    };
    return mentions(expr, place) || std::ranges::any_of(window.guards, is_let);
  };
  if (std::ranges::any_of(weighed, is_outside) ||
      std::ranges::any_of(
          window.guards, [](const Clause& guard) { return guard.kind == Clause::Kind::binding; })) {
    return std::nullopt;
  }
  // A failure could not be laid at one cell.
  Writer writer(model, input);
  writer.stand_at_position(facts);
  writer.scope.facts = model.in_play(facts);
  window.write(task.goal, "", writer, [](const std::string& worth) { return worth; });
  return writer.failures == 0 && !can_fail_in_play(task) ? std::optional(window) : std::nullopt;
}

std::string Window::write(const Goal& goal, const std::string& queue, Writer& writer,
                          FunctionRef<std::string(const std::string&)> take) const {
  return writer.clauses(guards, [&] {
    constexpr double for_the_queue = 10;
    constexpr double for_the_tree = 80;
    writer.spend(first ? for_the_tree : for_the_queue);
    const std::string opening = first ? queue + ".first = " + writer.value(first) + ";\n" : "";
    const std::string from = writer.value(loop.expr->operands[0]);
    const std::string last = writer.operand(loop.expr->operands[1]);
    const std::string own = gain_by_source && !is_number(gain_by_source, 0)
                                ? writer.operand(gain_by_source) + " + "
                                : "";
    const std::string name = writer.open(loop.slot);
    writer.scope.facts.enter(loop);
    const Range range = writer.scope.facts.range(name_of(loop));
    writer.hold({range.low, range.high + 1});
    const std::string adding = writer.clauses(tests, [&] {
      if (gain_by_target)
        writer.hold({0, writer.scope.facts.range(gain_by_target).magnitude() +
                            writer.scope.facts.score().high});
      const std::string known = "known(" + writer.values(target) + ")";
      return fmt::format(
          "{}.add({}, {});\n", queue, name,
          first ? known
                : goal.by_moving(known, gain_by_target ? writer.operand(gain_by_target) : ""));
    });
    return fmt::format("for (Int {0} = {1}.slide({2}, {3}); {0} <= {3}; ++{0}) {{\n{4}}}\n", name,
                       queue, from, last, adding) +
           (first ? opening
                  : fmt::format("if ({}.has_any()) {{\n{}}}\n", queue,
                                take(own + queue + ".best()")));
  });
}

}  // namespace whowins::emit
