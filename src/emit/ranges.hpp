#pragma once

#include <algorithm>
#include <vector>

#include "rules/declaration.hpp"

/// Writes a whole problem as a C++17 program. See docs/export.md.
namespace whowins::emit {

using rules::Clause;
using rules::Declaration;
using rules::Expr;
using rules::Op;
using rules::Slot;

Integer two_to(std::int64_t exponent);

/// Both ends count. There is no infinity: a program stops before a value outgrows 128 bits.
struct Range {
  Integer low{};
  Integer high{};

  /// All that a signed integer of so many bits holds, but for its lowest value.
  static Range of_bits(int bits) { return {1 - two_to(bits - 1), two_to(bits - 1) - 1}; }

  [[nodiscard]] Integer magnitude() const { return std::max(abs(low), abs(high)); }
  [[nodiscard]] double size() const { return std::max(0.0, (high - low + 1).to_double()); }
  [[nodiscard]] bool fits(int bits) const { return magnitude().bit_length() < bits; }
  bool operator==(const Range&) const = default;
};

Range hull(const Range& a, const Range& b);
Range meet(const Range& a, const Range& b);
/// Of an arithmetic operation other than a sum or a comparison, wherever it has a result.
Range range_of(Op op, const Range& a, const Range& b);

/// Bounds on a value of any depth.
struct Shape {
  Range numbers{};
  std::vector<Range> lengths{};  // Outermost first.
  /// If its items are all items of one declared list, whose limits then hold for them.
  const Declaration* origin = nullptr;

  static Shape of(const Datum& value, int depth);

  [[nodiscard]] Shape item() const {
    return {numbers, {lengths.begin() + 1, lengths.end()}, origin};
  }
  [[nodiscard]] Shape list(const Range& length) const;
  /// The most numbers that it holds, and the most lists, itself included.
  [[nodiscard]] double weight() const;
  [[nodiscard]] double lists() const;
  bool operator==(const Shape&) const = default;
};

Shape hull(const Shape& a, const Shape& b);
Shape meet(const Shape& a, const Shape& b);

/// A number up to `limit` with the most divisors, and how many it has.
std::pair<Integer, double> most_divisible(const Integer& limit);

}  // namespace whowins::emit
