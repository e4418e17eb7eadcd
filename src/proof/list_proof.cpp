// Tested in tests/proof/lists_test.cpp.

#include "proof/list_proof.hpp"

#include <set>

namespace whowins::proof {
namespace {

check::State values_of_parameters(const check::Subject& subject, const rules::Substitution& given) {
  check::State state;
  for (const rules::Declaration& parameter : subject.rules().parameters)
    state.push_back(given.at(parameter.slot)->value);
  return state;
}

}  // namespace

ListProof::ListProof(const std::shared_ptr<const check::Reduced>& reduced, check::Certificate plain,
                     Budget& budget)
    : plain_(std::holds_alternative<check::Fold>(reduced->reduction())
                 ? nullptr
                 : certify(reduced->plain(), plain, budget)),
      checked_(plain_ ? check::CheckedList(reduced, plain_->checked(), budget)
                      : check::CheckedList(reduced, std::move(plain), budget)),
      labels_(*reduced->plain(), checked_.plain(), budget) {
  audit_lists(*this, budget);
}

std::string_view ListProof::method() const {
  return std::visit([](const auto& own) { return own.method; }, reduced().reduction());
}

void ListProof::Totals::add(const Integer& value, int copies) {
  nim_sum = nim_sum ^ value;
  if (value > 1) above_one += copies;
}

check::State ListProof::heap_state(const rules::Substitution& given, const Datum& heap) const {
  check::State state = values_of_parameters(*reduced().plain(), given);
  state.push_back(heap.number());
  return state;
}

ListProof::Totals ListProof::totals_of(const rules::Substitution& given, const Datum& list,
                                       Budget& budget) const {
  Totals totals;
  for (const Datum& heap : list.items())
    totals.add(labels_.at(heap_state(given, heap), budget).grundy.value, 1);
  return totals;
}

Verdict ListProof::verdict_of(const Totals& totals) const {
  const bool is_reversed = reduced().heaps()->is_misere && totals.above_one == 0;
  return {.outcome = (totals.nim_sum == 0) != is_reversed ? Outcome::lose : Outcome::win,
          .grundy = Measure::of(totals.nim_sum)};
}

check::State ListProof::summary_of(const rules::Substitution& given,
                                   const std::vector<Datum>& position, Budget& budget) const {
  const check::LocalRules& local = reduced().local();
  const check::ListSummary& summary = *reduced().summary();
  const std::vector<rules::Expr>& classes = summary.conditions();
  std::vector<Integer> tally(classes.size() + 1);
  rules::Evaluator evaluator(local.rules, budget);
  for (const Datum& item : position[local.coordinate].items()) {
    evaluator.set(local.names.each, item);
    for (std::size_t i = 0; i < classes.size(); ++i) tally[i] += evaluator.value(classes[i]);
    tally.back() += item.number();
  }
  check::State state = values_of_parameters(*summary.subject(), given);
  for (std::size_t i = 0; i < position.size(); ++i) {
    if (i != local.coordinate) state.push_back(position[i].number());
  }
  state.insert(state.end() - (local.rules.has_player ? 1 : 0), tally.begin(),
               tally.end() - (summary.sum() ? 0 : 1));
  return state;
}

Verdict ListProof::verdict(const rules::Substitution& given, const Position& position,
                           Budget& budget) const {
  const check::LocalRules& local = reduced().local();
  const std::vector<Datum> values = rules::unpack(position, local.rules);
  const Datum& list = values[local.coordinate];
  budget.tick(20 * std::ssize(position));
  if (local.length && given.at(*local.length)->value != std::ssize(list.items())) return {};
  Verdict found;
  if (reduced().heaps()) {
    found = verdict_of(totals_of(given, list, budget));
  } else {
    const check::State summary = summary_of(given, values, budget);
    check::State state;
    for (const rules::Expr& expr : reduced().state())
      state.push_back(reduced().summary()->subject()->value(expr, summary, budget));
    found = labels_.at(state, budget);
  }
  if (local.rules.why_no_grundy()) found.grundy = Measure::none();
  return found;
}

bool ListProof::for_each_move_to(const rules::Substitution& given, const Position& position,
                                 const Goal& goal, rules::MoveVisitor visit, Budget& budget) const {
  using Order = check::LocalMove::Order;
  const check::HeapGame& heaps = *reduced().heaps();
  const check::LocalRules& local = reduced().local();
  const bool drops_others = !std::ranges::all_of(
      local.moves, [&](const check::LocalMove& move) { return local.leaves_the_rest(move); });
  if (drops_others || (heaps.order == Order::unknown && !local.list().is_sorted) ||
      (!goal.grundy && goal.outcome != Outcome::lose)) {
    return false;
  }
  const Datum list = rules::unpack(position, local.rules)[0];
  const Totals all = totals_of(given, list, budget);
  const rules::Expr no_heap = heaps.no_heap ? substitute(heaps.no_heap, given) : nullptr;
  std::set<Integer> seen;
  bool are_all = true;
  Next next = Next::proceed;
  for (std::size_t i = 0; i < list.size() && next == Next::proceed; ++i) {
    if (!seen.insert(list[i].number()).second) {
      are_all &= local.list().is_sorted;
      continue;
    }
    const check::State from = heap_state(given, list[i]);
    Totals rest = all;
    rest.add(labels_.at(from, budget).grundy.value, -1);
    Integer wanted = rest.nim_sum ^ goal.grundy.value_or(0);
    if (heaps.is_misere && rest.above_one == 0) wanted = wanted ^ 1;
    const auto with_parts = [&](const Parts& parts) {
      std::vector<Datum> items(list.items().begin(), list.items().end());
      auto place = items.erase(items.begin() + static_cast<std::ptrdiff_t>(i));
      if (heaps.order != Order::in_place) place = items.end();
      for (const Position& part : parts) {
        if (!no_heap || part[0] != no_heap->value) place = items.emplace(place, part[0]) + 1;
      }
      budget.tick(20 * std::ssize(items));
      return next = visit({rules::pack(std::array{Datum(std::move(items))}, local.rules)});
    };
    are_all &= plain_->for_each_move_to(from, {.grundy = wanted}, with_parts, budget);
  }
  return are_all;
}

}  // namespace whowins::proof
