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
#include "discover/heap_terms.hpp"

namespace whowins::discover {
namespace {

using automata::Numeration;
using check::Reading;
using rules::Expr;
using rules::Op;
using Point = std::vector<std::int64_t>;
using Values = std::span<const std::int64_t>;

constexpr int max_beatty_gap = 7;
/// A shift by more leaves more exceptions in the corner than a statement may have.
constexpr int max_beatty_shift = Reading::max_exceptions;
constexpr std::size_t sample_size = 200;  // Of lost cells, and of others.
constexpr std::size_t max_survivors = 12;
constexpr std::size_t max_patterns = 2;
constexpr std::int64_t max_xor_offset = 3;
constexpr double max_xor_choices = 3e6;

/// What a candidate says of a cell, from the values of its terms.
struct Test {
  Reading::Kind kind;
  Numeration numeration = Numeration::base(2);
  std::int64_t beatty_shift = 0;
  std::int64_t offset = 0;  // What a Grundy value has beyond the xor.

  bool operator==(const Test&) const = default;

  [[nodiscard]] std::int64_t cell(Values values) const {
    if (kind == Reading::Kind::formula) return nim_sum(values) + offset;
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
    if (kind == Reading::Kind::smallest_part) {
      return values[0] == 0 || (values[0] > 0 && values[1] < smallest_part(values[0]));
    }
    if (kind == Reading::Kind::tribonacci_triple) {
      std::array heaps{values[0], values[1], values[2]};
      std::ranges::sort(heaps);
      const auto [a, b, c] = heaps;
      return c == 0 || (a > 0 && b <= 2 * a && c <= 2 * b && last_zeros(a - 1) != 0 &&
                        b == with_a_zero(a - 1) + 2 && c == with_a_zero(b - 1) + 2);
    }
    const auto [low, high] = std::minmax(values[0], values[1]);
    if (low < 0) return false;
    if (kind == Reading::Kind::shifted_pair)
      return high == with_a_zero(low) && (low == 0 || last_zeros(low) % 2 == 0);
    const std::int64_t q = numeration.a();
    const std::int64_t gap = high - low;
    if (gap % q != beatty_shift) return false;
    const std::int64_t times_alpha = ((2 - q) * gap + integer_root((q * q + 4) * gap * gap)) / 2;
    return low == floor_divide(times_alpha + (beatty_shift > 0 ? q - 2 * beatty_shift : 0), q);
  }

  [[nodiscard]] std::int64_t with_a_zero(std::int64_t number) const {
    automata::Digits digits = numeration.write(number);
    digits.push_back(0);
    return numeration.read(digits).word();
  }
  /// -1 for 0.
  [[nodiscard]] std::int64_t last_zeros(std::int64_t number) const {
    const automata::Digits digits = numeration.write(number);
    const auto is_not_zero = [](int digit) { return digit != 0; };
    return number == 0
               ? -1
               : std::find_if(digits.rbegin(), digits.rend(), is_not_zero) - digits.rbegin();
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
  Search(const NaturalTable& table, const check::NaturalGame& game, Budget& budget)
      : table_(table), game_(game), budget_(budget), width_(table.extents.size()) {
    take_sample();
  }

  std::vector<Pattern> run() {
    if (sample_.empty()) return {};
    std::vector<std::vector<Column>> heaps;
    const auto room = static_cast<std::size_t>(std::pow(max_xor_choices, 1.0 / double(width_)));
    for (std::size_t x = 0; x < width_; ++x) {
      heaps.push_back(columns(heap_terms(game_, x, table_.extents[x], budget_), false));
      heaps.back().resize(std::min(heaps.back().size(), room));
    }
    if (table_.value == check::Value::grundy) {
      try_all(heaps, {{Reading::Kind::formula}});
      return best();
    }
    try_all(heaps, {{Reading::Kind::nim_sum}, {Reading::Kind::misere_nim_sum}});

    std::vector<Test> beatty;
    for (int q = 1; q <= max_beatty_gap; ++q) {
      for (int shift = 0; shift < q; ++shift) {
        beatty.push_back({Reading::Kind::beatty_pair, Numeration::ostrowski(q), shift});
      }
    }
    const std::vector<Test> parts{{Reading::Kind::smallest_part, Numeration::base(2)},
                                  {Reading::Kind::smallest_part, Numeration::fibonacci()}};
    std::vector<std::vector<Column>> scaled;
    scaled.reserve(width_);
    for (std::size_t x = 0; x < width_; ++x) scaled.push_back(columns(scaled_terms(x), true));
    for (std::size_t x = 0; x < width_; ++x) {
      for (std::size_t y = 0; y < width_; ++y) {
        if (x < y) try_all({scaled[x], scaled[y]}, beatty);
        if (x < y && width_ == 2) try_all({far_shifted(x), far_shifted(y)}, beatty);
        if (x != y) try_all({never_negative(scaled[x]), scaled[y]}, parts);
      }
    }
    try_spellings();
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
      budget_.tick(2 * std::ssize(sample_));
      std::vector<std::int64_t> values;
      values.reserve(sample_.size());
      for (const Sample& sample : sample_) values.push_back(term.at(sample.point));
      if (!may_be_negative && *std::min_element(values.begin(), values.end()) < 0) continue;
      if (seen.insert(values).second) result.push_back({term, std::move(values)});
    }
    return result;
  }

  /// Patterns in the heaps' own digits: Fraenkel's pairs, and the Tribonacci triples.
  void try_spellings() {
    std::vector<std::vector<Column>> heaps;
    heaps.reserve(width_);
    for (std::size_t x = 0; x < width_; ++x) heaps.push_back(columns({{.x = x}}, false));
    if (width_ == 3) try_all(heaps, {{Reading::Kind::tribonacci_triple, Numeration::tribonacci()}});
    for (int a = 2; a < Numeration::max_digits && width_ == 2; ++a) {
      for (int b = 2; b <= a; ++b)
        try_all(heaps, {{Reading::Kind::shifted_pair, Numeration::with_recurrence(a, b).value()}});
    }
  }

  std::vector<Column> far_shifted(std::size_t x) {
    std::vector<Term> terms;
    for (int shift = -max_beatty_shift; shift <= max_beatty_shift; ++shift) {
      terms.push_back({.x = x, .shift = shift});
    }
    return columns(std::move(terms), true);
  }

  static std::vector<Column> never_negative(std::vector<Column> scaled) {
    std::erase_if(scaled, [](const Column& column) { return column.term.shift < 0; });
    return scaled;
  }

  /// Every test on every choice of one column from each list.
  void try_all(const std::vector<std::vector<Column>>& lists, const std::vector<Test>& tests) {
    std::vector<std::size_t> choice(lists.size());
    std::vector<std::int64_t> values(lists.size());
    const auto fits = [&](Test& test) {
      for (std::size_t s = 0; s < sample_.size(); ++s) {
        budget_.tick(4);
        for (std::size_t i = 0; i < lists.size(); ++i) values[i] = lists[i][choice[i]].values[s];
        if (s == 0 && test.kind == Reading::Kind::formula) {
          test.offset = sample_[s].cell - test.cell(values);
          if (std::abs(test.offset) > max_xor_offset) return false;
        }
        if (test.cell(values) != sample_[s].cell) return false;
      }
      return true;
    };
    for (std::size_t carry = 0; carry < lists.size();) {
      for (Test test : tests) {
        if (!fits(test)) continue;
        Candidate candidate{test, {}, test.beatty_shift > 0 || test.offset != 0 ? 1 : 0};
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
    const auto is_same = [&](const Candidate& other) {
      return other.test == candidate.test && other.terms == candidate.terms;
    };
    if (std::ranges::any_of(survivors_, is_same)) return;
    const auto simpler = [](const Candidate& a, const Candidate& b) {
      return a.complexity < b.complexity;
    };
    const auto place = std::upper_bound(survivors_.begin(), survivors_.end(), candidate, simpler);
    survivors_.insert(place, std::move(candidate));
    if (survivors_.size() > max_survivors) survivors_.pop_back();
  }

  std::optional<Pattern> on_whole_table(const Candidate& candidate) {
    const bool is_grundy = table_.value == check::Value::grundy;
    Pattern pattern{{candidate.test.kind, {}}, candidate.test.numeration};
    Point point(width_);
    std::vector<std::int64_t> values(candidate.terms.size());
    for (const NaturalTable::Cell cell : table_.cells) {
      budget_.tick(8);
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
    if (const std::int64_t offset = candidate.test.offset; offset != 0) {
      terms = {rules::make(offset > 0 ? Op::add : Op::subtract,
                           {terms[0], rules::number(std::abs(offset))})};
    }
    if (candidate.test.beatty_shift > 0)
      terms.push_back(rules::number(candidate.test.beatty_shift));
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
  const check::NaturalGame& game_;
  Budget& budget_;
  std::size_t width_;
  std::vector<Sample> sample_;
  std::vector<Candidate> survivors_;  // The simplest first.
};

}  // namespace

std::vector<Pattern> find_patterns(const NaturalTable& table, const check::NaturalGame& game,
                                   Budget& budget) {
  return Search(table, game, budget).run();
}

}  // namespace whowins::discover
