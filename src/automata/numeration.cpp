#include "automata/numeration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

namespace whowins::automata {

std::optional<Numeration> Numeration::with_recurrence(std::int64_t a, std::int64_t b,
                                                      std::int64_t c) {
  const bool known = c == 0 ? (b == 0 && a >= 2) || (1 <= b && b <= a) || (b == -1 && a >= 3)
                            : a >= 1 && 0 <= b && b <= a && (c == 1 || (1 <= c && c <= b));
  if (!known || a > (b > 0 || c > 0 ? max_digits - 1 : max_digits)) return std::nullopt;
  return Numeration(static_cast<int>(a), static_cast<int>(b), static_cast<int>(c));
}

std::string Numeration::name() const {
  if (is_base()) return fmt::format("base {}", a_);
  std::string places;
  for (Digits place{1}; place.size() <= 5; place.push_back(0)) {
    places += read(place).to_string() + ", ";
  }
  const char* family = *this == fibonacci()    ? "Fibonacci "
                       : *this == tribonacci() ? "Tribonacci "
                       : is_ostrowski()        ? "Ostrowski "
                                               : "";
  return fmt::format("the {}numeration with place values {}...", family, places);
}

Numeration::Spelling Numeration::after(Spelling spelling, int digit) const {
  if (spelling == Spelling::broken || is_base()) return spelling;
  if (spelling == Spelling::free) return digit == digits() - 1 ? Spelling::limited : Spelling::free;
  if (spelling == Spelling::twice_limited) return digit < c_ ? Spelling::free : Spelling::broken;
  if (c_ > 0 && digit == b_) return Spelling::twice_limited;
  if (b_ >= 0) return digit < b_ ? Spelling::free : Spelling::broken;
  if (digit == a_ - 2) return Spelling::limited;
  return digit < a_ - 2 ? Spelling::free : Spelling::broken;
}

Digits Numeration::write(const Integer& number) const {
  assert(number >= 0);
  Digits written;
  if (number == 0) return written;
  mpz_class rest = number.to_mpz();
  if (is_base()) {
    for (const char digit : rest.get_str(a_)) {
      written.push_back(static_cast<std::uint8_t>(digit <= '9' ? digit - '0' : digit - 'a' + 10));
    }
    return written;
  }
  if (c_ > 0) return write_by_three(std::move(rest));
  // Two place values at a time, up and then down again, so that memory stays linear.
  mpz_class place = 1;
  mpz_class above = digits();
  std::size_t length = 1;
  for (; above <= rest; ++length) {
    place *= b_;
    mpz_addmul_ui(place.get_mpz_t(), above.get_mpz_t(), a_);
    place.swap(above);
  }
  written.resize(length);
  for (std::uint8_t& digit : written) {
    for (; rest >= place; ++digit) rest -= place;
    mpz_submul_ui(above.get_mpz_t(), place.get_mpz_t(), a_);
    if (b_ != 1) above /= b_;
    place.swap(above);
  }
  return written;
}

Digits Numeration::write_by_three(mpz_class rest) const {
  std::array<mpz_class, 3> places{1, digits(), a_ * digits() + b_ + 1};
  std::size_t length = 1;
  for (; places[1] <= rest; ++length) {
    places[0] = c_ * places[0] + b_ * places[1] + a_ * places[2];
    std::rotate(places.begin(), places.begin() + 1, places.end());
  }
  Digits written(length);
  for (std::uint8_t& digit : written) {
    for (; rest >= places[0]; ++digit) rest -= places[0];
    places[2] = (places[2] - a_ * places[1] - b_ * places[0]) / c_;
    std::rotate(places.begin(), places.begin() + 2, places.end());
  }
  return written;
}

Integer Numeration::read(std::span<const std::uint8_t> digits) const {
  // These are a `Head` of any size.
  mpz_class high;
  mpz_class low;
  if (c_ > 0) {
    mpz_class top;
    for (const std::uint8_t digit : digits) {
      high += a_ * top;
      low += b_ * top;
      top = c_ * top + digit;
      top.swap(high);
      high.swap(low);
    }
    return Integer(mpz_class((top * a_ + high) * this->digits() + top * (b_ + 1) + low));
  }
  for (const std::uint8_t digit : digits) {
    mpz_addmul_ui(low.get_mpz_t(), high.get_mpz_t(), a_);
    high *= b_;
    high += digit;
    high.swap(low);
  }
  return Integer(mpz_class(high * this->digits() + low));
}

}  // namespace whowins::automata
