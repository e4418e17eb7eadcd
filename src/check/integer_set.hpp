#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "check/set_context.hpp"
#include "core/affine.hpp"
#include "core/position.hpp"

struct isl_set;

namespace whowins::check {

/// The points for which some integers, of either sign, for the `hidden` variables meet every
/// constraint. The hidden variables are numbered after the set's own.
struct Conjunction {
  std::size_t hidden = 0;
  std::vector<Affine> zero{};
  std::vector<Affine> non_negative{};

  struct Quotient {
    Affine dividend;  // Over the set's variables and earlier hidden ones.
    Integer divisor;
  };
  /// Only from `explicit_pieces`: each hidden variable's value, rounded down.
  std::vector<Quotient> quotients{};
};

/// A set of integer points that linear constraints, `and`, `or`, `not` and `exists` can describe
/// (a Presburger set). Every operation is exact. A thin face on isl; copies are cheap.
/// docs/proofs.md lists the calls that it trusts.
class IntegerSet {
 public:
  using Context = std::shared_ptr<SetContext>;

  IntegerSet() = default;
  /// Takes over what `make` gets from isl. It may be called more than once.
  IntegerSet(Context context, FunctionRef<isl_set*()> make);
  static IntegerSet of(const Context& context, std::size_t variables, const Conjunction& piece);

  [[nodiscard]] const Context& context() const { return context_; }
  /// For an isl call to read, and for one to consume.
  [[nodiscard]] isl_set* raw() const { return raw_.get(); }
  [[nodiscard]] isl_set* copy() const;
  [[nodiscard]] std::size_t variables() const;

  /// The empty set over the same variables.
  [[nodiscard]] IntegerSet none() const;
  [[nodiscard]] IntegerSet where(const Conjunction& piece) const;
  IntegerSet operator&(const IntegerSet& other) const;
  IntegerSet operator|(const IntegerSet& other) const;
  IntegerSet operator-(const IntegerSet& other) const;

  /// Takes out `count` variables: the points for which some values of them exist.
  [[nodiscard]] IntegerSet without(std::size_t first, std::size_t count) const;
  /// Puts in `count` variables that may have any value.
  [[nodiscard]] IntegerSet with_free(std::size_t first, std::size_t count) const;
  /// The points that begin with `values`, with those variables taken out.
  [[nodiscard]] IntegerSet after(const Position& values) const;
  /// The points whose `image`, a form for each variable, lies in this set.
  [[nodiscard]] IntegerSet preimage(const std::vector<Affine>& image) const;
  /// With `amount`, which must not use that variable, added to one variable of each point.
  [[nodiscard]] IntegerSet shifted(std::size_t variable, const Affine& amount) const;
  /// The same set, in fewer pieces where that can be shown to change nothing.
  [[nodiscard]] IntegerSet simplified() const;

  [[nodiscard]] bool is_empty() const;
  [[nodiscard]] bool is_subset_of(const IntegerSet& other) const;
  /// None when the set is empty or has no such bound.
  [[nodiscard]] std::optional<Integer> lowest(std::size_t variable) const;
  [[nodiscard]] std::optional<Integer> highest(std::size_t variable) const;
  /// A point with the least sum of absolute values.
  [[nodiscard]] std::optional<Position> smallest_point() const;

  [[nodiscard]] std::size_t piece_count() const;
  /// The plain view: the set is the union of these, which may overlap.
  [[nodiscard]] std::vector<Conjunction> pieces() const;

 private:
  [[nodiscard]] std::optional<Integer> extreme(std::size_t variable, int sign) const;

  Context context_;
  std::shared_ptr<isl_set> raw_;
};

}  // namespace whowins::check
