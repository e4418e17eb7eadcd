// Tested in tests/proof/saltus_test.cpp.
#include "discover/value_formulas.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <bit>
#include <span>

#include "present/saltus.hpp"

namespace whowins::discover {
namespace {

using HeapValues = std::span<const std::int32_t>;

/// `formula`, but for the `first` values, which start at the heap `least`.
std::string after_exceptions(HeapValues first, int least, const Names& names,
                             const std::string& formula) {
  if (first.empty()) return formula;
  if (first.size() == 1)
    return fmt::format("{} == {} ? {} : {}", names[0], least, first[0], formula);
  return fmt::format("{} < {} ? [{}][{}] : {}", names[0], least + std::ssize(first),
                     fmt::join(first, ", "), sum_text(term(0, 1, -least), names), formula);
}

std::optional<std::string> with_a_saltus(HeapValues values, int least, const Names& names) {
  const std::optional<present::Saltus> found = present::fit_saltus(values);
  if (!found || least < 0) return std::nullopt;
  const auto [start, period, rise] = *found;
  std::vector<std::int64_t> bases(period);
  for (std::int64_t i = start; i < start + period; ++i)
    bases[(least + i) % period] = values[i] - (least + i) / period * rise;
  return after_exceptions(
      values.first(start), least, names,
      fmt::format("{}({} / {}) + [{}][{} % {}]", rise == 1 ? "" : fmt::format("{}*", rise),
                  names[0], period, fmt::join(bases, ", "), names[0], period));
}

struct BitFunction {
  const char* text;
  unsigned (*value)(unsigned);
};
constexpr std::array<BitFunction, 4> bit_functions{{
    {"popcount({0}) % 2", [](unsigned x) { return std::popcount(x) % 2U; }},
    {"(popcount({0}) + 1) % 2", [](unsigned x) { return (std::popcount(x) + 1) % 2U; }},
    {"({1} & -{1})", [](unsigned x) { return x & -x; }},
    {"({1} xor {1} / 2)", [](unsigned x) { return x ^ x / 2; }},
}};

std::optional<std::string> with_bits(HeapValues values, int least, const Names& names) {
  constexpr int most_exceptions = 3;
  constexpr int largest_factor = 4;
  const int size = static_cast<int>(values.size());
  for (const int shift : {0, -1, 1, -2, 2}) {
    for (const BitFunction& function : bit_functions) {
      for (int factor = 0; factor <= largest_factor && least + shift + size > 0; ++factor) {
        const auto rest = [&](int i) {
          const int heap = least + shift + i;
          return values[i] - factor * heap - static_cast<int>(function.value(heap));
        };
        int start = size - 1;
        while (start > 0 && least + shift + start > 0 && rest(start - 1) == rest(start)) --start;
        if (start > most_exceptions) continue;
        const Affine heap = term(0, 1, shift);
        const Affine linear = factor * heap + rest(start);
        const std::string bits = fmt::format(fmt::runtime(function.text), sum_text(heap, names),
                                             factor_text(heap, names));
        const std::string lead = factor > 1 && rest(start) == 0
                                     ? fmt::format("{}*{}", factor, factor_text(heap, names))
                                     : sum_text(linear, names);
        return after_exceptions(values.first(start), least, names,
                                linear == Affine() ? bits : fmt::format("{} + {}", lead, bits));
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> value_formulas(const SampleTable& table, const Names& names) {
  constexpr std::size_t fewest_values = 24;
  const SampleTable::Axis& axis = table.axes[0];
  std::vector<std::string> formulas;
  if (table.axes.size() > 1 || axis.low != 0 || axis.centre.bit_length() > 20 ||
      table.labels.size() < fewest_values || std::ranges::min(table.labels) < 0) {
    return formulas;
  }
  for (const auto fit : {with_a_saltus, with_bits}) {
    if (auto text = fit(table.labels, static_cast<int>(axis.centre.word()), names))
      formulas.push_back(std::move(*text));
  }
  return formulas;
}

}  // namespace whowins::discover
