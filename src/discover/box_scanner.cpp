// Turns constraints into nested loops. Equations take out the variables that they fix, and
// Fourier-Motzkin elimination gives each remaining one bounds in terms of the outer ones. Every
// constraint bounds the last loop that it mentions, so the points listed are exactly its solutions.
// The innermost loop is handed back whole. Tested through tables, in
// tests/proof/automaton_test.cpp.
#include "discover/box_scanner.hpp"

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "core/number_theory.hpp"

namespace whowins::discover {
namespace {

using automata::Linear;
using automata::Variable;

// Within these, no sum of products overflows. A larger constant is as good as this one in a table.
constexpr std::int64_t max_factor = std::int64_t{1} << 26;
constexpr std::int64_t max_value = std::int64_t{1} << 30;
constexpr std::int64_t max_constant = std::int64_t{1} << 60;
constexpr std::size_t max_bounds = 2000;

/// Takes out each variable that is not given and that an equation fixes, from `others` too.
void solve_equations(std::vector<Linear>& equations, std::vector<Linear>& others,
                     const std::vector<Variable>& given) {
  for (std::size_t i = 0; i < equations.size(); ++i) {
    const Linear equation = equations[i];
    const auto fixed =
        std::find_if(equation.factors.begin(), equation.factors.end(), [&](const auto& term) {
          return abs(term.second) == 1 && std::count(given.begin(), given.end(), term.first) == 0;
        });
    if (fixed == equation.factors.end()) continue;
    for (auto* sums : {&equations, &others}) {
      for (Linear& sum : *sums) {
        const auto term = sum.factors.find(fixed->first);
        if (term != sum.factors.end()) sum = sum - term->second * fixed->second * equation;
      }
    }
  }
}

/// Inequalities, of which only the tightest in each direction is kept.
class Inequalities {
 public:
  void add(Linear sum) {
    Integer common;
    for (const auto& term : sum.factors) common = gcd(common, term.second);
    if (common > 1) {
      for (auto& term : sum.factors) term.second = term.second / common;
      sum.constant = sum.constant / common;
    }
    if (sum.factors.empty() && sum.constant >= 0) return;
    Integer& constant = constants_.try_emplace(sum.factors, sum.constant).first->second;
    constant = std::min(constant, sum.constant);
  }

  /// Removes those on `variable`, and adds what they imply for the others.
  std::vector<Linear> eliminate(Variable variable) {
    std::vector<Linear> bounds;
    std::erase_if(constants_, [&](const auto& entry) {
      if (entry.first.contains(variable)) bounds.push_back({entry.first, entry.second});
      return entry.first.contains(variable);
    });
    for (const Linear& lower : bounds) {
      for (const Linear& upper : bounds) {
        const Integer& up = lower.factors.at(variable);
        const Integer& down = upper.factors.at(variable);
        if (up > 0 && down < 0) add(up * upper - down * lower);
      }
      if (constants_.size() > max_bounds) throw over_limit("the moves are too tangled to list");
    }
    return bounds;
  }

  [[nodiscard]] const auto& all() const { return constants_; }

 private:
  std::map<std::map<Variable, Integer>, Integer> constants_;
};

}  // namespace

BoxScanner::BoxScanner(const proof::NaturalPiece& piece, const std::vector<Variable>& given,
                       const std::vector<Variable>& sought, std::span<const std::int64_t> extents)
    : first_loop_(1 + given.size()) {
  std::vector<Linear> equations = piece.zero;
  std::vector<Linear> sums = piece.non_negative;
  for (const Variable variable : piece.hidden) sums.push_back(Linear::of(variable));
  Linear cell;
  for (std::size_t i = 0; i < sought.size(); ++i) {
    sums.push_back(Linear::of(sought[i]));
    sums.push_back(Linear::number(extents[i] - 1) - Linear::of(sought[i]));
    cell = extents[i] * cell + Linear::of(sought[i]);
  }
  sums.push_back(cell);
  solve_equations(equations, sums, given);
  cell = sums.back();
  sums.pop_back();
  for (const Linear& equation : equations) sums.insert(sums.end(), {equation, -1 * equation});

  std::vector<Variable> columns = given;
  for (const auto* variables : {&piece.hidden, &sought}) {
    for (const Variable variable : *variables) {
      const auto uses = [&](const Linear& sum) { return sum.factors.contains(variable); };
      if (std::count(given.begin(), given.end(), variable) == 0 &&
          std::any_of(sums.begin(), sums.end(), uses)) {
        columns.push_back(variable);
      }
    }
  }
  const auto row_of = [&](const Linear& sum) {
    Row row{std::clamp(sum.constant.word(), -max_constant, max_constant)};
    for (const Variable variable : columns) {
      row.push_back(sum.factors.contains(variable) ? sum.factors.at(variable).word() : 0);
      if (row.back() > max_factor || row.back() < -max_factor) {
        throw over_limit("the moves multiply by too much to list");
      }
    }
    return row;
  };

  Inequalities left;
  for (const Linear& sum : sums) left.add(sum);
  bounds_.resize(1 + columns.size());
  for (std::size_t column = columns.size(); column >= first_loop_; --column) {
    for (const Linear& sum : left.eliminate(columns[column - 1])) {
      bounds_[column].push_back(row_of(sum));
    }
  }
  for (const auto& [factors, constant] : left.all()) {
    const auto is_negative = [](const auto& term) { return term.second < 0; };
    if (constant < 0 || std::any_of(factors.begin(), factors.end(), is_negative)) {
      guards_.push_back(row_of({factors, constant}));
    }
  }
  cell_ = row_of(cell);
  values_.assign(1 + columns.size(), 1);
}

std::int64_t BoxScanner::partial_sum(const Row& row, std::size_t columns) const {
  std::int64_t sum = 0;
  for (std::size_t i = 0; i < columns; ++i) sum += row[i] * values_[i];
  return sum;
}

void BoxScanner::scan(std::span<const std::int64_t> given, std::vector<Run>& runs, Budget& budget) {
  budget.tick(static_cast<std::int64_t>(guards_.size()) + 1);
  std::copy(given.begin(), given.end(), values_.begin() + 1);
  for (const Row& guard : guards_) {
    if (partial_sum(guard, first_loop_) < 0) return;
  }
  if (first_loop_ == values_.size()) return runs.push_back({partial_sum(cell_, first_loop_), 0, 1});
  loop(first_loop_, runs, budget);
}

void BoxScanner::loop(std::size_t column, std::vector<Run>& runs, Budget& budget) {
  budget.tick(static_cast<std::int64_t>(bounds_[column].size()) + 1);
  std::int64_t low = 0;
  std::int64_t high = max_value;
  for (const Row& bound : bounds_[column]) {
    const std::int64_t rest = partial_sum(bound, column);
    const std::int64_t size = std::abs(bound[column]);
    const std::int64_t room = size == 1 ? rest : floor_divide(rest, size);
    if (bound[column] > 0) {
      low = std::max(low, -room);
    } else {
      high = std::min(high, room);
    }
  }
  if (low > high) return;
  if (column + 1 == values_.size()) {
    const std::int64_t stride = cell_[column];
    return runs.push_back(
        {partial_sum(cell_, column) + low * stride, stride, stride == 0 ? 1 : high - low + 1});
  }
  for (values_[column] = low; values_[column] <= high; ++values_[column]) {
    loop(column + 1, runs, budget);
  }
}

}  // namespace whowins::discover
