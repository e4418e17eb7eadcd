#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "solve/formula.hpp"
#include "whowins/engine.hpp"

namespace whowins::solve {

class ListShelf;
class Session;

/// One game, and what has been found about it. The jobs of one call may share it, and it shows them
/// only what was known before the call, so that their number and speed change no answer.
class Solver {
 public:
  /// `unbound` is the game as it was read, and must outlive this. 0 threads is one for each core.
  Solver(const rules::Rules& unbound, Engine engine, unsigned threads);

  [[nodiscard]] const rules::Rules& unbound() const { return unbound_; }
  [[nodiscard]] Engine engine() const { return engine_; }
  [[nodiscard]] unsigned threads() const { return threads_; }

  [[nodiscard]] ListShelf& lists() const { return *lists_; }

  /// Binds the parameters, and throws as `rules::bind` does. Outside a job, asking for the same
  /// ones again gives the same session. This must outlive it.
  std::shared_ptr<Session> session(const rules::Arguments& arguments, Budget& budget);

  // The rest are not for jobs. Sessions use every proof that they find or are given.

  /// The subject for a task: the parameters that are left out stay symbolic.
  discover::SharedStudy study(const rules::Arguments& arguments, Budget& budget);
  /// The same question, with no claim, is worked out only once.
  discover::Report prove(const discover::Task& task, Budget& budget);
  /// Throws an `Error` of kind `limit` if there is none.
  std::shared_ptr<proof::Proof> require_proof(const discover::SharedStudy& study,
                                              check::Value value, Budget& budget,
                                              int last_effort = discover::most_effort);
  void keep(const std::shared_ptr<proof::Proof>& proof);

 private:
  friend class Session;

  /// A shelf with such a proof, for these values of all the parameters.
  [[nodiscard]] std::shared_ptr<Shelf> shelf_with(check::Value value,
                                                  const rules::Arguments& arguments) const;
  /// The shelf on which every parameter but these lists is symbolic.
  std::shared_ptr<Shelf> general_shelf(const rules::Arguments& lists, Budget& budget);

  const rules::Rules& unbound_;
  Engine engine_;
  unsigned threads_;
  std::shared_ptr<ListShelf> lists_;
  std::shared_ptr<Session> last_;
  std::vector<std::shared_ptr<Shelf>> proved_;
  std::map<std::pair<rules::Arguments, check::Value>, discover::Report> reports_;
  std::mutex mutex_;
  std::map<rules::Arguments, std::shared_ptr<Shelf>> general_;
};

/// The game with one set of parameters. It keeps its proofs and its last table. For one thread.
class Session {
 public:
  Session(Solver& solver, const rules::Arguments& arguments, Budget& budget)
      : solver_(solver),
        given_(arguments),
        rules_(rules::bind(solver.unbound(), arguments, budget)) {}
  /// For rules that are bound already. It then has no `arguments`. Unless the other jobs have the
  /// same lists, no proof can serve them all.
  Session(Solver& solver, rules::Rules bound, bool shares_lists)
      : solver_(solver), rules_(std::move(bound)), shares_lists_(shares_lists) {}

  [[nodiscard]] const rules::Arguments& arguments() const { return given_; }
  [[nodiscard]] const rules::Rules& rules() const { return rules_; }

  /// By what it has kept, or else by a plan over the searches and a proof. The result lasts until
  /// the next call. Throws an `Error` of kind `limit` when there is no answer at all.
  const search::Solved& solve(const search::Request& request, Budget& budget);
  /// Looks for one if need be. Throws an `Error` if there is none.
  std::shared_ptr<proof::Proof> proof_of(check::Value value, Budget& budget) {
    return find_shelf(value, Proofs::any, budget)->proof_at_hand(value);
  }
  /// That of the last plan, also if it failed.
  [[nodiscard]] const std::vector<std::string>& log() const { return log_; }

 private:
  enum class Proofs : bool { general, any };

  bool is_kept(const search::Request& request, Budget& budget);
  search::Solved plan(const search::Request& request, Budget& budget);
  /// `solved` holds the outcomes even if a search for Grundy values is then cut short.
  bool proves_briefly(const search::Request& request, search::Solved& solved, Budget& budget);
  void by_formula(const search::Request& request, Proofs which, search::Solved& solved,
                  Budget& budget);
  std::shared_ptr<Shelf> shelf_at_hand(check::Value value);
  std::shared_ptr<Shelf> find_shelf(check::Value value, Proofs which, Budget& budget);

  Solver& solver_;
  rules::Arguments given_;
  rules::Rules rules_;
  bool shares_lists_ = true;
  std::shared_ptr<Shelf> own_;
  std::vector<std::shared_ptr<Shelf>> found_;
  std::vector<std::string> log_;
  search::Solved kept_;
  /// What `kept_` answers, apart from the games.
  search::Request asked_;
};

}  // namespace whowins::solve
