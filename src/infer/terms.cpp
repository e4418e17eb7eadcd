// Bottom-up enumeration: the terms of each cost are made of cheaper ones, and only the first that
// behaves in some way on the examples is kept. Tested in tests/infer/.
#include "infer/terms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

namespace whowins::infer {
namespace {

using Word = std::int64_t;

struct UnaryWay {
  const char* pattern;
  int cost;
  Word (*apply)(Word);
};

constexpr auto unary_ways = std::to_array<UnaryWay>({
    {"({0} % 2)", 1, [](Word a) { return a & 1; }},
    {"({0} / 2)", 2, [](Word a) { return a >> 1; }},
    {"({0} + 1)", 1, [](Word a) { return a + 1; }},
    {"({0} - 1)", 1, [](Word a) { return a - 1; }},
    {"abs({0})", 2, [](Word a) { return std::abs(a); }},
    {"max({0}, 0)", 2, [](Word a) { return std::max<Word>(a, 0); }},
    {"({0} & -{0})", 3, [](Word a) { return a & -a; }},
    {"popcount({0})", 3,
     [](Word a) -> Word { return a < 0 ? undefined : std::popcount(std::uint64_t(a)); }},
    {"bitlength({0})", 3,
     [](Word a) { return a < 0 ? undefined : Word(std::bit_width(std::uint64_t(a))); }},
    {"(bitlength({0} & -{0}) - 1)", 4,
     [](Word a) { return Word(std::bit_width(std::uint64_t(a & -a))) - 1; }},
    {"isqrt({0})", 4, [](Word a) { return a < 0 ? undefined : Word(std::sqrt(double(a))); }},
});

struct BinaryWay {
  const char* pattern;
  int cost;
  bool commutes;
  Word (*apply)(Word, Word);
};

constexpr auto binary_ways = std::to_array<BinaryWay>({
    {"({} + {})", 1, true, [](Word a, Word b) { return a + b; }},
    {"({} - {})", 1, true, [](Word a, Word b) { return a - b; }},
    {"min({}, {})", 1, true, [](Word a, Word b) { return std::min(a, b); }},
    {"max({}, {})", 1, true, [](Word a, Word b) { return std::max(a, b); }},
    {"({} xor {})", 1, true, [](Word a, Word b) { return a ^ b; }},
    {"({} % {})", 1, false,
     [](Word a, Word b) { return b > 0 ? floor_remainder(a, b) : undefined; }},
    {"({} / {})", 1, false,
     [](Word a, Word b) { return b > 0 ? floor_quotient(a, b) : undefined; }},
    {"({} * {})", 2, true, [](Word a, Word b) { return a * b; }},
    {"gcd({}, {})", 4, true, [](Word a, Word b) { return std::gcd(a, b); }},
});

class Combiner {
 public:
  Combiner(const Lesson& lesson, std::size_t combinations, Terms& terms)
      : terms_(terms),
        amounts_(amounts_of(lesson)),
        last_(terms.all().size() + combinations),
        tries_left_(4 * static_cast<std::int64_t>(combinations)) {}

  void run() {
    constexpr int dearest = 12;
    for (int cost = 2; cost <= dearest && has_room(); ++cost) {
      terms_.sort();
      add_of_cost(cost);
    }
    terms_.sort();
  }

 private:
  [[nodiscard]] bool has_room() const { return terms_.all().size() < last_ && tries_left_ > 0; }

  void add_of_cost(int cost) {
    // New terms go to the end, and so leave these in their places.
    const auto first_of = [&, known = std::ssize(terms_.all())](int own) {
      const auto begin = terms_.all().begin();
      return static_cast<std::size_t>(
          std::ranges::lower_bound(begin, begin + known, own, {}, &Term::cost) - begin);
    };
    const std::size_t cheaper = first_of(cost);
    for (std::size_t i = 0; i < cheaper && has_room(); ++i) {
      const Term a = terms_.all()[i];
      for (const UnaryWay& way : unary_ways) {
        if (a.cost + way.cost != cost) continue;
        --tries_left_;
        terms_.add(
            cost, [&](std::size_t e) { return way.apply(a.values[e]); },
            [&] { return fmt::format(fmt::runtime(way.pattern), a.text); });
      }
      for (const BinaryWay& way : binary_ways) {
        const int rest = cost - a.cost - way.cost;
        for (const Term& amount : amounts_) {
          if (!way.commutes && amount.cost == rest) join(a, way, amount);
        }
        const std::size_t end = std::min(first_of(rest + 1), way.commutes ? i : cheaper);
        for (std::size_t j = first_of(rest); j < end && has_room(); ++j) {
          if (j != i) join(a, way, terms_.all()[j]);
        }
      }
    }
  }

  void join(const Term& a, const BinaryWay& way, const Term& b) {
    --tries_left_;
    terms_.add(
        a.cost + b.cost + way.cost,
        [&](std::size_t e) { return way.apply(a.values[e], b.values[e]); },
        [&] { return fmt::format(fmt::runtime(way.pattern), a.text, b.text); });
  }

  Terms& terms_;
  std::vector<Term> amounts_;
  std::size_t last_;
  std::int64_t tries_left_;
};

/// Terms of one kind, such as the counts of two letters, are cheap to set against each other.
void add_contrasts(Terms& terms) {
  constexpr int dearest = 5;
  constexpr std::size_t most_alike = 4;
  terms.sort();
  std::map<std::size_t, std::vector<Term>> by_kind;
  for (const Term& term : terms.all()) {
    if (term.kind == 0 || term.is_test || term.cost > dearest) continue;
    if (by_kind[term.kind].size() < most_alike) by_kind[term.kind].push_back(term);
  }
  const auto contrast = [&](const Term& a, const Term& b, const char* pattern,
                            Word (*apply)(Word, Word)) {
    terms.add(
        b.cost + 3, [&](std::size_t e) { return apply(a.values[e], b.values[e]); },
        [&] { return fmt::format(fmt::runtime(pattern), a.text, b.text); });
  };
  for (const auto& entry : by_kind) {
    const std::vector<Term>& alike = entry.second;
    for (std::size_t i = 0; i < alike.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        contrast(alike[j], alike[i], "min({}, {})", [](Word a, Word b) { return std::min(a, b); });
        contrast(alike[j], alike[i], "abs({} - {})",
                 [](Word a, Word b) { return std::abs(a - b); });
      }
    }
  }
}

std::uint64_t behaviour_of(const Column& values) {
  std::uint64_t hash = 0;
  for (const std::int32_t value : values) {
    hash = (std::rotl(hash, 23) ^ static_cast<std::uint32_t>(value)) * 0x9e3779b97f4a7c15;
  }
  return hash;
}

}  // namespace

void Terms::add(int cost, FunctionRef<std::int64_t(std::size_t)> value_at,
                FunctionRef<std::string()> text, std::size_t kind, bool is_test) {
  for (std::size_t e = 0; e < scratch_.size(); ++e) {
    const std::int64_t value = value_at(e);
    if (!std::in_range<std::int32_t>(value)) return budget_.tick(static_cast<std::int64_t>(3 * e));
    scratch_[e] = static_cast<std::int32_t>(value);
  }
  budget_.tick(3 * std::ssize(scratch_));
  if (std::ranges::adjacent_find(scratch_, std::not_equal_to()) == scratch_.end()) return;
  const auto [entry, is_new] = by_behaviour_.try_emplace(behaviour_of(scratch_), terms_.size());
  if (is_new) {
    constexpr double overhead = 400;
    memory_.resize(memory_.bytes() + overhead + 4 * static_cast<double>(scratch_.size()));
    terms_.push_back({text(), cost, scratch_, kind, is_test});
  } else if (Term& known = terms_[entry->second]; cost < known.cost) {
    known = {text(), cost, scratch_, kind, is_test};
  }
}

void Terms::sort() {
  std::vector<std::size_t> order(terms_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return terms_[i].cost; });
  std::vector<std::size_t> new_place(order.size());
  std::vector<Term> sorted;
  sorted.reserve(order.size());
  for (const std::size_t i : order) {
    new_place[i] = sorted.size();
    sorted.push_back(std::move(terms_[i]));
  }
  terms_ = std::move(sorted);
  for (auto& entry : by_behaviour_) entry.second = new_place[entry.second];
}

std::vector<Term> amounts_of(const Lesson& lesson) {
  constexpr std::size_t most_of_a_kind = 4;
  std::vector<Term> amounts;
  const auto add = [&](const std::string& text, int cost, std::size_t kind, auto value_at) {
    if (std::ranges::count(amounts, text, &Term::text) > 0) return;
    Term amount{text, cost, Column(lesson.size()), kind};
    for (std::size_t e = 0; e < lesson.size(); ++e)
      amount.values[e] = static_cast<std::int32_t>(value_at(e));
    amounts.push_back(std::move(amount));
  };
  const auto add_constant = [&](std::int64_t value, int cost) {
    add(std::to_string(value), cost, 0, [&](std::size_t) { return value; });
  };
  add_constant(2, 1);
  add_constant(3, 1);
  std::vector<std::int64_t> named;
  for (const std::int64_t value : lesson.constants) {
    if (value >= 2 && named.size() < most_of_a_kind) add_constant(named.emplace_back(value), 1);
  }
  add_constant(4, 2);
  for (std::size_t i = 0; i < named.size(); ++i) {
    add_constant(named[i] + 1, 2);
    for (std::size_t j = 0; j < i; ++j) add_constant(named[i] + named[j], 2);
  }
  std::vector<Term> names;
  for (std::size_t v = 0; v < lesson.variables.size() && names.size() < most_of_a_kind; ++v) {
    const Variable& variable = lesson.variables[v];
    if (variable.is_size || variable.declared.type() != rules::Type{}) continue;
    add(variable.declared.name, 1, 1,
        [&](std::size_t e) { return lesson.examples[e].values[v].number().word(); });
    names.push_back(amounts.back());
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Term& a = names[i];
    add("(" + a.text + " + 1)", 2, 2, [&](std::size_t e) { return a.values[e] + 1; });
    add("(2*" + a.text + ")", 3, 3, [&](std::size_t e) { return 2 * a.values[e]; });
    for (const Term& b : std::span(names).first(i)) {
      add("(" + b.text + " + " + a.text + ")", 2, 4,
          [&](std::size_t e) { return a.values[e] + b.values[e]; });
    }
  }
  return amounts;
}

void add_all_terms(const Lesson& lesson, std::size_t combinations, Terms& terms, Budget& budget) {
  for (std::size_t v = 0; v < lesson.variables.size(); ++v) {
    const rules::Declaration& declared = lesson.variables[v].declared;
    if (declared.is_list()) continue;
    terms.add(
        1, [&](std::size_t e) { return lesson.examples[e].values[v].number().word(); },
        [&] { return declared.name; });
  }
  add_list_terms(lesson, terms, budget);
  add_contrasts(terms);
  Combiner(lesson, combinations, terms).run();
}

}  // namespace whowins::infer
