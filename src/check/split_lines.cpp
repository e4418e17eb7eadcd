// Tested on random octal games, against the reference, in tests/proof/period_test.cpp.
#include "check/split_lines.hpp"

#include <algorithm>

namespace whowins::check {

namespace {

/// Cut up by the number of counters taken, where that is one of a few.
std::vector<Conjunction> by_amount_taken(const IntegerSet& split) {
  constexpr int most_amounts = 64;
  const Affine taken = term(0) - term(1) - term(2);
  const IntegerSet amounts = split.with_free(3, 1).where({.zero = {taken - term(3)}});
  const std::optional<Integer> least = amounts.lowest(3);
  const std::optional<Integer> most = amounts.highest(3);
  if (!least || !most || *most - *least > most_amounts) return split.pieces();
  std::vector<Conjunction> pieces;
  for (Integer amount = *least; amount <= *most; amount += 1) {
    const auto more = split.where({.zero = {taken - Affine{{}, amount}}}).pieces();
    pieces.insert(pieces.end(), more.begin(), more.end());
  }
  return pieces;
}

}  // namespace

std::optional<SplitLines> SplitLines::of(const LinearGame& game) {
  SplitLines all;
  for (const IntegerSet& split : game.splits) {
    if (split.variables() != 3) return std::nullopt;
    for (const Conjunction& piece : by_amount_taken(split)) {
      const auto fixes_second = [](const Affine& sum) { return abs(sum.at(2)) == 1; };
      const auto equation = std::ranges::find_if(piece.zero, fixes_second);
      if (piece.hidden > 0 || equation == piece.zero.end()) return std::nullopt;
      const auto without_second = [&](const Affine& sum) {
        return sum - sum.at(2) * equation->at(2) * *equation;
      };
      Line& line = all.lines_.emplace_back(Line{without_second(term(2))});
      for (const Affine& sum : piece.non_negative) line.non_negative.push_back(without_second(sum));
      for (const Affine& sum : piece.zero) {
        line.non_negative.push_back(without_second(sum));
        line.non_negative.push_back(Integer(-1) * without_second(sum));
      }
    }
  }
  return all;
}

std::vector<SplitLines::Run> SplitLines::runs_from(const Integer& heap) const {
  const auto at_heap = [&](const Affine& sum) { return sum.constant + sum.at(0) * heap; };
  std::vector<Run> runs;
  for (const Line& line : lines_) {
    std::optional<Integer> low;
    std::optional<Integer> high;
    bool is_possible = true;
    for (const Affine& sum : line.non_negative) {
      const Integer factor = sum.at(1);
      const Integer room = factor == 0 ? at_heap(sum) : at_heap(sum) / abs(factor);
      if (factor > 0) low = std::max(-room, low.value_or(-room));
      if (factor < 0) high = std::min(room, high.value_or(room));
      is_possible &= factor != 0 || room >= 0;
    }
    // A position has finitely many moves, so a piece that is not bounded has no point here.
    if (!is_possible || !low || !high || *low > *high) continue;
    const Integer slope = line.second.at(1);
    runs.push_back({*low, at_heap(line.second) + slope * *low, slope, *high - *low + 1});
  }
  return runs;
}

}  // namespace whowins::check
