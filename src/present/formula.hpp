#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/affine.hpp"
#include "whowins/error.hpp"

namespace whowins::present {

/// A proof cannot be put to another prover, for this reason.
class Unwritable : public Error {
 public:
  explicit Unwritable(const std::string& reason) : Error(Kind::bad_input, reason) {}
};

/// A statement of Presburger arithmetic, in a form that any prover's syntax can follow.
struct Formula {
  /// One step into a scope: a new variable, or a condition on those so far.
  struct Binder {
    enum class Kind : std::uint8_t {
      some,       // Any integer that serves.
      cases,      // The sum that goes with the first test to hold, or else the last sum.
      quotient,   // Of the one sum by a positive `divisor`, rounded down.
      remainder,  // Likewise.
      cell,       // The entry of `Conditions::cells` that the one sum numbers.
      condition,  // The one test.
    };
    Kind kind = Kind::some;
    /// Letters, digits and `_`. It need not be unique.
    std::string name{};
    std::vector<Formula> tests{};
    std::vector<Affine> sums{};
    Integer divisor{};
    /// No lower value matters, which helps a prover that has only natural numbers.
    std::optional<Integer> lowest{};
    std::size_t variable = 0;
  };

  enum class Kind : std::uint8_t {
    zero,          // The one sum is.
    non_negative,  // Likewise.
    negation,
    all,    // True, if it has no parts.
    any,    // False, if it has none.
    call,   // The predicate `name` holds of the sums.
    scope,  // The one part holds under the binders.
  };
  Kind kind = Kind::any;
  std::vector<Formula> parts{};
  std::vector<Affine> sums{};
  std::vector<Binder> binders{};
  std::string name{};

  static Formula constant(bool truth) { return {truth ? Kind::all : Kind::any}; }
  [[nodiscard]] bool is(bool truth) const { return parts.empty() && kind == constant(truth).kind; }
};

using Binder = Formula::Binder;

/// Two sums with nothing negative in them, of which the first less the second is `sum`.
std::pair<Affine, Affine> sides_of(const Affine& sum);

Formula equals(const Affine& a, const Affine& b);
Formula at_most(const Affine& a, const Affine& b);
inline Formula below(const Affine& a, const Affine& b) { return at_most(a + 1, b); }
Formula operator!(Formula a);
Formula operator&(Formula a, Formula b);
Formula operator|(Formula a, Formula b);

}  // namespace whowins::present
