// A sum is lost where its parts' Grundy values have the xor 0. Over all the masks, the sign that a
// mask gives an xor averages 1 for 0, and 0 for any other. So the lost K-tuples are the average of
// W^K over the balances W. For multisets of N positions, W^K becomes the coefficient of x^K in
//
//     (1 + x)^W / (1 - x^2)^E,   where E = (N + W) / 2 have the even sign.
//
// The average divides by 2^bits, so the work is done modulo that many times the user's modulus.
// Tested in tests/count/tuples_test.cpp.
#include "count/tuples.hpp"

#include <cmath>

#include "core/error.hpp"
#include "core/number_theory.hpp"

namespace whowins::count {
namespace {

constexpr int most_digits = 1'000'000;
constexpr std::int64_t steps_for_a_factor = 60;

/// A sum of whole numbers, each of which is the one before times a fraction. Under a modulus, the
/// powers of its primes are kept apart, so that what is left can be divided by.
class Terms {
 public:
  /// The `modulus` is 0 for none.
  Terms(mpz_class modulus, const std::vector<std::int64_t>& primes, Budget& budget)
      : modulus_(std::move(modulus)), budget_(&budget) {
    for (const std::int64_t prime : primes) powers_.emplace_back(Integer(prime), 0);
  }

  /// Both are positive, and the next term is whole.
  void scale(Integer above, Integer below) {
    budget_->tick(steps_for_a_factor + 2 * std::ssize(powers_) +
                  static_cast<std::int64_t>(2 * mpz_size(term_.get_mpz_t())));
    for (auto& [prime, exponent] : powers_) {
      for (; above % prime == 0; ++exponent) above = above / prime;
      for (; below % prime == 0; --exponent) below = below / prime;
    }
    multiply(term_, above);
    if (modulus_ == 0) {
      below.copy_to(spare_);
      mpz_divexact(term_.get_mpz_t(), term_.get_mpz_t(), spare_.get_mpz_t());
      return;
    }
    multiply(denominator_, below);
    multiply(sum_, below);
  }

  /// Scales by the binomial coefficient (a + b)! / (a! b!).
  void choose(const Integer& a, const Integer& b) {
    const auto& [few, many] = std::minmax(a, b);
    budget_->expect(few.to_double() * steps_for_a_factor);
    for (Integer i = 1; i <= few; i += 1) scale(many + i, i);
  }

  void add_term() {
    budget_->tick(steps_for_a_factor * (1 + std::ssize(powers_)));
    product_ = term_;
    for (const auto& [prime, exponent] : powers_) {
      if (exponent == 0) continue;
      prime.copy_to(spare_);
      mpz_powm_ui(spare_.get_mpz_t(), spare_.get_mpz_t(), exponent, modulus_.get_mpz_t());
      product_ *= spare_;
    }
    sum_ += product_;
  }

  [[nodiscard]] mpz_class sum() const {
    if (modulus_ <= 1) return sum_;
    mpz_class inverse;
    mpz_invert(inverse.get_mpz_t(), denominator_.get_mpz_t(), modulus_.get_mpz_t());
    return sum_ * inverse % modulus_;
  }

 private:
  void multiply(mpz_class& number, const Integer& factor) {
    factor.copy_to(spare_);
    number *= spare_;
    if (modulus_ != 0) number %= modulus_;
  }

  mpz_class modulus_;
  Budget* budget_;
  std::vector<std::pair<Integer, std::int64_t>> powers_;
  mpz_class term_ = 1;
  mpz_class denominator_ = 1;  // Of the term and of the sum.
  mpz_class sum_;
  mpz_class spare_;
  mpz_class product_;
};

/// 2, and those of the modulus. None if a factor of it is too large to take apart.
std::optional<std::vector<std::int64_t>> primes_of(Integer modulus, Budget& budget) {
  constexpr std::int64_t most_tried = 100'000;
  std::vector<std::int64_t> primes;
  for (std::int64_t trial = 2; trial == 2 || (trial < most_tried && !modulus.is_word()); ++trial) {
    if (trial == 2 || modulus % trial == 0) primes.push_back(trial);
    for (; modulus % trial == 0; modulus = modulus / trial) budget.tick(modulus.bit_length());
  }
  if (!modulus.is_word()) return std::nullopt;
  std::vector<std::int64_t> divisors;
  list_divisors(modulus.word(), divisors);
  std::ranges::copy_if(divisors, std::back_inserter(primes), is_prime);
  return primes;
}

void require_short(double digits, std::string_view advice) {
  if (digits > most_digits) {
    throw over_limit("this count may have over {} digits; {}", most_digits, advice);
  }
}

double digits_of(const Integer& number) {
  return number.is_word() ? std::log10(number.to_double())
                          : std::log10(2) * static_cast<double>(number.bit_length());
}

constexpr std::string_view give_a_modulus = "--mod M gives its remainder";

/// The sum over the masks. The `modulus` is 0 for none.
mpz_class over_tuples(const Spectrum& spectrum, const Integer& parts, const mpz_class& modulus,
                      Budget& budget) {
  const bool grows = modulus == 0 && spectrum.positions > 1;
  const double digits = grows ? digits_of(spectrum.positions) * parts.to_double() : 0;
  require_short(digits, give_a_modulus);
  const mpz_class exponent = (grows || modulus != 0 ? parts : 2 - parts % 2).to_mpz();
  const auto limbs = static_cast<std::int64_t>(mpz_size(modulus.get_mpz_t()));
  mpz_class sum;
  mpz_class power;
  for (const auto& [balance, masks] : spectrum.masks) {
    budget.tick(static_cast<std::int64_t>(4 * digits) + (8 + limbs * limbs) * parts.bit_length());
    balance.copy_to(power);
    if (modulus == 0) {
      mpz_pow_ui(power.get_mpz_t(), power.get_mpz_t(), exponent.get_ui());
    } else {
      mpz_powm(power.get_mpz_t(), power.get_mpz_t(), exponent.get_mpz_t(), modulus.get_mpz_t());
    }
    sum += power * masks.to_mpz();
  }
  return sum;
}

/// The same for multisets. `first` is 1, in the arithmetic to use.
mpz_class over_multisets(const Spectrum& spectrum, const Integer& parts, const Terms& first,
                         Budget& budget) {
  // Turning x round turns the balance round.
  std::map<Integer, Integer> masks_by_size;
  for (const auto& [balance, masks] : spectrum.masks)
    masks_by_size[abs(balance)] += balance < 0 && parts % 2 == 1 ? -masks : masks;
  const Integer most_pairs = parts / 2;
  Terms ways_to_pair = first;  // The coefficient of x^(2 most_pairs) in 1 / (1 - x^2)^even.
  Integer even = 1;
  mpz_class sum;
  for (const auto& [balance, masks] : masks_by_size) {
    Integer singles = parts % 2;
    if (masks == 0 || balance < singles) continue;
    Terms terms = first;
    if (balance == spectrum.positions) {
      terms.choose(balance - 1, parts);
      terms.add_term();
      sum += terms.sum() * masks.to_mpz();
      continue;
    }
    const Integer wanted = (spectrum.positions + balance) / 2;
    if (wanted - even > most_pairs) {
      (ways_to_pair = first).choose(wanted - 1, most_pairs);
      even = wanted;
    }
    budget.expect((wanted - even + std::min(balance, parts)).to_double() * steps_for_a_factor);
    for (; even < wanted; even += 1) ways_to_pair.scale(even + most_pairs, even);
    terms = ways_to_pair;
    if (singles == 1) terms.scale(balance, 1);
    terms.add_term();
    for (Integer pairs = most_pairs; pairs > 0 && singles + 2 <= balance; pairs -= 1) {
      terms.scale((balance - singles) * (balance - singles - 1), (singles + 1) * (singles + 2));
      terms.scale(pairs, even + pairs - 1);
      terms.add_term();
      singles += 2;
    }
    sum += terms.sum() * masks.to_mpz();
  }
  return sum;
}

Integer lost_among(const Tuples& tuples, const Spectrum& spectrum, Budget& whole) try {
  if (spectrum.positions == 0) return 0;
  Budget budget = whole.open_ended();
  const mpz_class modulus = tuples.modulus.value_or(0).to_mpz() << spectrum.bits;
  mpz_class sum;
  if (!tuples.is_unordered) {
    sum = over_tuples(spectrum, tuples.parts, modulus, budget);
  } else if (const auto primes = modulus != 0 ? primes_of(*tuples.modulus, budget) : std::nullopt) {
    sum = over_multisets(spectrum, tuples.parts, Terms(modulus, *primes, budget), budget);
  } else {
    // A binomial coefficient of n and k is below (3 n / k)^k.
    const Integer few = std::max<Integer>(std::min(spectrum.positions - 1, tuples.parts), 1);
    require_short(few.to_double() * digits_of(3 * (spectrum.positions + tuples.parts) / few),
                  modulus == 0 ? give_a_modulus : "the modulus must then be below 2^63");
    sum = over_multisets(spectrum, tuples.parts, Terms(0, {}, budget), budget);
  }
  const Integer lost(mpz_class(sum >> spectrum.bits));
  return tuples.modulus ? lost % *tuples.modulus : lost;
} catch (const OutOfSteps&) {
  throw over_limit(
      "sums of {} parts among {} positions would take long to count; --time allows more",
      shortened(tuples.parts), shortened(spectrum.positions));
}

}  // namespace

Integer Tuples::all(const Integer& positions, Budget& budget) const {
  return lost_among(*this, {positions, 0, {{positions, 1}}}, budget);
}

Integer Tuples::with(Outcome outcome, const Spectrum& spectrum, Budget& budget) const {
  if (outcome == Outcome::draw) return 0;
  Integer count = lost_among(*this, spectrum, budget);
  if (outcome == Outcome::win) count = all(spectrum.positions, budget) - count;
  return modulus ? count % *modulus : count;
}

}  // namespace whowins::count
