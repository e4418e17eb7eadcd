#include "discover/heap_terms.hpp"

#include <algorithm>
#include <map>

#include "discover/natural_table.hpp"

namespace whowins::discover {
namespace {

using rules::Expr;
using rules::Op;

constexpr std::int64_t max_modulus = 32;
constexpr std::int64_t max_listed = 64;

Expr then(const Expr& expr, Op op, const Integer& value) {
  return rules::make(op, {expr, rules::number(value)});
}

/// "key in [1, 3] ? 1 : key == 4 ? 2 : otherwise", from the keys of each value.
Expr choices(const Expr& key, const std::map<std::int64_t, std::vector<Expr>>& keys,
             Expr otherwise) {
  for (auto entry = keys.rbegin(); entry != keys.rend(); ++entry) {
    const auto& [value, items] = *entry;
    const Expr test = items.size() == 1
                          ? rules::make(Op::equal, {key, items[0]})
                          : rules::make(Op::member, {key, rules::make(Op::list, items)});
    otherwise = rules::make(Op::choice, {test, rules::number(value), otherwise});
  }
  return otherwise;
}

Expr listed_values(const Term& term, const Expr& heap, const Integer& least) {
  const auto size = static_cast<std::int64_t>(term.listed.size());
  const std::int64_t start = size - term.modulus;
  const auto periodic = [&](std::int64_t i) {
    return term.listed[start + (Integer(i - start) % term.modulus).word()];
  };
  std::map<std::int64_t, std::vector<Expr>> remainders;
  for (std::int64_t rest = 0; rest < term.modulus; ++rest) {
    remainders[periodic(((rest - least) % term.modulus).word())].push_back(rules::number(rest));
  }
  const Expr usual = rules::number(remainders.begin()->first);
  remainders.erase(remainders.begin());
  std::map<std::int64_t, std::vector<Expr>> early;
  for (std::int64_t i = 0; i < start; ++i) {
    if (term.listed[i] != periodic(i)) early[term.listed[i]].push_back(rules::number(least + i));
  }
  return choices(heap, early, choices(then(heap, Op::remainder, term.modulus), remainders, usual));
}

/// The Grundy values of the heap with all others empty, if they soon repeat.
std::optional<Term> heap_alone(const check::NaturalGame& game, std::size_t x, Budget& budget) {
  std::vector<std::int64_t> box(game.width(), 1);
  box[x] = 4 * max_listed;
  const auto cells = solve_table(game, check::Value::grundy, box, 2'000'000, budget).cells;
  const auto is_missing = [](NaturalTable::Cell cell) { return cell < 0; };
  const std::int64_t known = std::find_if(cells.begin(), cells.end(), is_missing) - cells.begin();
  for (std::int64_t period = 1; period <= max_listed; ++period) {
    std::int64_t end = known;
    while (end > period && cells[end - 1] == cells[end - 1 - period]) --end;
    if (end <= max_listed && 2 * end < known) {
      return Term{.x = x, .modulus = period, .listed = {cells.begin(), cells.begin() + end}};
    }
  }
  return std::nullopt;
}

}  // namespace

std::int64_t Term::at(const std::vector<std::int64_t>& point) const {
  std::int64_t value = factor * point[x] + other_factor * point[other] + shift;
  if (value < 0) return -1;
  if (!listed.empty()) {
    const std::int64_t start = static_cast<std::int64_t>(listed.size()) - modulus;
    return listed[value < start ? value : start + (value - start) % modulus];
  }
  if (modulus != 0) value %= modulus;
  if (divisor != 1) value /= divisor;
  return last_modulus != 0 ? value % last_modulus : value;
}

int Term::complexity() const {
  if (factor == 0) return 0;
  if (!listed.empty()) return 7;
  return 2 + (factor != 1) + 2 * (other_factor != 0) + (shift != 0) + 2 * (modulus != 0) +
         2 * (divisor != 1) + 2 * (last_modulus != 0);
}

Expr Term::to_expr(const check::NaturalGame& game) const {
  const auto name = [&](std::size_t i) { return rules::variable(game.linear().slots[i]); };
  if (!listed.empty()) return listed_values(*this, name(x), game.least()[x]);
  const Integer constant = shift - factor * game.least()[x] - other_factor * game.least()[other];
  Expr expr = name(x);
  if (factor > 1) expr = rules::make(Op::multiply, {rules::number(factor), expr});
  if (other_factor != 0) {
    expr = rules::make(other_factor > 0 ? Op::add : Op::subtract, {expr, name(other)});
  }
  if (factor < 0) {
    expr = rules::make(Op::subtract, {rules::number(constant), expr});
  } else if (constant != 0) {
    expr = then(expr, constant > 0 ? Op::add : Op::subtract, abs(constant));
  }
  if (modulus != 0) expr = then(expr, Op::remainder, modulus);
  if (divisor != 1) expr = then(expr, Op::divide, divisor);
  return last_modulus != 0 ? then(expr, Op::remainder, last_modulus) : expr;
}

std::vector<Term> heap_terms(const check::NaturalGame& game, std::size_t x, std::int64_t extent,
                             Budget& budget) {
  std::vector<Term> terms{{.factor = 0}};
  const auto add_reduced = [&](Term term, std::int64_t most) {
    terms.push_back(term);
    for (term.modulus = 2; term.modulus <= std::min(most, extent); ++term.modulus) {
      terms.push_back(term);
    }
  };
  add_reduced({.x = x}, max_modulus);
  if (const Integer& least = game.least()[x]; least > 0 && least.bit_length() < 32) {
    terms.push_back({.x = x, .shift = least.word()});
  }
  if (const auto cap = game.linear().domain.highest(x)) {
    const Integer room = *cap - game.least()[x];
    if (room.bit_length() < 60) add_reduced({.x = x, .factor = -1, .shift = room.word()}, 8);
  }
  for (std::size_t y = 0; y < game.least().size(); ++y) {
    const Integer apart = game.least()[x] - game.least()[y];
    if (y == x || apart.bit_length() > 32) continue;
    for (const std::int64_t shift : {apart.word(), apart.word() - 1}) {
      add_reduced({.x = x, .other = y, .other_factor = -1, .shift = shift}, 8);
    }
    if (x < y) add_reduced({.x = x, .other = y, .other_factor = 1}, 8);
  }
  for (std::int64_t divisor = 2; divisor <= 6; ++divisor) {
    terms.push_back({.x = x, .divisor = divisor});
    terms.push_back({.x = x, .shift = divisor - 1, .divisor = divisor});
    for (std::int64_t modulus = 2 * divisor; modulus <= 14; ++modulus) {
      terms.push_back({.x = x, .modulus = modulus, .divisor = divisor});
    }
  }
  for (std::int64_t modulus = 3; modulus <= 11; modulus += 2) {
    terms.push_back({.x = x, .modulus = modulus, .last_modulus = 2});
  }
  if (auto alone = heap_alone(game, x, budget)) terms.push_back(std::move(*alone));
  return terms;
}

std::vector<Term> scaled_terms(std::size_t x) {
  std::vector<Term> terms;
  for (std::int64_t shift = -2; shift <= 2; ++shift) {
    for (std::int64_t divisor = 1; divisor <= 4; ++divisor) {
      terms.push_back({.x = x, .shift = shift, .divisor = divisor});
    }
    terms.push_back({.x = x, .factor = 2, .shift = shift});
  }
  return terms;
}

}  // namespace whowins::discover
