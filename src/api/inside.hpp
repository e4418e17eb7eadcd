#pragma once

#include <memory>
#include <optional>

#include "play/adviser.hpp"
#include "proof/certificate_file.hpp"
#include "proof/list_proof.hpp"
#include "solve/answers.hpp"
#include "solve/batch_file.hpp"
#include "solve/ranges.hpp"
#include "whowins/solver.hpp"

/// What the public classes hide, and the ways between their numbers and ours.
namespace whowins {

/// The text of what a split leaves when each of its parts comes 0 times.
constexpr std::string_view no_parts = "nothing";

inline Position inner(const Coordinates& values) { return {values.begin(), values.end()}; }
rules::Arguments inner(const Game::Parameters& values);
solve::Query inner(const Query& query, const rules::Rules& rules);
Coordinates outer(const std::vector<Integer>& values);
Game::Parameters outer(const rules::Arguments& values);
/// Without `player`. It allocates nothing where `sum` has held the like before.
void copy_to(Sum& sum, const Parts& parts, const rules::Rules& rules);
Sum outer(const Parts& parts, const rules::Rules& rules);
/// A list is an array, and a number or text a string.
void add_json(std::string& text, const Datum& value, rules::Type type);

/// The budget of one call, which is also charged for what earlier calls have read.
class Call : public Budget {
 public:
  Call(const Limits& limits, const rules::Rules& rules, const Reservation* batch = nullptr)
      : Budget(limits),
        held_(
            *this, batch != nullptr ? "this batch" : "reading the input",
            (rules.memory ? rules.memory->bytes() : 0) + (batch != nullptr ? batch->bytes() : 0)) {}

 private:
  Reservation held_;
};

struct Game::Definition {
  rules::Rules rules;
};

struct Batch::Data {
  Game game;
  std::string source;
  solve::Batch batch;
};

struct Ranges::Data {
  Game game;
  solve::Ranges ranges;
  std::vector<Axis> axes{};
};

struct Proof::Evidence {
  std::shared_ptr<proof::Proof> proof{};
  /// Where there is no proof: what could be read of a rejected certificate.
  proof::CertificateFile rejected{};
  /// In place of `proof`, where the position holds a list.
  std::shared_ptr<proof::ListProof> of_lists{};
  /// If set, `proof` is as `discover::GrundyLevel` takes it.
  std::optional<Integer> where_grundy{};
};

struct Inside {
  using State = Solver::State;
  using Evidence = Proof::Evidence;

  static const rules::Rules& rules_of(const Game& game) { return game.definition_->rules; }
  static const auto& data_of(const auto& owner) { return *owner.data_; }
  static void attach(Proof& proof, Evidence evidence) {
    proof.evidence_ = std::make_shared<const Evidence>(std::move(evidence));
  }
};

struct Solver::State {
  State(Game its_game, SolverOptions options)
      : game(std::move(its_game)),
        rules(Inside::rules_of(game)),
        limits(std::move(options.limits)),
        inner(rules, options.engine, options.threads) {}

  [[nodiscard]] Call start() const { return {limits, rules}; }
  [[nodiscard]] rules::Arguments arguments() const { return whowins::inner(game.values()); }
  /// The inside of a batch or of ranges.
  [[nodiscard]] const auto& open(const auto& owner) const {
    require_own(Inside::data_of(owner).game);
    return Inside::data_of(owner);
  }
  void require_own(const Game& other) const;
  void require_problem() const;

  Game game;
  const rules::Rules& rules;
  Limits limits;
  solve::Solver inner;
  /// The adviser serves for as long as its session does.
  std::weak_ptr<solve::Session> advised;
  std::optional<play::Adviser> adviser;
};

/// Overwrites `answer`, whose memory it uses again.
void copy_to(Answer& answer, const solve::Reply& reply, const Wanted& wanted,
             const rules::Rules& rules, int player);

}  // namespace whowins
