// The Walsh-Hadamard transform of a histogram. Where the values are too many to list, it is taken a
// digit at a time, and the masks that have had the same effect so far are followed as one.
// Tested in tests/count/tuples_test.cpp.
#include <bit>
#include <deque>

#include "core/error.hpp"
#include "count/tuples.hpp"

namespace whowins::count {

std::int64_t place_in_histogram(const Integer& grundy) {
  if (grundy < most_grundy_values) return grundy.word();
  throw over_limit("a Grundy value is {}, and a histogram holds those below {}", shortened(grundy),
                   most_grundy_values);
}

Spectrum spectrum_of(std::vector<Integer> histogram, Budget& budget) {
  const std::size_t size = std::bit_ceil(histogram.size());
  Reservation memory(budget, "the histogram", static_cast<double>(size * sizeof(Integer)));
  histogram.resize(size);
  for (std::size_t bit = 1; bit < size; bit *= 2) {
    for (std::size_t even = 0; even < size; ++even) {
      if ((even & bit) != 0) continue;
      budget.tick(4);
      const Integer odd = histogram[even | bit];
      histogram[even | bit] = histogram[even] - odd;
      histogram[even] += odd;
    }
  }
  Spectrum spectrum{histogram[0], std::countr_zero(size)};
  for (const Integer& balance : histogram) {
    budget.tick(20);
    Integer& masks = spectrum.masks[balance];
    if (masks == 0) memory.resize(memory.bytes() + 80);
    masks += 1;
  }
  return spectrum;
}

Spectrum spectrum_of(const std::vector<check::Conjunction>& pieces, const Tracks& tracks,
                     std::size_t grundy, Budget& budget, std::vector<Integer> copies) {
  if (pieces.empty()) return spectrum_of({}, budget);
  std::deque<DigitWalk> walks;
  for (const check::Conjunction& piece : pieces)
    walks.emplace_back(piece, tracks, Affine(), budget);
  // The balance of the paths to each node of each walk, and how many masks give those.
  using Balances = std::vector<Integer>;
  copies.resize(walks.size(), 1);
  std::map<Balances, Integer> kinds{{copies, 1}};
  Spectrum spectrum;
  Reservation memory(budget, "counting by digits");
  while (!walks[0].is_done()) {
    const bool has_bit = walks[0].place() <= tracks.highest[grundy];
    std::vector<DigitWalk::Edge> edges;  // With the Grundy value's digit for a letter.
    std::size_t before = 0;
    std::size_t after = 0;
    for (DigitWalk& walk : walks) {
      const std::size_t nodes = walk.nodes();
      walk.advance([&](const DigitWalk::Edge& edge) {
        edges.push_back({before + edge.from, after + edge.to,
                         static_cast<automata::Letter>(walk.digit(edge.letter, grundy))});
      });
      before += nodes;
      after += walk.nodes();
    }
    memory.resize(static_cast<double>(kinds.size() * (after + 2)) * 8 * sizeof(Integer));
    std::map<Balances, Integer> longer;
    for (const auto& [balances, masks] : kinds) {
      for (automata::Letter bit = 0; bit <= (has_bit ? 1U : 0U); ++bit) {
        budget.tick(100 + std::ssize(edges) * (20 + spectrum.bits / 8));
        Balances next(after);
        for (const auto& [from, to, digit] : edges)
          next[to] += (digit & bit) != 0 ? -balances[from] : balances[from];
        longer[std::move(next)] += masks;
      }
    }
    kinds = std::move(longer);
    spectrum.bits += has_bit ? 1 : 0;
  }
  std::vector<bool> is_member;
  for (const DigitWalk& walk : walks) {
    for (std::size_t node = 0; node < walk.nodes(); ++node)
      is_member.push_back(walk.last_gain(node).has_value());
  }
  for (const auto& [balances, masks] : kinds) {
    Integer balance;
    for (std::size_t node = 0; node < balances.size(); ++node) {
      if (is_member[node]) balance += balances[node];
    }
    spectrum.masks[balance] += masks;
  }
  spectrum.positions = spectrum.masks.rbegin()->first;
  return spectrum;
}

}  // namespace whowins::count
