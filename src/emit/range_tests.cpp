#include "emit/range_tests.hpp"

#include "emit/rewrite.hpp"

namespace whowins::emit {
namespace {

using rules::MoveRule;

void add_range_tests(Model& model, MoveRule& move, Facts facts) {
  const auto add = [&](const Clause& clause) { facts.enter(move.clauses.emplace_back(clause)); };
  for (const Clause& clause : move.clauses) facts.enter(clause);
  for (std::size_t part = 0; part < move.parts.size(); ++part) {
    const Expr is_absent = op_of(
        Op::equal, {move.counts.empty() ? rules::number(1) : move.counts[part], rules::number(0)});
    const bool is_sure = facts.refutes(is_absent);
    rules::Substitution earlier;
    for (std::size_t i = 0; i < model.rules.named_coordinates(); ++i) {
      const Declaration& coordinate = model.rules.coordinates[i];
      Expr& target = move.parts[part][i];
      const auto is_fixed = [&](const Expr& limit) { return model.is_fixed(limit); };
      const bool stays = is_name(target, coordinate.slot);
      if (stays && std::ranges::all_of(coordinate.limits(), is_fixed)) continue;
      const auto is_known = [&](const Expr& test) { return is_implied(test, facts); };
      constexpr std::int64_t short_enough = 9;
      if (is_sure && !is_name(target) && (coordinate.is_list() || target->size > short_enough) &&
          !std::ranges::all_of(range_tests(model, coordinate, target, earlier), is_known)) {
        add({Clause::Kind::binding, model.new_name("next_" + coordinate.name), target});
        target = name_of(move.clauses.back());
      }
      for (const Expr& test : range_tests(model, coordinate, target, earlier)) {
        if (is_known(test)) continue;
        if (test->op != Op::less_equal) model.passed_ends.emplace(i, false);
        if (test->op != Op::greater_equal) model.passed_ends.emplace(i, true);
        add(only_if(is_sure ? test : op_of(Op::logical_or, {is_absent, test})));
      }
      earlier[coordinate.slot] = target;
    }
  }
}

}  // namespace

std::vector<Expr> range_tests(Model& model, const Declaration& coordinate, const Expr& value,
                              const rules::Substitution& earlier) {
  const auto at_level = [&](const auto& self, const Expr& own, int level) -> std::vector<Expr> {
    std::vector<Expr> tests;
    const auto bound = [&](const Expr& number, const rules::Interval& ends) {
      if (ends.lowest)
        tests.push_back(op_of(Op::greater_equal, {number, substitute(ends.lowest, earlier)}));
      if (ends.highest) tests.push_back(at_most(number, substitute(ends.highest, earlier)));
    };
    if (level == coordinate.depth()) {
      bound(own, {coordinate.lowest, coordinate.highest});
      const Expr letters = rules::constant(Datum::of_text(coordinate.alphabet), {1, true});
      if (!coordinate.alphabet.empty()) tests.push_back(op_of(Op::member, {own, letters}));
      return tests;
    }
    bound(length_of(own), coordinate.lengths[static_cast<std::size_t>(level)]);
    for (std::size_t i = 0; level + 1 == coordinate.depth() && i < coordinate.columns.size(); ++i) {
      bound(op_of(Op::item, {own, rules::number(static_cast<int>(i))}), coordinate.columns[i]);
    }
    // The parts of a join are tested apart, since each may be known to fit for its own reason.
    for (const Expr& part : chain_of(Op::join, own->op == Op::sorted ? own->operands[0] : own)) {
      const Clause loop{Clause::Kind::loop, model.new_name("each"), part};
      const bool is_one = part->op == Op::list && part->operands.size() == 1;
      Expr all;
      for (const Expr& test : self(self, is_one ? part->operands[0] : name_of(loop), level + 1))
        all = all ? op_of(Op::logical_and, {all, test}) : test;
      if (!all) continue;
      tests.push_back(
          is_one ? all : rules::make({.op = Op::all_over, .operands = {all}, .clauses = {loop}}));
    }
    return tests;
  };
  return at_level(at_level, value, 0);
}

std::vector<MoveRule> tested_moves(Model& model, Budget& budget) {
  const Facts facts = model.in_play(model.at_position(model.about_input(budget), model.closed));
  std::vector<MoveRule> moves = model.rules.moves;
  for (MoveRule& move : moves) add_range_tests(model, move, facts);
  return moves;
}

}  // namespace whowins::emit
