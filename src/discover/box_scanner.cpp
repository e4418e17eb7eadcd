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

using automata::Variable;

// Within these, no sum of products overflows. A larger constant is as good as this one in a table.
constexpr std::int64_t max_factor = std::int64_t{1} << 26;
constexpr std::int64_t max_value = std::int64_t{1} << 30;
constexpr std::int64_t max_constant = std::int64_t{1} << 60;
constexpr std::size_t max_bounds = 2000;

/// Takes out each variable that is not given and that an equation fixes, from `others` too.
void solve_equations(std::vector<Affine>& equations, std::vector<Affine>& others,
                     const std::vector<Variable>& given) {
  for (std::size_t i = 0; i < equations.size(); ++i) {
    const Affine equation = equations[i];
    const std::vector<Variable> used = equation.variables();
    const auto fixed = std::ranges::find_if(used, [&](Variable variable) {
      return abs(equation.at(variable)) == 1 && std::ranges::count(given, variable) == 0;
    });
    if (fixed == used.end()) continue;
    for (auto* sums : {&equations, &others}) {
      for (Affine& sum : *sums) sum = sum - sum.at(*fixed) * equation.at(*fixed) * equation;
    }
  }
}

/// Inequalities, of which only the tightest in each direction is kept.
class Inequalities {
 public:
  void add(Affine sum) {
    Integer common;
    while (!sum.coefficients.empty() && sum.coefficients.back() == 0) sum.coefficients.pop_back();
    for (const Integer& factor : sum.coefficients) common = gcd(common, factor);
    if (common > 1) {
      for (Integer& factor : sum.coefficients) factor = factor / common;
      sum.constant = sum.constant / common;
    }
    if (sum.is_constant() && sum.constant >= 0) return;
    Integer& constant = constants_.try_emplace(sum.coefficients, sum.constant).first->second;
    constant = std::min(constant, sum.constant);
  }

  /// Removes those on `variable`, and adds what they imply for the others.
  std::vector<Affine> eliminate(Variable variable) {
    std::vector<Affine> bounds;
    std::erase_if(constants_, [&](const auto& entry) {
      const Affine sum{entry.first, entry.second};
      if (sum.at(variable) != 0) bounds.push_back(sum);
      return sum.at(variable) != 0;
    });
    for (const Affine& lower : bounds) {
      for (const Affine& upper : bounds) {
        const Integer up = lower.at(variable);
        const Integer down = upper.at(variable);
        if (up > 0 && down < 0) add(up * upper - down * lower);
      }
      if (constants_.size() > max_bounds) throw over_limit("the moves are too tangled to list");
    }
    return bounds;
  }

  [[nodiscard]] const auto& all() const { return constants_; }

 private:
  std::map<std::vector<Integer>, Integer> constants_;
};

}  // namespace

BoxScanner::BoxScanner(const check::NaturalPiece& piece, const std::vector<Variable>& given,
                       const std::vector<Variable>& sought, std::span<const std::int64_t> extents)
    : first_loop_(1 + given.size()) {
  std::vector<Affine> equations = piece.zero;
  std::vector<Affine> sums = piece.non_negative;
  for (const Variable variable : piece.hidden) sums.push_back(term(variable));
  Affine cell;
  for (std::size_t i = 0; i < sought.size(); ++i) {
    sums.push_back(term(sought[i]));
    sums.push_back(Affine::number(extents[i] - 1) - term(sought[i]));
    cell = extents[i] * cell + term(sought[i]);
  }
  sums.push_back(cell);
  solve_equations(equations, sums, given);
  cell = sums.back();
  sums.pop_back();
  for (const Affine& equation : equations) sums.insert(sums.end(), {equation, -1 * equation});

  std::vector<Variable> columns = given;
  for (const auto* variables : {&piece.hidden, &sought}) {
    for (const Variable variable : *variables) {
      const auto uses = [&](const Affine& sum) { return sum.at(variable) != 0; };
      if (std::count(given.begin(), given.end(), variable) == 0 &&
          std::any_of(sums.begin(), sums.end(), uses)) {
        columns.push_back(variable);
      }
    }
  }
  const auto row_of = [&](const Affine& sum) {
    Row row{std::clamp(sum.constant.word(), -max_constant, max_constant)};
    for (const Variable variable : columns) {
      row.push_back(sum.at(variable).word());
      if (row.back() > max_factor || row.back() < -max_factor) {
        throw over_limit("the moves multiply by too much to list");
      }
    }
    return row;
  };

  Inequalities left;
  for (const Affine& sum : sums) left.add(sum);
  bounds_.resize(1 + columns.size());
  for (std::size_t column = columns.size(); column >= first_loop_; --column) {
    for (const Affine& sum : left.eliminate(columns[column - 1])) {
      bounds_[column].push_back(row_of(sum));
    }
  }
  for (const auto& [factors, constant] : left.all()) {
    const auto is_negative = [](const Integer& factor) { return factor < 0; };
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
  budget.tick(2 * std::ssize(guards_) + 2);
  std::copy(given.begin(), given.end(), values_.begin() + 1);
  for (const Row& guard : guards_) {
    if (partial_sum(guard, first_loop_) < 0) return;
  }
  if (first_loop_ == values_.size()) return runs.push_back({partial_sum(cell_, first_loop_), 0, 1});
  loop(first_loop_, runs, budget);
}

void BoxScanner::loop(std::size_t column, std::vector<Run>& runs, Budget& budget) {
  budget.tick(2 * std::ssize(bounds_[column]) + 2);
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
