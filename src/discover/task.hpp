#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "discover/study.hpp"
#include "proof/proof.hpp"

namespace whowins::discover {

/// A user's solution: either `grundy`, or `lose` with perhaps `draw`. The others are null.
struct Claim {
  rules::Expr lose{};
  rules::Expr draw{};
  rules::Expr grundy{};
};

struct Task {
  SharedStudy subject;
  check::Value value = check::Value::outcome;
  /// With a claim, a finder's proof must say the same as it at every state.
  std::optional<Claim> claim{};
  /// Every finder is tried at effort 0 (some hundredths of a second when it fails), then all at
  /// effort 1 (some tenths), and then at `most_effort` (seconds). Do not repeat earlier work.
  int effort = 0;
  /// Where a finder says how far it has come, for the user who gets no proof. It may be null.
  std::string* reach = nullptr;
  /// If set, only an automaton in this numeration will do.
  std::optional<automata::Numeration> numeration{};

  void has_reached(std::string how_far) const {
    if (reach != nullptr) *reach = std::move(how_far);
  }
};

constexpr int most_effort = 2;

struct Finding {
  /// One that the finder expects to pass the checker. Grundy values also serve a task about
  /// outcomes.
  std::optional<check::Solution> solution{};
  /// A smallest state, by the sum of its absolute values, at which the claim is certainly false.
  std::optional<check::State> counterexample{};
  /// What the solution's certificate needs, where something is not linear.
  check::Precision precision{};
  /// Set where the finder has had the solution checked already.
  std::shared_ptr<proof::Proof> proof{};
};

struct Finder {
  std::string_view name;
  /// Returns nothing if it finds nothing at this effort. It may also let `check::Rejected` or an
  /// `Error` at a limit pass, and throws `plan::Declined` or `check::NotLinear` if it does not fit.
  Finding (*find)(const Task& task, Budget& budget);
  bool finds_automata = false;
  /// Its `most_effort` can use up all the patience, so it comes after that of the others.
  bool waits_for_others = false;
};

/// At each effort, they are tried in this order.
std::span<const Finder> finders();

}  // namespace whowins::discover
