// Tested in tests/infer/.
#include "infer/atoms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <unordered_set>

#include "core/number_theory.hpp"

namespace whowins::infer {

Mask mask_of(std::size_t examples, FunctionRef<bool(std::size_t)> has) {
  Mask mask((examples + 63) / 64);
  for (std::size_t e = 0; e < examples; ++e) mask[e / 64] |= std::uint64_t{has(e)} << e % 64;
  return mask;
}

int count_of(const Mask& mask) {
  int count = 0;
  for (const std::uint64_t word : mask) count += std::popcount(word);
  return count;
}

template <typename Test>
void Atoms::add(const Atom& atom, Test holds) {
  budget_.tick(static_cast<std::int64_t>(examples_ / 2));
  for (std::size_t first = 0; first < examples_; first += 64) {
    std::uint64_t word = 0;
    for (std::size_t e = std::min(first + 64, examples_); e-- > first;) word = 2 * word + holds(e);
    bits_.push_back(word);
  }
  atoms_.push_back(atom);
}

Atoms::Atoms(const Lesson& lesson, const std::vector<Term>& terms, std::size_t pairs,
             Budget& budget)
    : examples_(lesson.size()),
      words_((examples_ + 63) / 64),
      budget_(budget),
      memory_(budget, "guessing a formula",
              static_cast<double>((8 * terms.size() + 4 * pairs) * (100 + 24 * words_))) {
  for (std::size_t i = 0; i < terms.size(); ++i) {
    add_of_one(terms[i], 64 * i < pairs ? 2 : 8 * i < pairs ? 1 : 0, lesson.constants);
  }
  // The later a term comes, the fewer partners it gets.
  const std::size_t reach = pairs / 3;
  for (std::size_t i = 1; i < terms.size() && i < reach; ++i) {
    for (std::size_t j = 0; j < i && (i + 1) * (j + 1) <= reach; ++j)
      add_of_two(terms[i], terms[j], terms[i].cost + terms[j].cost + 1);
  }
  constexpr std::size_t most_alike = 8;
  std::map<std::size_t, std::vector<const Term*>> by_kind;
  for (const Term& term : terms) {
    if (term.kind == 0) continue;
    std::vector<const Term*>& alike = by_kind[term.kind];
    if (alike.size() == most_alike) continue;
    for (const Term* other : alike) add_of_two(*other, term, term.cost + 2);
    alike.push_back(&term);
  }
  keep_cheapest();
}

/// The more that is `spare`, the more is tried.
void Atoms::add_of_one(const Term& term, int spare, const std::set<std::int64_t>& constants) {
  const Column& values = term.values;
  const std::int32_t least = std::ranges::min(values);
  const std::int32_t greatest = std::ranges::max(values);
  const auto compare = [&](std::int32_t constant, int cost) {
    if (constant < least || constant > greatest) return;
    add({Form::equal, term.cost + cost, &term, nullptr, constant},
        [&](std::size_t e) { return values[e] == constant; });
    if (constant == least || constant == greatest) return;
    add({Form::at_most, term.cost + cost, &term, nullptr, constant},
        [&](std::size_t e) { return values[e] <= constant; });
  };
  compare(0, term.is_test ? 0 : 1);
  if (term.is_test) return;
  compare(1, 1);
  compare(2, spare > 0 ? 2 : 3);
  if (spare > 1) compare(3, 3);
  if (greatest - std::int64_t{least} < 2) return;
  add({Form::equal, term.cost + 1, &term, nullptr, 0, 2},
      [&](std::size_t e) { return (values[e] & 1) == 0; });
  if (spare == 0) return;
  for (const std::int32_t modulus : {3, 4}) {
    Column rests(examples_);
    for (std::size_t e = 0; e < examples_; ++e)
      rests[e] = static_cast<std::int32_t>(floor_remainder(values[e], modulus));
    for (std::int32_t rest = 0; rest < modulus; ++rest) {
      add({Form::equal, term.cost + 3, &term, nullptr, rest, modulus},
          [&](std::size_t e) { return rests[e] == rest; });
    }
    add({Form::at_most, term.cost + 3, &term, nullptr, 1, modulus},
        [&](std::size_t e) { return rests[e] <= 1; });
  }
  if (spare == 1) return;
  for (const std::int64_t constant : constants) {
    compare(static_cast<std::int32_t>(constant), 2);
    compare(static_cast<std::int32_t>(constant - 1), 3);
  }
  if (least < 0) return;
  add({Form::power_of_two, term.cost + 3, &term},
      [&](std::size_t e) { return std::has_single_bit(static_cast<std::uint32_t>(values[e])); });
  if (term.cost > 3) return;
  add({Form::prime, term.cost + 3, &term}, [&](std::size_t e) { return is_prime(values[e]); });
}

void Atoms::add_of_two(const Term& a, const Term& b, int cost) {
  const Column& x = a.values;
  const Column& y = b.values;
  add({Form::same, cost, &a, &b}, [&](std::size_t e) { return x[e] == y[e]; });
  add({Form::less, cost, &a, &b}, [&](std::size_t e) { return x[e] < y[e]; });
  add({Form::less, cost, &b, &a}, [&](std::size_t e) { return y[e] < x[e]; });
  add({Form::same_parity, cost + 1, &a, &b},
      [&](std::size_t e) { return ((x[e] ^ y[e]) & 1) == 0; });
}

void Atoms::keep_cheapest() {
  budget_.tick(std::ssize(atoms_) * 100);
  std::vector<std::size_t> order(atoms_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t atom) { return cost(atom); });
  const Mask all = mask_of(examples_, [](std::size_t) { return true; });
  // An atom and its opposite behave alike, and a constant one comes to 0.
  std::unordered_set<std::uint64_t> seen{0};
  std::vector<Atom> atoms;
  std::vector<std::uint64_t> kept;
  for (const std::size_t atom : order) {
    const auto own = bits(atom);
    std::uint64_t hash = 0;
    for (std::size_t w = 0; w < words_; ++w) {
      hash = (hash ^ ((own[0] & 1) == 0 ? own[w] : all[w] ^ own[w])) * 0x9e3779b97f4a7c15;
      hash ^= hash >> 29;
    }
    if (!seen.insert(hash).second) continue;
    atoms.push_back(atoms_[atom]);
    kept.insert(kept.end(), own.begin(), own.end());
  }
  atoms_ = std::move(atoms);
  bits_ = std::move(kept);
}

Mask Atoms::where(std::size_t atom, bool holds, Mask within) const {
  for (std::size_t w = 0; w < words_; ++w) within[w] &= holds ? bits(atom)[w] : ~bits(atom)[w];
  return within;
}

std::string Atoms::text(std::size_t atom, bool holds) const {
  const Atom& own = atoms_[atom];
  const std::string& name = own.first->text;
  if (own.first->is_test && own.second == nullptr) return holds ? "not " + name : name;
  const std::string first = own.modulus == 0 ? name : fmt::format("{} % {}", name, own.modulus);
  const char* equals = holds ? "==" : "!=";
  switch (own.form) {
    case Form::equal:
      if (own.modulus == 2) return fmt::format("{} == {}", first, holds ? 0 : 1);
      return fmt::format("{} {} {}", first, equals, own.constant);
    case Form::at_most: return fmt::format("{} {} {}", first, holds ? "<=" : ">", own.constant);
    case Form::same: return fmt::format("{} {} {}", first, equals, own.second->text);
    case Form::less: return fmt::format("{} {} {}", first, holds ? "<" : ">=", own.second->text);
    case Form::same_parity:
      return fmt::format("({} + {}) % 2 == {}", first, own.second->text, holds ? 0 : 1);
    case Form::prime: return fmt::format("{}isprime({})", holds ? "" : "not ", first);
    case Form::power_of_two: break;
  }
  return fmt::format("popcount({}) {} 1", first, equals);
}

}  // namespace whowins::infer
