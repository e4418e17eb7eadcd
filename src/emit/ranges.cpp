#include "emit/ranges.hpp"

#include <array>
#include <stdexcept>

#include "rules/arithmetic.hpp"

namespace whowins::emit {
namespace {

// Anything wider than a program's integers will do for "too large".
constexpr int beyond_bits = 130;

Integer capped(const Integer& value) {
  static const Integer most = two_to(beyond_bits);
  return std::clamp(value, -most, most);
}

Integer capped_power(const Integer& base, const Integer& exponent) {
  if (base > 1 && exponent * (base.bit_length() - 1) > beyond_bits) return two_to(beyond_bits);
  return capped(rules::calculate(Op::power, base, exponent));
}

Range at_corners(const Range& a, const Range& b, auto calculate) {
  const auto [low, high] = std::minmax({calculate(a.low, b.low), calculate(a.low, b.high),
                                        calculate(a.high, b.low), calculate(a.high, b.high)});
  return {capped(low), capped(high)};
}

Range from_zero(const Range& a) {
  return {std::max<Integer>(a.low, 0), std::max<Integer>(a.high, 0)};
}

Range range_of_bits(Op op, const Range& a, const Range& b) {
  const Integer ones = two_to(std::max(a.magnitude(), b.magnitude()).bit_length()) - 1;
  if (op == Op::bit_and && (a.low >= 0 || b.low >= 0)) {
    return {0, std::min(a.low >= 0 ? a.high : ones, b.low >= 0 ? b.high : ones)};
  }
  return {a.low >= 0 && b.low >= 0 ? 0 : -ones - 1, ones};
}

void seek_divisible(const Integer& limit, std::size_t place, int most_times, const Integer& number,
                    double divisors, std::pair<Integer, double>& best) {
  constexpr std::array primes{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53};
  if (divisors > best.second) best = {number, divisors};
  if (place == primes.size()) return;
  Integer multiple = number * primes[place];
  for (int times = 1; times <= most_times && multiple <= limit; ++times) {
    seek_divisible(limit, place + 1, times, multiple, divisors * (times + 1), best);
    multiple *= primes[place];
  }
}

}  // namespace

Integer two_to(std::int64_t exponent) { return rules::calculate(Op::power, 2, exponent); }

Range hull(const Range& a, const Range& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

Range meet(const Range& a, const Range& b) {
  return {std::max(a.low, b.low), std::min(a.high, b.high)};
}

Range range_of(Op op, const Range& a, const Range& b) {
  const auto exact = [&](const Integer& x, const Integer& y) { return rules::calculate(op, x, y); };
  if (a.low == a.high && b.low == b.high && a.fits(64) && op != Op::power && op != Op::shift_left) {
    try {
      return {exact(a.low, b.low), exact(a.low, b.low)};
    } catch (const rules::Fault&) {
      return {};
    }
  }
  switch (op) {
    case Op::abs: return {std::max({Integer(0), a.low, -a.high}), a.magnitude()};
    case Op::isqrt:
    case Op::bitlength: return at_corners(from_zero(a), {}, exact);
    case Op::isprime: return {0, 1};
    case Op::popcount: return {a.low > 0, a.magnitude().bit_length()};
    case Op::min:
    case Op::max:
    case Op::multiply: return at_corners(a, b, exact);
    case Op::divide:
      if (b.low < 0 || b.high < 1) return {-a.magnitude(), a.magnitude()};
      return at_corners(a, {std::max<Integer>(b.low, 1), b.high}, exact);
    case Op::remainder: return {std::min<Integer>(b.low + 1, 0), std::max<Integer>(b.high - 1, 0)};
    case Op::power: {
      const Range size =
          at_corners({std::max<Integer>(a.low, 0), a.magnitude()}, from_zero(b), capped_power);
      return a.low < 0 ? Range{-size.high, size.high} : size;
    }
    case Op::shift_left: return range_of(Op::multiply, a, range_of(Op::power, {2, 2}, b));
    case Op::shift_right: return at_corners(a, from_zero(b), exact);
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor: return range_of_bits(op, a, b);
    case Op::gcd: return {a.low > 0 || b.low > 0, std::max(a.magnitude(), b.magnitude())};
    default: throw std::logic_error("range_of: not such an operation");
  }
}

Shape Shape::of(const Datum& value, int depth) {
  if (depth == 0) return {{value.number(), value.number()}};
  Shape items{{}, std::vector<Range>(static_cast<std::size_t>(depth) - 1)};
  for (std::size_t i = 0; i < value.size(); ++i) {
    items = i == 0 ? of(value[i], depth - 1) : hull(items, of(value[i], depth - 1));
  }
  return items.list({std::ssize(value.items()), std::ssize(value.items())});
}

Shape Shape::list(const Range& length) const {
  Shape whole = *this;
  whole.lengths.insert(whole.lengths.begin(), length);
  return whole;
}

double Shape::weight() const {
  return lengths.empty() ? 1 : lengths[0].high.to_double() * item().weight();
}

double Shape::lists() const {
  return lengths.empty() ? 0 : 1 + lengths[0].high.to_double() * item().lists();
}

Shape hull(const Shape& a, const Shape& b) {
  if (a.lengths.empty()) return {hull(a.numbers, b.numbers)};
  const Shape items = a.lengths[0].high == 0   ? b.item()
                      : b.lengths[0].high == 0 ? a.item()
                                               : hull(a.item(), b.item());
  Shape both = items.list(hull(a.lengths[0], b.lengths[0]));
  both.origin = a.origin == b.origin ? a.origin : nullptr;
  return both;
}

Shape meet(const Shape& a, const Shape& b) {
  Shape both{meet(a.numbers, b.numbers), a.lengths, a.origin};
  for (std::size_t i = 0; i < a.lengths.size(); ++i) {
    both.lengths[i] = meet(a.lengths[i], b.lengths[i]);
  }
  return both;
}

std::pair<Integer, double> most_divisible(const Integer& limit) {
  std::pair<Integer, double> best{1, 1};
  seek_divisible(std::min(limit, two_to(63)), 0, 63, 1, 1, best);
  return best;
}

}  // namespace whowins::emit
