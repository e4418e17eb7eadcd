#pragma once

#include <concepts>
#include <optional>

#include "core/function_ref.hpp"
#include "core/position.hpp"
#include "plan/trial.hpp"

/// A game is positions and moves. A valuation says what a position is worth, given what its targets
/// are worth, and the general searches are written over any valuation.
namespace whowins::search {

/// What a position is worth to the player to move.
template <typename Number>
struct Worth {
  Outcome outcome;
  Number number{};
};

template <typename V>
using WorthIn = Worth<typename V::Number>;

/// What retrograde analysis, which knows only winning and losing, tells of a valuation. Nothing
/// else has a value where play can loop.
enum class Backward : std::uint8_t { all, outcome, nothing };

/// An object of it values one position after another. The type may also have:
/// - `void add(Worth target, Number gain)` in place of `add(target)`, where moves give points.
/// - `Worth join(Worth, Worth)`, for two parts of a split.
/// - `bool settles(Worth target)`, where one move can make the others needless. Then a move to a
///   won position must change nothing, and the object should be small.
template <typename V>
concept Valuation = requires(V valuation, WorthIn<V> worth, Verdict verdict) {
  { V::backward } -> std::convertible_to<Backward>;
  // Where an ending holds, and under misere where there is no move.
  { V::ended(Outcome::lose) } -> std::same_as<WorthIn<V>>;
  // Then comes an `add` for the target of each move, in any order and perhaps twice.
  valuation.begin();
  requires(requires { valuation.add(worth); } || requires { valuation.add(worth, worth.number); });
  // With nothing added, what having no move is worth.
  { valuation.total() } -> std::same_as<WorthIn<V>>;
  // There is no number where play can go on for ever.
  V::report(std::optional(worth.number), verdict);
};

template <typename V>
constexpr bool settles_early = requires(WorthIn<V> target) { V::settles(target); };

template <typename V>
constexpr bool takes_gains =
    requires(V valuation, WorthIn<V> target) { valuation.add(target, target.number); };

/// `add`, for a search that always has a gain at hand.
template <Valuation V>
void add_move(V& valuation, const WorthIn<V>& target, [[maybe_unused]] std::int64_t gain) {
  if constexpr (takes_gains<V>) {
    valuation.add(target, gain);
  } else {
    valuation.add(target);
  }
}

/// Likewise `ended`.
template <Valuation V>
WorthIn<V> ended_with([[maybe_unused]] Outcome outcome, [[maybe_unused]] std::int64_t gain) {
  if constexpr (takes_gains<V>) {
    return {outcome_by_sign(gain), gain};
  } else {
    return V::ended(outcome);
  }
}

template <Valuation V>
WorthIn<V> joined([[maybe_unused]] const WorthIn<V>& a, [[maybe_unused]] const WorthIn<V>& b) {
  if constexpr (requires { V::join(a, b); }) {
    return V::join(a, b);
  } else {
    throw plan::Declined("the parts of a split do not tell this value");
  }
}

/// Two valuations in one search. The outcome is the first one's.
template <Valuation A, Valuation B>
class Both {
 public:
  struct Number {
    typename A::Number a;
    typename B::Number b;
  };
  static constexpr Backward backward = A::backward > B::backward ? A::backward : B::backward;

  static Worth<Number> ended(Outcome outcome) { return pair(A::ended(outcome), B::ended(outcome)); }
  static Worth<Number> join(Worth<Number> x, Worth<Number> y) {
    return pair(joined<A>({x.outcome, x.number.a}, {y.outcome, y.number.a}),
                joined<B>({x.outcome, x.number.b}, {y.outcome, y.number.b}));
  }
  void begin() {
    a_.begin();
    b_.begin();
  }
  void add(Worth<Number> target) {
    a_.add({target.outcome, target.number.a});
    b_.add({target.outcome, target.number.b});
  }
  [[nodiscard]] Worth<Number> total() const { return pair(a_.total(), b_.total()); }
  static void report(std::optional<Number> number, Verdict& verdict) {
    A::report(number ? std::optional(number->a) : std::nullopt, verdict);
    B::report(number ? std::optional(number->b) : std::nullopt, verdict);
  }

 private:
  static Worth<Number> pair(WorthIn<A> a, WorthIn<B> b) {
    return {a.outcome, {a.number, b.number}};
  }

  A a_;
  B b_;
};

}  // namespace whowins::search
