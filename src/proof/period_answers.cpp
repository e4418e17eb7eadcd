// Moves and counts from a period, which take one remainder at any size.
// Tested in tests/proof/period_test.cpp.

#include <algorithm>
#include <set>

#include "proof/answers.hpp"
#include "proof/set_queries.hpp"

namespace whowins::proof {
namespace {

using check::PeriodicTable;
using check::State;

class PeriodProof final : public Proof {
 public:
  using Proof::Proof;

  bool for_each_move_to(const State& from, const Goal& goal, rules::MoveVisitor visit,
                        Budget& budget) override {
    if (goal.grundy && value() != check::Value::grundy) return false;
    // A position among the checked rows has moves to the same cells as `from` has.
    State twin = from;
    const Integer excess = strip_.row_of(from[strip_.heap]) - table_.checked_rows;
    if (excess >= 0) {
      twin[strip_.heap] =
          strip_.heap_at(excess % table_.period + table_.checked_rows - table_.period);
    }
    std::set<std::vector<std::int64_t>> tried;
    rules::Evaluator(subject().rules(), budget).for_each_move(twin, [&](const Parts& parts) {
      std::vector<std::int64_t> cells;
      PeriodicTable::Label label = 0;
      for (const Position& part : parts) {
        label ^= table_.labels[cells.emplace_back(table_.cell_of(part))];
      }
      if (goal.grundy ? *goal.grundy != label : goal.outcome != table_.outcome_of(label)) {
        return Next::proceed;
      }
      if (excess < 0) return visit(parts);
      if (!tried.insert(cells).second) return Next::proceed;
      return for_each_move_into(from, cells, budget, visit);
    });
    return true;
  }

  std::optional<Integer> count(const State& lowest, const State& highest, Outcome outcome,
                               Budget& /*budget*/) override {
    Integer first = strip_.row_of(lowest[strip_.heap]);
    Integer last = strip_.row_of(highest[strip_.heap]);
    if (last < first) std::swap(first, last);
    Integer total;
    const std::int64_t phases = strip_.phases();
    for (std::int64_t phase = 0; phase < phases; ++phase) {
      const Position position = strip_.position_at(phase);
      bool is_wanted = true;
      for (std::size_t i = 0; i < position.size(); ++i) {
        is_wanted &= i == strip_.heap || (lowest[i] <= position[i] && position[i] <= highest[i]);
      }
      for (std::int64_t row = 0; is_wanted && row < table_.rows(); ++row) {
        if (table_.outcome_of(table_.labels[row * phases + phase]) != outcome) continue;
        const auto copies_up_to = [&](const Integer& end) -> Integer {
          return end < row ? 0 : row < table_.start ? 1 : (end - row) / table_.period + 1;
        };
        total += copies_up_to(last) - copies_up_to(first - 1);
      }
    }
    return total;
  }

  Anatomy anatomy(Budget& budget) override {
    constexpr std::size_t most_regions = 24;
    const check::SetContext::Watch watch(game_.context(), budget);
    Anatomy parts;
    // From the end, so that the period and its last exceptions come first.
    for (auto cell = std::ssize(table_.labels);
         cell-- > 0 && parts.regions.size() < most_regions;) {
      const Outcome outcome = table_.outcome_of(table_.labels[cell]);
      if (outcome != Outcome::lose && outcome != Outcome::draw) continue;
      parts.regions.push_back(game_.domain.where(copies_of({cell})));
    }
    return parts;
  }

 private:
  /// The lists of parts that `cells` stand for.
  [[nodiscard]] check::Conjunction copies_of(const std::vector<std::int64_t>& cells) const {
    const std::size_t size = strip_.sizes.size();
    check::Conjunction wanted;
    for (std::size_t part = 0; part < cells.size(); ++part) {
      const Position position = strip_.position_at(cells[part]);
      for (std::size_t i = 0; i < size; ++i) {
        Affine& gap = wanted.zero.emplace_back(term(part * size + i, -1, position[i]));
        if (i != strip_.heap || strip_.row_of(position[i]) < table_.start) continue;
        const Affine periods = term(cells.size() * size + wanted.hidden++);
        gap = gap + Integer(table_.period * strip_.direction) * periods;
        wanted.non_negative.push_back(periods);
      }
    }
    return wanted;
  }

  /// Visits the moves whose parts are those that `cells` stand for.
  Next for_each_move_into(const State& from, const std::vector<std::int64_t>& cells, Budget& budget,
                          rules::MoveVisitor visit) const {
    const check::SetContext::Watch watch(game_.context(), budget);
    const std::size_t size = from.size();
    const check::IntegerSet targets = moves_.at(cells.size()).after(from).where(copies_of(cells));
    return for_each_point(targets, [&](const Position& point) {
      Parts parts(cells.size());
      for (std::size_t i = 0; i < point.size(); ++i) parts[i / size].push_back(point[i]);
      std::sort(parts.begin(), parts.end());
      return visit(parts);
    });
  }

  const PeriodicTable& table_ = std::get<PeriodicTable>(checked().certificate().solution);
  const check::Strip& strip_ = table_.strip;
  const check::LinearGame& game_ = checked().game();
  const check::MovesByParts& moves_ = std::get<check::MovesByParts>(checked().workings());
};

}  // namespace

template <>
std::unique_ptr<Proof> answers_from<PeriodicTable>(check::Checked checked, Budget& budget) {
  return std::make_unique<PeriodProof>(std::move(checked), budget);
}

}  // namespace whowins::proof
