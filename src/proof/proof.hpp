#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "automata/automaton.hpp"
#include "proof/subject.hpp"
#include "rules/evaluator.hpp"

namespace whowins::proof {

using Json = nlohmann::ordered_json;

/// What is to be proved. A proof of Grundy values gives the outcomes too.
enum class Value : std::uint8_t { outcome, grundy };

/// A certificate does not prove what it says, for this reason.
class Rejected : public Error {
 public:
  explicit Rejected(const std::string& reason, std::optional<State> state = std::nullopt)
      : Error(Kind::bad_input, reason), where(std::move(state)) {}
  /// A smallest state at which a condition fails, where one is known.
  std::optional<State> where;
};

/// Where a move should lead: to this Grundy value if there is one, or else to this outcome.
struct Goal {
  Outcome outcome = Outcome::lose;
  std::optional<Integer> grundy{};
};

/// What a solution is made of: where it changes are the hard cases for another program.
struct Anatomy {
  /// Sets of states, each of one outcome.
  std::vector<shape::IntegerSet> regions{};
  /// Likewise. Variable i of each is a state's i-th value less that of `origin`.
  std::vector<automata::Automaton> automata{};
  State origin{};
};

/// A solution of a subject for all its states, with the evidence. Each method of proof implements
/// this. Nothing that it says counts until `check` has passed on it.
class Proof {
 public:
  explicit Proof(SharedSubject subject) : subject_(std::move(subject)) {}
  Proof(const Proof&) = delete;
  Proof& operator=(const Proof&) = delete;
  virtual ~Proof() = default;

  [[nodiscard]] Subject& subject() const { return *subject_; }
  /// Its name in the table of methods.cpp.
  [[nodiscard]] virtual std::string_view method() const = 0;
  [[nodiscard]] virtual Value value() const = 0;
  /// The certificate's "proof" member. Write integers that may pass 2^53 as decimal strings.
  [[nodiscard]] virtual Json to_json() const = 0;

  /// Checks it, and all that `statement` says, against the rules, with no search. Throws `Rejected`
  /// or `shape::NotLinear` if it fails. The functions below are called only after it has passed.
  virtual void check(Budget& budget) = 0;

  /// The solution for a person to read: lines, with no newline after the last. It must be true
  /// of any proof that passes, also one that no finder would write.
  [[nodiscard]] virtual std::string statement() const = 0;

  /// For a state in the declared ranges, of any size. What it does not know stays unknown.
  virtual Verdict verdict(const State& state, Budget& budget) = 0;
  /// Visits what is left by each move from `from` that meets `goal`; repeats do no harm. No ending
  /// holds at `from`. The visitor may call `verdict`. False if some moves may be missing.
  virtual bool for_each_move_to(const State& from, const Goal& goal, rules::MoveVisitor visit,
                                Budget& budget) = 0;
  /// From a won or lost state, a move that makes progress: needed where play can loop or the turns
  /// are known. By default there is none, and any move to a lost state will do.
  virtual std::optional<Parts> best_move(const State& /*from*/, Budget& /*budget*/) {
    return std::nullopt;
  }
  /// How many states between two corners, all in range, have `outcome`, if it can tell at once.
  virtual std::optional<Integer> count(const State& /*lowest*/, const State& /*highest*/,
                                       Outcome /*outcome*/, Budget& /*budget*/) {
    return std::nullopt;
  }
  virtual Anatomy anatomy(Budget& /*budget*/) { return {}; }

  /// C++17 that defines `Outcome outcome_of(const State& s)` for states in range or, in a proof of
  /// Grundy values, only `Int grundy_of(const State& s)`. Before it stand the common standard
  /// headers, `using Int = long long`, `using State = std::array<Int, N>`,
  /// `enum class Outcome { win, lose, draw }`, `[[noreturn]] void refuse(const char* why)`, and the
  /// exact arithmetic of cpp_expression.hpp. Values read are at most 2^63 - 1 in size.
  [[nodiscard]] virtual std::string to_cpp() const = 0;
  /// A picture in Graphviz's DOT language, if the method has one.
  [[nodiscard]] virtual std::optional<std::string> to_dot() const { return std::nullopt; }

 private:
  SharedSubject subject_;
};

/// The unchecked proof that a certificate's "method", "value" and "proof" describe. A method's
/// reader trusts nothing: it throws `Rejected`, or lets the JSON library throw, on a wrong shape.
std::unique_ptr<Proof> read_proof(std::string_view method, const SharedSubject& subject,
                                  Value value, const Json& body, Budget& budget);

}  // namespace whowins::proof
