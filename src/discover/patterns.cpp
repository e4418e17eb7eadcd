// Looks for the well-known kinds of solution in a table. Each is a test on a few *terms*: a heap,
// or its distance to another or to its cap, perhaps reduced by a remainder or a quotient. Every
// choice of terms meets a sample of the table, where most fail at the first cell, and the simplest
// survivors meet all of it. Tested in tests/proof/automaton_test.cpp.
#include "discover/patterns.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "core/number_theory.hpp"

namespace whowins::discover {
namespace {

using automata::Numeration;
using proof::Reading;
using rules::Expr;
using rules::Op;
using Point = std::vector<std::int64_t>;
using Values = std::span<const std::int64_t>;

constexpr int max_beatty_gap = 7;
constexpr std::size_t sample_size = 200;  // Of lost cells, and of others.
constexpr std::size_t max_survivors = 12;
constexpr std::size_t max_patterns = 2;
constexpr double max_xor_choices = 3e6;

/// factor * x + other_factor * other + shift, over the table's coordinates; then `% modulus`,
/// `/ divisor` and `% last_modulus`.
struct Term {
  std::size_t x = 0;
  std::int64_t factor = 1;
  std::size_t other = 0;
  std::int64_t other_factor = 0;
  std::int64_t shift = 0;
  std::int64_t modulus = 0;
  std::int64_t divisor = 1;
  std::int64_t last_modulus = 0;

  /// Negative where the term makes no sense.
  [[nodiscard]] std::int64_t at(const Point& point) const {
    std::int64_t value = factor * point[x] + other_factor * point[other] + shift;
    if (value < 0) return -1;
    if (modulus != 0) value %= modulus;
    if (divisor != 1) value /= divisor;
    return last_modulus != 0 ? value % last_modulus : value;
  }

  [[nodiscard]] int complexity() const {
    if (factor == 0) return 0;
    return 2 + (factor != 1) + 2 * (other_factor != 0) + (shift != 0) + 2 * (modulus != 0) +
           2 * (divisor != 1) + 2 * (last_modulus != 0);
  }

  [[nodiscard]] Expr to_expr(const proof::NaturalGame& game) const {
    const auto name = [&](std::size_t i) { return rules::variable(game.linear().slots[i]); };
    const auto then = [](const Expr& expr, Op op, const Integer& value) {
      return rules::make(op, {expr, rules::number(value)});
    };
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
};

/// What a candidate says of a cell, from the values of its terms.
struct Test {
  Reading::Kind kind;
  Numeration numeration = Numeration::base(2);

  [[nodiscard]] std::int64_t cell(Values values) const {
    if (kind == Reading::Kind::formula) return nim_sum(values);
    return is_lost(values) ? NaturalTable::lost : NaturalTable::won;
  }

 private:
  static std::int64_t nim_sum(Values values) {
    std::int64_t sum = 0;
    for (const std::int64_t value : values) sum ^= value;
    return sum;
  }

  [[nodiscard]] bool is_lost(Values values) const {
    if (kind == Reading::Kind::nim_sum) return nim_sum(values) == 0;
    if (kind == Reading::Kind::misere_nim_sum) {
      return nim_sum(values) == (*std::max_element(values.begin(), values.end()) <= 1 ? 1 : 0);
    }
    const auto [low, high] = std::minmax(values[0], values[1]);
    if (low < 0) return false;
    if (kind == Reading::Kind::smallest_part) {
      return values[0] == 0 || values[1] < smallest_part(values[0]);
    }
    const std::int64_t q = numeration.a();
    const std::int64_t n = (high - low) / q;
    return (high - low) % q == 0 && low == ((2 - q) * n + integer_root((q * q + 4) * n * n)) / 2;
  }

  [[nodiscard]] std::int64_t smallest_part(std::int64_t rest) const {
    for (;;) {
      std::int64_t place = 1;
      for (std::int64_t above = numeration.digits(); above <= rest;) {
        place = std::exchange(above, numeration.a() * above + numeration.b() * place);
      }
      rest %= place;
      if (rest == 0) return place;
    }
  }
};

class Search {
 public:
  Search(const NaturalTable& table, const proof::NaturalGame& game, Budget& budget)
      : table_(table), game_(game), budget_(budget), width_(table.extents.size()) {
    take_sample();
  }

  std::vector<Pattern> run() {
    if (sample_.empty()) return {};
    std::vector<std::vector<Column>> heaps;
    for (std::size_t x = 0; x < width_; ++x) heaps.push_back(heap_terms(x));
    if (table_.value == proof::Value::grundy) {
      try_all(heaps, {{Reading::Kind::formula}});
      return best();
    }
    try_all(heaps, {{Reading::Kind::nim_sum}, {Reading::Kind::misere_nim_sum}});

    std::vector<Test> beatty;
    for (int q = 1; q <= max_beatty_gap; ++q) {
      beatty.push_back({Reading::Kind::beatty_pair, Numeration::ostrowski(q)});
    }
    const std::vector<Test> parts{{Reading::Kind::smallest_part, Numeration::base(2)},
                                  {Reading::Kind::smallest_part, Numeration::fibonacci()}};
    for (std::size_t x = 0; x < width_; ++x) {
      for (std::size_t y = 0; y < width_; ++y) {
        if (x < y) try_all({scaled_terms(x), scaled_terms(y)}, beatty);
        if (x != y) try_all({scaled_terms(x), scaled_terms(y)}, parts);
      }
    }
    return best();
  }

 private:
  struct Sample {
    Point point;
    NaturalTable::Cell cell;
  };
  /// A term, with its value at each sample.
  struct Column {
    Term term;
    std::vector<std::int64_t> values;
  };
  struct Candidate {
    Test test;
    std::vector<Term> terms;
    int complexity;
  };

  /// Lost cells and others by turns, away from the corner, where exceptions lie.
  void take_sample() {
    std::array<std::vector<std::int64_t>, 2> chosen;
    std::array<std::uint64_t, 2> seen{};
    std::minstd_rand random(1);  // NOLINT(*-random-generator-seed): results must repeat.
    for (std::size_t cell = 0; cell < table_.cells.size(); ++cell) {
      if (table_.cells[cell] < 0) continue;
      const std::size_t group = table_.cells[cell] == 0 ? 0 : 1;
      if (chosen[group].size() < sample_size) chosen[group].push_back(std::int64_t(cell));
      const std::uint64_t slot = random() % ++seen[group];
      if (slot < sample_size) chosen[group][slot] = static_cast<std::int64_t>(cell);
    }
    const std::int64_t near = *std::max_element(table_.extents.begin(), table_.extents.end()) / 4;
    for (std::size_t i = 0; i < sample_size; ++i) {
      for (const auto& cells : chosen) {
        if (i >= cells.size()) continue;
        Sample sample{{}, table_.cells[cells[i]]};
        table_.locate(cells[i], sample.point);
        if (*std::max_element(sample.point.begin(), sample.point.end()) >= near) {
          sample_.push_back(std::move(sample));
        }
      }
    }
  }

  /// Without those that the sample cannot tell from a simpler one.
  std::vector<Column> columns(std::vector<Term> terms, bool may_be_negative) {
    std::stable_sort(terms.begin(), terms.end(),
                     [](const Term& a, const Term& b) { return a.complexity() < b.complexity(); });
    std::vector<Column> result;
    std::set<std::vector<std::int64_t>> seen;
    for (const Term& term : terms) {
      budget_.tick(static_cast<std::int64_t>(sample_.size()));
      std::vector<std::int64_t> values;
      values.reserve(sample_.size());
      for (const Sample& sample : sample_) values.push_back(term.at(sample.point));
      if (!may_be_negative && *std::min_element(values.begin(), values.end()) < 0) continue;
      if (seen.insert(values).second) result.push_back({term, std::move(values)});
    }
    return result;
  }

  /// The Grundy values that everyday rules give a heap, or the gap beside it.
  std::vector<Column> heap_terms(std::size_t x) {
    std::vector<Term> terms{{.factor = 0}};
    const auto add_reduced = [&](Term term, std::int64_t most) {
      terms.push_back(term);
      for (term.modulus = 2; term.modulus <= most; ++term.modulus) terms.push_back(term);
    };
    const std::int64_t most = std::min<std::int64_t>(table_.extents[x], 32);
    add_reduced({.x = x}, most);
    if (const auto cap = game_.linear().domain.highest(x); cap && cap->bit_length() < 60) {
      add_reduced({.x = x, .factor = -1, .shift = (*cap - game_.least()[x]).word()}, 8);
    }
    for (std::size_t y = 0; y < width_; ++y) {
      const Integer apart = game_.least()[x] - game_.least()[y];
      if (y == x || apart.bit_length() > 32) continue;
      for (const std::int64_t shift : {apart.word(), apart.word() - 1}) {
        add_reduced({.x = x, .other = y, .other_factor = -1, .shift = shift}, 8);
      }
      if (x < y) add_reduced({.x = x, .other = y, .other_factor = 1}, 8);
    }
    for (std::int64_t divisor = 2; divisor <= 6; ++divisor) {
      terms.push_back({.x = x, .divisor = divisor});
      terms.push_back({.x = x, .shift = divisor - 1, .divisor = divisor});
      for (std::int64_t modulus = divisor + 1; modulus <= std::min(most, 7 * divisor); ++modulus) {
        if (modulus <= 14) terms.push_back({.x = x, .modulus = modulus, .divisor = divisor});
      }
    }
    for (std::int64_t modulus = 3; modulus <= 11; modulus += 2) {
      terms.push_back({.x = x, .modulus = modulus, .last_modulus = 2});
    }
    std::vector<Column> result = columns(std::move(terms), false);
    const auto room = static_cast<std::size_t>(std::pow(max_xor_choices, 1.0 / double(width_)));
    result.resize(std::min(result.size(), room));
    return result;
  }

  std::vector<Column> scaled_terms(std::size_t x) {
    std::vector<Term> terms;
    for (std::int64_t shift = -2; shift <= 2; ++shift) {
      for (std::int64_t scale = 1; scale <= 4; ++scale) {
        terms.push_back({.x = x, .shift = shift, .divisor = scale});
      }
      terms.push_back({.x = x, .factor = 2, .shift = shift});
    }
    return columns(std::move(terms), true);
  }

  /// Every test on every choice of one column from each list.
  void try_all(const std::vector<std::vector<Column>>& lists, const std::vector<Test>& tests) {
    std::vector<std::size_t> choice(lists.size());
    std::vector<std::int64_t> values(lists.size());
    const auto fits = [&](const Test& test) {
      for (std::size_t s = 0; s < sample_.size(); ++s) {
        budget_.tick(2);
        for (std::size_t i = 0; i < lists.size(); ++i) values[i] = lists[i][choice[i]].values[s];
        if (test.cell(values) != sample_[s].cell) return false;
      }
      return true;
    };
    for (std::size_t carry = 0; carry < lists.size();) {
      for (const Test& test : tests) {
        if (!fits(test)) continue;
        Candidate candidate{test, {}, 0};
        for (std::size_t i = 0; i < lists.size(); ++i) {
          const Term& term = lists[i][choice[i]].term;
          if (term.factor != 0) candidate.terms.push_back(term);
          candidate.complexity += term.complexity();
        }
        if (!candidate.terms.empty()) keep(std::move(candidate));
      }
      for (carry = 0; carry < lists.size() && ++choice[carry] == lists[carry].size(); ++carry) {
        choice[carry] = 0;
      }
    }
  }

  void keep(Candidate candidate) {
    const auto simpler = [](const Candidate& a, const Candidate& b) {
      return a.complexity < b.complexity;
    };
    const auto place = std::upper_bound(survivors_.begin(), survivors_.end(), candidate, simpler);
    survivors_.insert(place, std::move(candidate));
    if (survivors_.size() > max_survivors) survivors_.pop_back();
  }

  std::optional<Pattern> on_whole_table(const Candidate& candidate) {
    const bool is_grundy = table_.value == proof::Value::grundy;
    Pattern pattern{{candidate.test.kind, {}}, candidate.test.numeration};
    Point point(width_);
    std::vector<std::int64_t> values(candidate.terms.size());
    for (const NaturalTable::Cell cell : table_.cells) {
      budget_.tick(4);
      for (std::size_t i = 0; i < values.size(); ++i) values[i] = candidate.terms[i].at(point);
      if (cell >= 0 && candidate.test.cell(values) != cell) {
        if (is_grundy || cell == NaturalTable::drawn ||
            pattern.exceptions.size() == Reading::max_exceptions) {
          return std::nullopt;
        }
        pattern.exceptions.emplace_back(point.begin(), point.end());
      }
      for (std::size_t i = width_; i-- > 0 && ++point[i] == table_.extents[i];) point[i] = 0;
    }
    std::vector<Expr>& terms = pattern.reading.terms;
    for (const Term& term : candidate.terms) {
      terms.push_back(term.to_expr(game_));
      if (is_grundy && terms.size() == 2) terms = {rules::make(Op::bit_xor, terms)};
    }
    return pattern;
  }

  std::vector<Pattern> best() {
    std::vector<Pattern> patterns;
    for (const Candidate& candidate : survivors_) {
      std::optional<Pattern> pattern = on_whole_table(candidate);
      if (!pattern) continue;
      patterns.push_back(std::move(*pattern));
      if (patterns.back().exceptions.empty()) break;
    }
    std::stable_sort(patterns.begin(), patterns.end(), [](const Pattern& a, const Pattern& b) {
      return a.exceptions.size() < b.exceptions.size();
    });
    while (patterns.size() > max_patterns) patterns.pop_back();
    return patterns;
  }

  const NaturalTable& table_;
  const proof::NaturalGame& game_;
  Budget& budget_;
  std::size_t width_;
  std::vector<Sample> sample_;
  std::vector<Candidate> survivors_;  // The simplest first.
};

}  // namespace

std::vector<Pattern> find_patterns(const NaturalTable& table, const proof::NaturalGame& game,
                                   Budget& budget) {
  return Search(table, game, budget).run();
}

}  // namespace whowins::discover
