// What makes a position hard may be its lengths, its numbers or both, so sizes form a grid. A cell
// opens once the two before it have gone well, closes when its positions prove too hard, and until
// then shares the steps with the others. Tested in tests/infer/.
#include "infer/sampler.hpp"

#include <algorithm>
#include <array>

namespace whowins::infer {
namespace {

constexpr auto grid_lengths =
    std::to_array<std::int64_t>({1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 19, 24, 32, 48});
constexpr auto grid_numbers = std::to_array<std::int64_t>(
    {1, 2, 3, 4, 6, 8, 12, 16, 24, 36, 64, 128, 400, 2000, 30'000, 1'000'000'000});

struct GridCell {
  std::size_t row;
  std::size_t column;
  double spent = 0;
  int solved = 0;
  int too_hard = 0;
  int idle = 0;  // Draws in a row that gave nothing new.

  [[nodiscard]] bool is_closed() const { return 4 * too_hard > solved + 1; }
  [[nodiscard]] bool is_used_up() const { return idle >= 12; }
  [[nodiscard]] bool has_gone_well() const { return !is_closed() && (solved >= 2 || is_used_up()); }
};

/// The open cell that has had the least, if there is one.
GridCell* next_cell(std::vector<GridCell>& grid) {
  GridCell* next = nullptr;
  for (std::size_t i = 0; i < grid.size(); ++i) {
    GridCell& cell = grid[i];
    const bool is_open = !cell.is_closed() && !cell.is_used_up() &&
                         (cell.column == 0 || grid[i - 1].has_gone_well()) &&
                         (cell.row == 0 || grid[i - grid_numbers.size()].has_gone_well());
    if (is_open && (next == nullptr || cell.spent < next->spent)) next = &cell;
  }
  return next;
}

std::optional<Integer> prediction(Predictor& predictor, const Values& values) try {
  return predictor.answer(values);
} catch (const Error& error) {
  if (error.kind() != Error::Kind::bad_input) throw;
  return std::nullopt;
}

}  // namespace

bool is_right(Predictor& predictor, const Example& example) {
  return prediction(predictor, example.values) == example.answer;
}

void Sampler::survey() {
  explore({Budget::steps_in_a_second / 200, Budget::steps_in_a_second / 2, 3000}, nullptr);
}

void Sampler::examine(Predictor& predictor) {
  explore({Budget::steps_in_a_second / 25, 2 * Budget::steps_in_a_second, 5000}, &predictor);
}

void Sampler::explore(const Effort& effort, Predictor* predictor) {
  constexpr int enough_misses = 8;
  const bool has_lists = std::ranges::any_of(
      box_.variables(), [](const Variable& variable) { return variable.declared.is_list(); });
  std::vector<GridCell> grid;
  for (std::size_t row = 0; row < (has_lists ? grid_lengths.size() : 1); ++row) {
    for (std::size_t column = 0; column < grid_numbers.size(); ++column)
      grid.push_back({row, column});
  }
  std::int64_t last_step = budget_.steps_spent() + effort.steps;
  const std::size_t last_example = examples_.size() + effort.examples;
  std::size_t judged = examples_.size();
  for (int misses = 0; misses < enough_misses && budget_.steps_spent() < last_step &&
                       examples_.size() < last_example;) {
    GridCell* cell = next_cell(grid);
    if (cell == nullptr) return;
    const std::int64_t before = budget_.steps_spent();
    const Size size{grid_lengths.at(cell->row), grid_numbers.at(cell->column)};
    const bool is_full = cell->solved + cell->idle == 0 || random_.below(4) == 0;
    const Yield yield = take(box_.draw(size, is_full, random_, budget_), effort.steps_for_one);
    if (yield == Yield::examples)
      take(across_a_border(examples_.back().values, predictor), effort.steps_for_one);
    cell->solved += yield == Yield::examples;
    cell->too_hard += yield == Yield::too_hard;
    cell->idle = yield == Yield::nothing_new ? cell->idle + 1 : 0;
    // Learning is from small examples, and testing on large ones.
    const auto weight =
        static_cast<double>(predictor != nullptr ? 1 : 1 + cell->row + cell->column);
    const std::int64_t charge = budget_.steps_spent() - before + effort.steps_for_one / 50;
    cell->spent += weight * static_cast<double>(charge);
    for (; predictor != nullptr && judged < examples_.size(); ++judged) {
      if (is_right(*predictor, examples_[judged])) continue;
      ++misses;
      last_step = std::min(last_step, budget_.steps_spent() + effort.steps / 16);
    }
  }
}

Sampler::Yield Sampler::take(const std::optional<Values>& values, std::int64_t steps) {
  constexpr std::int64_t steps_for_a_draw = 10'000;
  budget_.tick(steps_for_a_draw);
  if (!values || seen_.contains(*values)) return Yield::nothing_new;
  const std::size_t before = examples_.size();
  try {
    Budget brief = budget_.with_steps(steps);
    for (Example& example : box_.solve(*values, random_, brief)) {
      if (seen_.insert(example.values).second) examples_.push_back(std::move(example));
    }
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::interrupted) throw;
    budget_.check();
    if (error.kind() == Error::Kind::limit) {
      has_met_its_limit_ = true;
      return Yield::too_hard;
    }
    if (faults_++ == 0) fault_ = error;
    seen_.insert(*values);
  }
  return examples_.size() > before ? Yield::examples : Yield::nothing_new;
}

std::optional<Values> Sampler::across_a_border(const Values& from, Predictor* predictor) {
  constexpr int tries = 4;
  std::optional<Values> near = box_.nudged(from, random_, budget_);
  if (predictor == nullptr || random_.below(3) == 0) return near;
  const std::optional<Integer> here = prediction(*predictor, from);
  for (int i = 1; i < tries && (!near || prediction(*predictor, *near) == here); ++i)
    near = box_.nudged(from, random_, budget_);
  return near;
}

std::optional<Example> Sampler::smallest_miss(Predictor& predictor) {
  constexpr int patience = 200;
  std::optional<Example> least;
  const auto is_smaller = [&](const Values& values) {
    return !least ||
           bulk_of(values, box_.variables()).is_below(bulk_of(least->values, box_.variables()));
  };
  const std::int64_t last_step = budget_.steps_spent() + Budget::steps_in_a_second;
  std::size_t judged = 0;
  for (int idle = 0; idle < patience && budget_.steps_spent() < last_step; ++idle) {
    for (; judged < examples_.size(); ++judged) {
      if (!is_smaller(examples_[judged].values) || is_right(predictor, examples_[judged])) continue;
      least = examples_[judged];
      idle = 0;
    }
    if (!least) break;
    auto near = box_.nudged(least->values, random_, budget_);
    if (near && idle % 2 == 1) near = box_.nudged(*near, random_, budget_);
    if (near && is_smaller(*near)) take(near, Budget::steps_in_a_second / 25);
  }
  return least;
}

}  // namespace whowins::infer
