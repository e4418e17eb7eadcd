#include "search/reach.hpp"

#include <algorithm>

#include "shape/linear_form.hpp"

namespace whowins::search {
namespace {

using shape::Bounds;
using shape::KnownBounds;
using shape::LinearForm;

constexpr std::int64_t longest_analysed = 200;

/// What a move's clauses make at least 0, each with the loop variable that it bounds, if any.
std::vector<std::pair<LinearForm, rules::Slot>> slacks_of(const rules::MoveRule& move) {
  std::vector<std::pair<LinearForm, rules::Slot>> slacks;
  for (const rules::Clause& clause : move.clauses) {
    if (clause.expr->size > longest_analysed) continue;
    std::vector<LinearForm> forms;
    if (clause.kind == rules::Clause::Kind::condition) {
      forms = shape::as_inequalities(clause.expr).value_or(forms);
    } else if (clause.kind == rules::Clause::Kind::loop && clause.expr->op == rules::Op::range) {
      const LinearForm counter = LinearForm::of_variable(clause.slot);
      forms = {counter - LinearForm(clause.expr->operands[0]),
               LinearForm(clause.expr->operands[1]) - counter};
    }
    for (const LinearForm& form : forms) {
      for (LinearForm& piece : shape::take_apart(form))
        slacks.emplace_back(std::move(piece), clause.slot);
    }
  }
  return slacks;
}

/// Bounds on coordinate `i` of the targets of the moves from `window`. Adding a clause's slack to a
/// target lets sums cancel, as in `n + k for k in 1..9 - n`.
Bounds target_bounds(const rules::Rules& rules, const Window& window, std::size_t i) {
  const KnownBounds known = known_in(rules, window);
  Bounds all = Bounds::exactly(window.lowest[i]);
  for (const rules::MoveRule& move : rules.moves) {
    const KnownBounds inner = shape::with_clauses(move.clauses, known);
    for (const std::vector<rules::Expr>& part : move.parts) {
      Bounds bounds = shape::bounds_of(part[i], inner);
      if (hull(bounds, {window.lowest[i], window.highest[i]}).high != window.highest[i] &&
          part[i]->size <= longest_analysed) {
        const LinearForm target(part[i]);
        for (const auto& [slack, slot] : slacks_of(move)) {
          const Integer times = std::max(abs(target.slope(slot).value_or(1)), Integer(1));
          bounds = overlap(bounds,
                           {{}, shape::bounds_of((target + slack * times).to_expr(), inner).high});
        }
      }
      all = hull(all, bounds);
    }
  }
  return all;
}

}  // namespace

std::optional<Integer> finish_line(const rules::Rules& rules, Window window, std::size_t i) {
  constexpr std::size_t most_endings = 8;
  Integer start = window.highest[i];
  const Integer far = start + (std::int64_t{1} << 40);
  window.highest[i] = far;
  if (!rules.endings.empty() && rules.endings.size() <= most_endings) {
    rules::Expr goes_on = rules::number(1);
    for (const rules::Ending& ending : rules.endings) {
      goes_on =
          make(rules::Op::logical_and, {goes_on, make(rules::Op::logical_not, {ending.condition})});
    }
    window = where_it_may_hold(goes_on, rules, window);
    if (window.volume() == 0) return start;
  }
  const std::optional<Integer> high = target_bounds(rules, window, i).high;
  return high && *high < far / 2 ? high : std::nullopt;
}

Window likely_reach(const rules::Rules& rules, const Window& start) {
  Integer spread;  // A coordinate that keeps growing is guessed to be fed by the others.
  for (std::size_t i = 0; i < rules.named_coordinates(); ++i) {
    spread += std::max(abs(start.lowest[i]), abs(start.highest[i]));
  }
  Window window = start;
  constexpr int rounds = 4;
  for (int round = 0; round < rounds; ++round) {
    std::vector<Bounds> reach;
    reach.reserve(rules.coordinates.size());
    for (std::size_t i = 0; i < rules.coordinates.size(); ++i)
      reach.push_back(target_bounds(rules, window, i));
    const bool still_growing = round % 2 == 1;
    KnownBounds known;
    for (std::size_t i = 0; i < reach.size(); ++i) {
      const Bounds declared = shape::bounds_of(rules.coordinates[i], known);
      const Integer floor = declared.low.value_or(std::min(-spread, window.lowest[i]));
      Integer ceiling = declared.high.value_or(std::max(spread, window.highest[i]));
      if (!declared.high && still_growing && reach[i].high > window.highest[i]) {
        ceiling = std::max(window.highest[i], finish_line(rules, window, i).value_or(ceiling));
      }
      Integer& low = window.lowest[i];
      Integer& high = window.highest[i];
      if (!reach[i].low || *reach[i].low < low) {
        low = still_growing || !reach[i].low ? floor : std::max(floor, *reach[i].low);
      }
      if (!reach[i].high || *reach[i].high > high) {
        high = still_growing || !reach[i].high ? ceiling : std::min(ceiling, *reach[i].high);
      }
      known[rules.coordinates[i].slot] = {low, high};
    }
  }
  window.include(start.lowest);
  window.include(start.highest);
  return window;
}

}  // namespace whowins::search
