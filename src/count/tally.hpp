#pragma once

#include "count/region.hpp"
#include "count/tuples.hpp"
#include "proof/proof.hpp"

/// Sums over regions, in a time that grows with the digits of their size. Each of these throws
/// `check::NotLinear`, or an `Error` of kind `limit`, where it cannot tell.
namespace whowins::count {

/// The sum of `weight`, an expression in the loops' names.
Integer total(const Region& region, const rules::Expr& weight);

/// Where a proof's answers are wanted.
struct Asked {
  const proof::Proof& proof;
  /// Each variable of the proof's states, in the loops' names. It must lie in the declared ranges.
  std::vector<rules::Expr> state;

  /// A parameter with no value in `bound` is the name of a loop.
  static Asked about(const proof::Proof& proof, const rules::Rules& bound,
                     const std::vector<rules::Expr>& position);
};

/// The same over the passes whose state has this outcome.
Integer total(const Region& region, const rules::Expr& weight, const Asked& asked, Outcome outcome);

/// Such a sum is made of these: a linear weight, over the points of a region that is not empty.
struct Portion {
  Region region;
  Affine weight;
  /// If set, only the points that its automaton accepts count.
  std::optional<Tracks> tracks{};
  /// If set, only those whose state, which follows the loops' variables, has `outcome` in it.
  const check::PeriodicTable* table = nullptr;
  Outcome outcome = Outcome::lose;

  [[nodiscard]] Integer total() const;
};
using PortionVisitor = FunctionRef<void(const Portion&)>;

void for_each_portion(const Region& region, const rules::Expr& weight, PortionVisitor visit);
void for_each_portion(const Region& region, const rules::Expr& weight, const Asked& asked,
                      Outcome outcome, PortionVisitor visit);

/// With no automaton, for a region that is not empty.
Tracks tracks_of(const Region& region, automata::Numeration numeration);

/// That of the states, from a proof of Grundy values.
Spectrum spectrum_of(const Region& region, const Asked& asked);

}  // namespace whowins::count
