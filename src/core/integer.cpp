#include "core/integer.hpp"

#include <bit>
#include <limits>

namespace whowins {

static_assert(sizeof(long) == sizeof(std::int64_t), "GMP's `long` calls must carry 64 bits");

Integer::Integer(const mpz_class& value) {
  if (value.fits_slong_p()) {
    word_ = value.get_si();
    return;
  }
  using Word = std::numeric_limits<std::int64_t>;
  word_ = value < 0 ? Word::min() : Word::max();
  big_ = std::make_unique<mpz_class>(value);
}

double Integer::to_double() const {
  if (!big_) return static_cast<double>(word_);
  // GMP leaves the conversion of a value beyond `double` to the system, which may trap.
  constexpr int widest_double = 1000;
  if (bit_length() <= widest_double) return big_->get_d();
  return (word_ < 0 ? -1 : 1) * std::numeric_limits<double>::infinity();
}

std::string Integer::to_string() const { return big_ ? big_->get_str() : std::to_string(word_); }

std::int64_t Integer::bit_length() const {
  if (big_) return static_cast<std::int64_t>(mpz_sizeinbase(big_->get_mpz_t(), 2));
  const auto bits = static_cast<std::uint64_t>(word_);
  return static_cast<std::int64_t>(std::bit_width(word_ < 0 ? 0 - bits : bits));
}

std::size_t Integer::hash() const {
  constexpr unsigned long large_prime = (1UL << 61) - 1;
  return big_ ? mpz_fdiv_ui(big_->get_mpz_t(), large_prime) : static_cast<std::size_t>(word_);
}

Integer Integer::apply(GmpOperation operation, const Integer& a, const Integer& b) {
  mpz_class result = a.to_mpz();
  operation(result.get_mpz_t(), result.get_mpz_t(), b.to_mpz().get_mpz_t());
  return Integer(result);
}

int Integer::compare(const Integer& a, const Integer& b) {
  if (a.big_ && b.big_) return cmp(*a.big_, *b.big_);
  return a.big_ ? sgn(*a.big_) : -sgn(*b.big_);
}

std::string shortened(const Integer& value) {
  constexpr std::size_t kept = 20;
  std::string digits = value.to_string();
  if (digits.size() <= 3 * kept) return digits;
  return digits.substr(0, kept) + "..." + digits.substr(digits.size() - kept);
}

}  // namespace whowins
