#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "whowins/error.hpp"
#include "whowins/limits.hpp"

namespace whowins {

/// A solution to be tested, in the rule language: `grundy`, `score`, or `lose` with perhaps `draw`.
struct Claim {
  std::optional<std::string> lose{};  ///< The player to move loses exactly where this holds.
  std::optional<std::string> draw{};
  std::optional<std::string> grundy{};
  std::optional<std::string> score{};
};

/// For `Solver::prove`, where the position holds no list.
struct ProofOptions {
  /// Asks only where the Grundy value is this number. A claim then says so with `lose`.
  std::optional<mpz_class> where_grundy{};
  /// Asks for an automaton in this numeration, such as "fibonacci" or "base-3".
  std::optional<std::string> numeration{};
};

/// What came of proving or verifying. Only `proved` says that the statement is true.
/// It shares data with its `Solver`, so call both from one thread at a time. It may outlive it.
class Proof {
 public:
  enum class Status : std::uint8_t {
    proved,
    refuted,   ///< The claim is false.
    checked,   ///< True wherever it was tried, and not proved.
    unknown,   ///< Nothing was found.
    rejected,  ///< The certificate does not prove what it says.
  };
  static constexpr std::size_t max_certificate_bytes = 256 << 20;

  Status status = Status::unknown;
  std::string method;
  /// The solution, or what is wrong, for a person to read.
  std::string statement;
  /// What is `proved`: "every position and all N, K".
  std::string scope;
  /// What is `checked`: "n in 0..2000", or "5000 positions with lengths up to 9".
  std::string region;
  /// Where it is `refuted`: the symbolic parameters, and then the position.
  std::vector<std::pair<std::string, mpz_class>> counterexample;
  /// Why there is no proof, or another thing worth knowing.
  std::string note;
  /// How far each method came, in lines that may change.
  std::vector<std::string> log;
  /// The lists and the text of the counterexample, each as JSON, with its numbers as strings.
  std::vector<std::pair<std::string, std::string>> counterexample_lists;

  // Each takes time in step with what it writes, and throws an `Error` of kind `bad_input` that
  // says why, if there is no such form of this proof.

  /// JSON for `Solver::verify`.
  [[nodiscard]] std::string certificate() const;
  /// The automata, for Graphviz.
  [[nodiscard]] std::string dot() const;
  /// A linear or period proof, also a rejected one, for z3 or cvc5.
  [[nodiscard]] std::string smt2(const Limits& limits = {}) const;
  /// An automaton proof, also a rejected one, as files by their paths in the Walnut prover's
  /// folder. `walnut_commands` is the one to run.
  [[nodiscard]] std::map<std::string, std::string> walnut(const Limits& limits = {}) const;
  static const char* const walnut_commands;
  /// The statement as a `theorem` for LaTeX, with amsmath.
  [[nodiscard]] std::string latex() const;

 private:
  friend struct Inside;
  struct Evidence;
  std::shared_ptr<const Evidence> evidence_;
};

/// "proved", "refuted" and so on.
const char* to_string(Proof::Status status);

}  // namespace whowins
