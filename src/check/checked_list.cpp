// docs/list-proofs.md says why each method is sound. Tested in tests/proof/lists_test.cpp.

#include "check/checked_list.hpp"

#include "check/ranking.hpp"
#include "rules/parser.hpp"

namespace whowins::check {
namespace {

void require_value_to_exist(Value value, const rules::Rules& rules) {
  if (const auto why = rules.why_no_grundy(); why && value == Value::grundy)
    throw Rejected("there are no Grundy values: " + *why);
}

IntegerSet in_context_of(const LinearGame& game, const IntegerSet& set) {
  IntegerSet copy = IntegerSet::of(game.domain.context(), set.variables(), {}).none();
  for (const Conjunction& piece : set.pieces())
    copy = copy | IntegerSet::of(copy.context(), set.variables(), piece);
  return copy;
}

/// The moves of a list lead to just the states that the moves of its own `state` lead to, and the
/// two games end alike. So they have the same outcomes, turns and Grundy values.
void require_same_game(const ListSummary& summary, const std::vector<Expr>& state,
                       const LinearGame& plain) {
  const LinearGame& game = summary.game();
  const auto require = [&](const IntegerSet& faults, std::string_view what) {
    require_none(faults.without(game.width(), faults.variables() - game.width()), what,
                 *summary.subject());
  };
  const IntegerSet graph = values_of(state, {}, game.slots, game.domain);
  const auto beside = [&](const IntegerSet& set) {
    return graph.with_free(graph.variables(), set.variables() - plain.width()) &
           in_context_of(game, set).with_free(0, game.width());
  };
  require(graph - beside(plain.domain), "the game on counts has no such state");
  for (const auto over : {&LinearGame::over_lost, &LinearGame::over_won, &LinearGame::over_drawn}) {
    require(game.*over - beside(plain.*over).without(game.width(), plain.width()),
            "the game on counts ends differently");
  }
  const IntegerSet targets =
      beside(plain.moves).without(game.width() + plain.parameters, plain.coordinates).simplified();
  require(game.before(graph) - targets, "the game on counts lacks a move");
  require(summary.not_sure_to_reach(graph, targets), "the game on counts has another move");
}

/// If no heap splits, and each of value 0 that has a move has one to value 1, then misere play
/// differs from normal play only where no heap has a value above 1, and there it is reversed
/// (Bouton, 1901, for Nim).
void require_like_misere_nim(const HeapGame& heaps, const Checked& plain, Budget& budget) {
  const auto* solution = std::get_if<LinearSolution>(&plain.certificate().solution);
  if (solution == nullptr) throw Rejected("under misere, the heaps need a linear proof");
  const LinearGame game = read_linear_game(plain.subject(), budget);
  const SetContext::Watch watch(game.context(), budget);
  if (!game.splits.empty()) throw Rejected("under misere, no heap may split");
  const Expr grundy = Formulas(plain.subject(), *solution, budget).grundy;
  const auto with_value = [&](int value) {
    return game.where(combined(Op::equal, grundy, rules::number(value)));
  };
  require_none((with_value(0) & game.playing) - game.before(with_value(1)),
               "a heap of value 0 has no move to value 1", plain.subject());
  if (!heaps.must_be_spent) return;
  const IntegerSet stuck = game.domain - game.playing;
  require_none(stuck - part_where(heaps.must_be_spent, game.slots, stuck),
               "the game may stop without its ending", plain.subject());
}

/// The conditions of linear_conditions.hpp: what a move must not reach is tested of all that may be
/// there, and what it must reach of those that are sure.
void check_fold(const ListSummary& summary, const LinearSolution& solution, bool is_misere,
                Budget& budget) {
  const LinearGame& game = summary.game();
  Subject& subject = *summary.subject();
  if (solution.has_layers() || !solution.rank.empty() || !solution.modulus.empty())
    throw Rejected("a fold has no layers, rank or modulus");
  const Formulas formulas(subject, solution, budget);
  const LinearSets sets = read_sets(solution, formulas, game, game.domain);
  const std::size_t own = game.width();
  const auto require = [&](const IntegerSet& faults) {
    require_none(faults.without(own, faults.variables() - own),
                 "the result does not follow from the moves", subject);
  };
  require(sets.drawn | game.over_drawn | (game.domain - sets.lost - sets.won));
  if (formulas.grundy) {
    require(sets.values & game.before(sets.values));
    const IntegerSet smaller =
        sets.values.with_free(own + 1, 1)
            .where({.non_negative = {term(own + 1), term(own, 1, -1) - term(own + 1)}})
            .without(own, 1);
    return require(summary.not_sure_to_reach(sets.values, smaller));
  }
  require((game.over_lost - sets.lost) | (game.over_won & sets.lost));
  require(sets.lost & game.before(sets.lost));
  require(summary.not_sure_to_reach(sets.lost, sets.won & game.playing));
  if (is_misere) require(summary.not_sure_to_reach(game.domain, sets.lost & game.playing));
}

}  // namespace

Reduced::Reduced(std::shared_ptr<const ListSubject> subject, Reduction reduction, Budget& budget)
    : subject_(std::move(subject)),
      reduction_(std::move(reduction)),
      local_(subject_->rules(), subject_->length_slot(), budget) {
  std::visit([&](const auto& own) { reduce(own, budget); }, reduction_);
}

void Reduced::reduce(const HeapSum& /*sum*/, Budget& budget) {
  rules::Rules heap = heaps_.emplace(local_, budget).rules;
  drop_idle_parameters(heap);
  plain_ = std::make_shared<Subject>(heap, rules::Arguments{}, budget);
}

void Reduced::reduce(const CountGame& counts, Budget& budget) {
  const ListSummary& summary = summary_.emplace(local_, counts.classes, budget);
  plain_ = std::make_shared<Subject>(rules::parse_rules(counts.rules, "the game on counts", budget),
                                     rules::Arguments{}, budget);
  // The statement explains only the names of the state, and another could pass for the user's.
  if (!plain_->rules().definitions.empty() || !plain_->arguments().empty())
    throw Rejected("the game on counts may have no 'let' and no list");
  const LinearGame plain = read_linear_game(*plain_, budget);
  if (!plain.splits.empty() || counts.state.size() != plain.width())
    throw Rejected("the game on counts has splits, or other names than its state");
  for (const std::string& text : counts.state)
    state_.push_back(summary.subject()->parse(text, "certificate", budget));
  const SetContext::Watch watch(summary.game().context(), budget);
  const SetContext::Watch plain_watch(plain.context(), budget);
  require_same_game(summary, state_, plain);
}

void Reduced::reduce(const Fold& fold, Budget& budget) {
  const ListSummary& summary = summary_.emplace(local_, fold.classes, budget);
  plain_ = summary.subject();
  for (const Slot slot : summary.game().slots) state_.push_back(rules::variable(slot));
}

CheckedList::CheckedList(std::shared_ptr<const Reduced> reduced, const Checked& plain,
                         Budget& budget)
    : reduced_(std::move(reduced)), plain_(plain.certificate()) {
  if (&plain.subject() != reduced_->plain().get() ||
      std::holds_alternative<Fold>(reduced_->reduction())) {
    throw Rejected("the proof is of another game");
  }
  const std::optional<HeapGame>& heaps = reduced_->heaps();
  if (plain_.precision.is_on() && (!heaps || heaps->is_misere))
    throw Rejected("this method needs linear rules and formulas");
  if (heaps && plain_.value() != Value::grundy) throw Rejected("heaps need their Grundy values");
  if (!heaps) require_value_to_exist(plain_.value(), reduced_->subject().rules());
  if (heaps && heaps->is_misere) require_like_misere_nim(*heaps, plain, budget);
}

CheckedList::CheckedList(std::shared_ptr<const Reduced> reduced, Certificate plain, Budget& budget)
    : reduced_(std::move(reduced)), plain_(std::move(plain)) {
  const auto* solution = std::get_if<LinearSolution>(&plain_.solution);
  if (solution == nullptr || !plain_.ranking || plain_.precision.is_on() ||
      !std::holds_alternative<Fold>(reduced_->reduction())) {
    throw Rejected("a fold needs a linear solution and a ranking");
  }
  const rules::Rules& rules = reduced_->subject().rules();
  require_value_to_exist(plain_.value(), rules);
  const ListSummary& summary = *reduced_->summary();
  const SetContext::Watch watch(summary.game().context(), budget);
  check_fold(summary, *solution, rules.misere, budget);
  check_ranking(*plain_.ranking, *summary.subject(), summary.game(), budget);
}

Value CheckedList::value() const {
  return reduced_->subject().rules().why_no_grundy() ? Value::outcome : plain_.value();
}

}  // namespace whowins::check
