// Guesses an automaton from a table, after Myhill and Nerode: two beginnings lead to one state
// when no continuation tells them apart. The continuations of k digits are a box of the table, so
// beginnings are compared box by box, the small ones first, as far as the table goes. They are
// taken shortest first, and each that matches no earlier one is a new state.
//
// In a wrong numeration new states keep coming until too few digits are left to compare, and the
// learner gives up. Matching beginnings cover the table about once, and most mismatches show early.
// Tested in tests/proof/automaton_test.cpp.
#include "discover/automaton_learner.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "automata/logic.hpp"
#include "discover/bit_formulas.hpp"

namespace whowins::discover {
namespace {

using automata::Automaton;
using automata::Numeration;
using Cell = NaturalTable::Cell;
using Spelling = Numeration::Spelling;

constexpr std::size_t max_states = 3000;
constexpr std::size_t max_letters = 1000;
/// A state must have this many digits left in the table, or its edges would be bare guesses.
constexpr std::size_t least_evidence = 2;

/// The digits of one number so far.
struct Beginning {
  Numeration::Head head{};
  Spelling spelling = Spelling::free;
};
using Prefix = std::vector<Beginning>;

class Learner {
 public:
  /// It learns the cells that hold `outcome`, or without one, each cell followed by its value.
  Learner(const NaturalTable& table, std::optional<Cell> outcome, Numeration numeration,
          Budget& budget)
      : table_(table),
        width_(table.extents.size()),
        outcome_(outcome),
        numeration_(numeration),
        budget_(budget),
        strides_(width_, 1),
        sizes_(width_) {
    for (std::size_t i = width_ - 1; i > 0 && !table.cells.empty(); --i)
      strides_[i - 1] = strides_[i] * table.extents[i];
    const std::int64_t longest = *std::max_element(table.extents.begin(), table.extents.end());
    while (places_.size() < 3 || places_.end()[-3] < longest) numeration.add_place(places_);
  }

  std::optional<Automaton> run() {
    std::vector<automata::Variable> variables(width_ + (outcome_ ? 0 : 1));
    std::iota(variables.begin(), variables.end(), 0);
    if (std::pow(numeration_.digits(), variables.size()) > max_letters) return std::nullopt;
    const automata::Alphabet alphabet(numeration_, variables);
    states_.emplace_back(variables.size());
    std::vector<automata::State> next;
    std::vector<bool> accepting;
    for (std::size_t state = 0; state < states_.size(); ++state) {
      const Prefix prefix = states_[state];

      accepting.push_back(!same_box(prefix, nullptr, 0));
      next.push_back(state == 0 ? 0 : state_of(extended(prefix, 0)));
      for (automata::Letter letter = 1; letter < alphabet.size(); ++letter) {
        next.push_back(state_of(extended(prefix, letter)));
        if (gave_up_) return std::nullopt;
      }
    }
    return from_table(alphabet, next, accepting, budget_);
  }

 private:
  /// Where a prefix's box begins, and which values count as accepted in it.
  struct Box {
    const Prefix* prefix;
    std::int64_t first_value;
    std::int64_t values;

    /// Which value is accepted at a cell, or -1.
    [[nodiscard]] std::int64_t label(Cell cell) const {
      return first_value <= cell && cell < first_value + values ? cell - first_value : -1;
    }
  };

  [[nodiscard]] Prefix extended(Prefix prefix, automata::Letter letter) const {
    for (Beginning& number : prefix) {
      const auto digit = static_cast<int>(letter % numeration_.digits());
      letter /= numeration_.digits();
      number = {numeration_.after(number.head, digit), numeration_.after(number.spelling, digit)};
    }
    return prefix;
  }

  [[nodiscard]] std::int64_t start(const Beginning& number, std::size_t k) const {
    return std::inner_product(number.head.begin(), number.head.end(), &places_[k], std::int64_t{0});
  }
  /// How many continuations of k digits are greedy: they are the smallest ones.
  [[nodiscard]] std::int64_t continuations(const Beginning& number, std::size_t k) const {
    if (number.spelling == Spelling::free) return places_[k];
    if (number.spelling == Spelling::twice_limited)
      return places_[k + 2] - numeration_.a() * places_[k + 1] - numeration_.b() * places_[k];
    return places_[k + 1] - (numeration_.digits() - 1) * places_[k];
  }
  [[nodiscard]] bool is_in_table(const Prefix& prefix, std::size_t k) const {
    if (k + 2 >= places_.size()) return false;
    for (std::size_t i = 0; i < width_; ++i) {
      if (!table_.is_whole[i] && start(prefix[i], k) >= table_.extents[i]) return false;
    }
    return true;
  }

  automata::State state_of(const Prefix& prefix) {
    const auto is_broken = [](const Beginning& number) {
      return number.spelling == Spelling::broken;
    };
    if (std::any_of(prefix.begin(), prefix.end(), is_broken) || matches(prefix, nullptr)) {
      return Automaton::no_state;
    }
    const auto spelled_alike = [](const Beginning& a, const Beginning& b) {
      return a.spelling == b.spelling;
    };
    automata::State state = 0;
    for (; state < states_.size(); ++state) {
      const Prefix& other = states_[state];
      if (std::equal(prefix.begin(), prefix.end(), other.begin(), spelled_alike) &&
          matches(prefix, &other)) {
        return state;
      }
    }
    gave_up_ = gave_up_ || state >= max_states || !is_in_table(prefix, least_evidence);
    states_.push_back(prefix);
    return state;
  }

  /// A null `other` stands for the state that accepts nothing.
  bool matches(const Prefix& prefix, const Prefix* other) {
    for (std::size_t k = 0; is_in_table(prefix, k); ++k) {
      if (!same_box(prefix, other, k)) return false;
    }
    return true;
  }

  bool same_box(const Prefix& prefix, const Prefix* other, std::size_t k) {
    budget_.tick(16);
    const auto box_of = [&](const Prefix* of) -> Box {
      if (of == nullptr) return {&prefix, 0, 0};
      if (outcome_) return {of, *outcome_, 1};
      return {of, start(of->back(), k), continuations(of->back(), k)};
    };
    const Box a = box_of(&prefix);
    const Box b = box_of(other);
    for (std::size_t i = 0; i < width_; ++i) {
      const auto [nearer, farther] = std::minmax({start(prefix[i], k), start((*b.prefix)[i], k)});
      sizes_[i] = std::min(continuations(prefix[i], k),
                           table_.extents[i] - (table_.is_whole[i] ? nearer : farther));
    }
    if (table_.cells.empty()) return same_points(prefix, other, k);
    return same_cells(a, table_.cells.data(), b, table_.cells.data(), 0, k);
  }

  /// The lost points of one box in turn, counted from its corner.
  class PointsIn {
   public:
    PointsIn(const Learner& learner, const Prefix* prefix, std::size_t k) : learner_(learner) {
      const auto& points = learner.table_.lost_points;
      next_ = points.end();
      if (prefix == nullptr) return;
      for (const Beginning& number : *prefix) corner_.push_back(learner.start(number, k));
      next_ = std::ranges::lower_bound(points, corner_);
    }

    /// Empty after the last.
    const std::vector<std::int64_t>& next() {
      const std::vector<std::int64_t>& sizes = learner_.sizes_;
      for (; next_ != learner_.table_.lost_points.end() && (*next_)[0] < corner_[0] + sizes[0];
           ++next_) {
        learner_.budget_.tick(2);
        offsets_.clear();
        for (std::size_t i = 0; i < sizes.size(); ++i) {
          const std::int64_t offset = (*next_)[i] - corner_[i];
          if (0 <= offset && offset < sizes[i]) offsets_.push_back(offset);
        }
        if (offsets_.size() == sizes.size()) return ++next_, offsets_;
      }
      offsets_.clear();
      return offsets_;
    }

   private:
    const Learner& learner_;
    std::vector<std::vector<std::int64_t>>::const_iterator next_;
    std::vector<std::int64_t> corner_;
    std::vector<std::int64_t> offsets_;
  };

  bool same_points(const Prefix& prefix, const Prefix* other, std::size_t k) {
    budget_.tick(100);
    PointsIn own(*this, &prefix, k);
    PointsIn theirs(*this, other, k);
    for (;;) {
      const std::vector<std::int64_t>& point = own.next();
      if (point != theirs.next()) return false;
      if (point.empty()) return true;
    }
  }

  /// The rows are null past the end of a declared range.
  bool same_cells(const Box& a, const Cell* row_a, const Box& b, const Cell* row_b,
                  std::size_t variable, std::size_t k) {
    const std::int64_t start_a = start((*a.prefix)[variable], k);
    const std::int64_t start_b = start((*b.prefix)[variable], k);
    const auto step = [&](const Cell* row, std::int64_t index) {
      const bool inside = row != nullptr && index < table_.extents[variable];
      return inside ? row + index * strides_[variable] : nullptr;
    };
    std::int64_t i = 0;
    for (; i < sizes_[variable]; ++i) {
      const Cell* in_a = step(row_a, start_a + i);
      const Cell* in_b = step(row_b, start_b + i);
      if (variable + 1 < width_) {
        if (!same_cells(a, in_a, b, in_b, variable + 1, k)) break;
        continue;
      }
      const Cell cell_a = in_a != nullptr ? *in_a : NaturalTable::out_of_range;
      const Cell cell_b = in_b != nullptr ? *in_b : NaturalTable::out_of_range;
      if (a.label(cell_a) != b.label(cell_b) && cell_a != NaturalTable::unknown &&
          cell_b != NaturalTable::unknown) {
        break;
      }
    }
    budget_.tick(2 * i + 4);
    return i >= sizes_[variable];
  }

  const NaturalTable& table_;
  std::size_t width_;
  std::optional<Cell> outcome_;
  Numeration numeration_;
  Budget& budget_;
  std::vector<std::int64_t> places_;
  std::vector<std::int64_t> strides_;
  std::vector<std::int64_t> sizes_;  // Of the boxes being compared.
  std::vector<Prefix> states_;       // The shortest prefix of each.
  bool gave_up_ = false;
};

}  // namespace

std::optional<check::AutomaticSolution> learn_automata(const NaturalTable& table,
                                                       Numeration numeration, Budget& budget) {
  check::AutomaticSolution solution;
  if (table.value == check::Value::grundy) {
    solution.grundy = Learner(table, std::nullopt, numeration, budget).run();
    return solution.grundy ? std::optional(std::move(solution)) : std::nullopt;
  }
  solution.lost = Learner(table, NaturalTable::lost, numeration, budget).run();
  if (!solution.lost) return std::nullopt;
  const auto& cells = table.cells;
  solution.drawn = std::find(cells.begin(), cells.end(), NaturalTable::drawn) == cells.end()
                       ? nothing(solution.lost->alphabet(), budget)
                       : Learner(table, NaturalTable::drawn, numeration, budget).run();
  return solution.drawn ? std::optional(std::move(solution)) : std::nullopt;
}

std::size_t size_of(const check::AutomaticSolution& solution) {
  return solution.main().states() * solution.main().alphabet().size();
}

void fit_to_game(check::AutomaticSolution& learnt, const check::AutomaticGame& game, Study& subject,
                 Budget& budget) {
  for (auto* part : {&learnt.lost, &learnt.drawn, &learnt.grundy}) {
    if (*part) *part = both(**part, game.domain(), budget);
  }
  if (game.natural().width() == 1 && game.numeration() == Numeration::base(2) && learnt.lost &&
      learnt.drawn->is_empty()) {
    learnt.reading = bit_formula(*learnt.lost, game, subject, budget);
  }
}

}  // namespace whowins::discover
