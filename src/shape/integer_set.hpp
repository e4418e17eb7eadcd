#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <thread>
#include <vector>

#include "core/budget.hpp"
#include "core/function_ref.hpp"
#include "core/integer.hpp"

struct isl_ctx;
struct isl_set;

namespace whowins::shape {

/// One value for each variable of a set.
using Point = std::vector<Integer>;

/// The sum of `constant` and each variable times its coefficient. Missing coefficients are 0.
struct Affine {
  std::vector<Integer> coefficients;
  Integer constant{};
};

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

/// The owner of a family of sets: only those of one context may meet in an operation. A context
/// and its sets are for one thread at a time.
class SetContext {
 public:
  SetContext();
  SetContext(const SetContext&) = delete;
  SetContext& operator=(const SetContext&) = delete;
  ~SetContext();

  /// While this lives, an operation on the context's sets throws as `budget` would, even from the
  /// middle of a long one. It also throws `OutOfSteps` past `operations` of isl's steps (a few
  /// million a second), if that is not 0. The newest watch replaces the others until it dies.
  class Watch {
   public:
    Watch(SetContext& context, const Budget& budget, std::uint64_t operations = 0);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

   private:
    friend class SetContext;
    void arm();
    SetContext& context_;
    Budget budget_;
    std::uint64_t operations_;
    Watch* outer_;
    std::jthread guard_;
  };

  [[nodiscard]] isl_ctx* raw() const { return raw_; }
  /// Throws if isl has met an error or been stopped, so that no such result is ever used.
  void require_sound();

 private:
  isl_ctx* raw_;
  Watch* watch_ = nullptr;
};

/// A set of integer points that linear constraints, `and`, `or`, `not` and `exists` can describe
/// (a Presburger set). Every operation is exact. A thin face on isl; copies are cheap.
class IntegerSet {
 public:
  using Context = std::shared_ptr<SetContext>;

  IntegerSet() = default;
  /// Takes over what an isl call returned.
  IntegerSet(Context context, isl_set* raw);
  static IntegerSet of(const Context& context, std::size_t variables, const Conjunction& piece);

  [[nodiscard]] const Context& context() const { return context_; }
  /// A reference for an isl call to consume.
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
  [[nodiscard]] IntegerSet after(const Point& values) const;
  /// The points whose `image`, a form for each variable, lies in this set.
  [[nodiscard]] IntegerSet preimage(const std::vector<Affine>& image) const;
  /// With `amount` added to one variable of each point.
  [[nodiscard]] IntegerSet shifted(std::size_t variable, const Integer& amount) const;
  /// The same set, in fewer pieces where possible.
  [[nodiscard]] IntegerSet simplified() const;
  /// A simpler set that agrees with this one inside `known`.
  [[nodiscard]] IntegerSet given(const IntegerSet& known) const;

  [[nodiscard]] bool is_empty() const;
  [[nodiscard]] bool is_subset_of(const IntegerSet& other) const;
  [[nodiscard]] bool contains(const Point& point) const { return !after(point).is_empty(); }
  [[nodiscard]] std::optional<Point> any_point() const;
  /// A point with the least sum of absolute values.
  [[nodiscard]] std::optional<Point> smallest_point() const;
  /// None when the set is empty or has no such bound.
  [[nodiscard]] std::optional<Integer> lowest(std::size_t variable) const;
  [[nodiscard]] std::optional<Integer> highest(std::size_t variable) const;
  /// Of a finite set. It takes a step for each line of points, in the direction that has fewest.
  [[nodiscard]] Integer count() const;
  /// The set must be finite.
  Next for_each_point(FunctionRef<Next(const Point&)> visit) const;

  [[nodiscard]] std::size_t piece_count() const;
  /// The plain view: the set is the union of these, which may overlap.
  [[nodiscard]] std::vector<Conjunction> pieces() const;
  /// The same with `quotients` filled in, which may take more pieces.
  [[nodiscard]] std::vector<Conjunction> explicit_pieces() const;

 private:
  [[nodiscard]] IntegerSet wrap(isl_set* raw) const { return {context_, raw}; }
  [[nodiscard]] std::optional<Integer> extreme(std::size_t variable, bool greatest) const;
  [[nodiscard]] std::vector<Conjunction> list_pieces(bool with_quotients) const;

  Context context_;
  std::shared_ptr<isl_set> raw_;
};

/// `factor` times one variable, plus `constant`.
Affine term(std::size_t variable, Integer factor = 1, Integer constant = 0);
Affine operator+(Affine a, const Affine& b);
Affine operator*(const Integer& factor, Affine a);
inline Affine operator-(Affine a, const Affine& b) { return std::move(a) + Integer(-1) * b; }

}  // namespace whowins::shape
