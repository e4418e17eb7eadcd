// Tested on random games, against the reference, in tests/proof/octal_test.cpp.
#include "check/split_lines.hpp"

#include <algorithm>
#include <limits>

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

std::optional<SplitLines::Line> SplitLines::line_of(const Conjunction& piece) {
  const auto fixes_second = [](const Affine& sum) { return abs(sum.at(2)) == 1; };
  const auto equation = std::ranges::find_if(piece.zero, fixes_second);
  if (piece.hidden > 0 || equation == piece.zero.end()) return std::nullopt;
  bool fits = true;  // Whether every form stays within 63 bits.
  const auto without_second = [&](Affine sum) {
    sum = sum - sum.at(2) * equation->at(2) * *equation;
    fits &= sum.constant.bit_length() <= 61 && sum.at(0).bit_length() <= 29 &&
            sum.at(1).bit_length() <= 29;
    return Form{sum.constant.word(), sum.at(0).word(), sum.at(1).word()};
  };
  Line line{without_second(term(2))};
  for (const Affine& sum : piece.zero) {
    if (&sum == &*equation) continue;
    line.non_negative.push_back(without_second(sum));
    line.non_negative.push_back(without_second(Integer(-1) * sum));
  }
  for (const Affine& sum : piece.non_negative) line.non_negative.push_back(without_second(sum));
  return fits ? std::optional(line) : std::nullopt;
}

bool SplitLines::add(const IntegerSet& cuts) {
  std::vector<Line> lines;
  const IntegerSet near = cuts.where({.non_negative = {term(0, -1, most_heap)}});
  for (const Conjunction& piece : by_amount_taken(near)) {
    std::optional<Line> line = line_of(piece);
    if (!line) return false;
    lines.push_back(std::move(*line));
  }
  lines_.insert(lines_.end(), lines.begin(), lines.end());
  return true;
}

void SplitLines::find_runs(std::int64_t heap, std::vector<Run>& runs) const {
  constexpr std::int64_t open = std::numeric_limits<std::int64_t>::max();
  runs.clear();
  for (const Line& line : lines_) {
    std::int64_t low = -open;
    std::int64_t high = open;
    for (const auto& [constant, per_heap, per_part] : line.non_negative) {
      std::int64_t room = constant + per_heap * heap;
      if (const std::int64_t size = std::abs(per_part); size > 1) {
        room = room / size - (room % size < 0 ? 1 : 0);
      }
      if (per_part > 0) low = std::max(low, -room);
      if (per_part < 0) high = std::min(high, room);
      if (per_part == 0 && room < 0) high = -open, low = open;
      if (low > high) break;
    }
    if (low > high) continue;
    runs.push_back(
        {line.second.constant + line.second.per_heap * heap, line.second.per_part, low, high});
  }
}

}  // namespace whowins::check
