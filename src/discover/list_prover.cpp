// Tries the list as a sum of heaps, and then each way to sort its items into classes: first as a
// game on the counts, and else as a fold. Tested in tests/proof/lists_test.cpp.

#include "discover/list_prover.hpp"

#include <fmt/ranges.h>

#include "core/error.hpp"
#include "discover/condition_text.hpp"
#include "discover/count_game.hpp"
#include "discover/fold_guess.hpp"
#include "discover/item_classes.hpp"
#include "discover/linear_finder.hpp"
#include "discover/prover.hpp"
#include "discover/termination.hpp"
#include "discover/witnesses.hpp"
#include "present/list_statement.hpp"
#include "proof/list_file.hpp"
#include "rules/parser.hpp"
#include "rules/print.hpp"

namespace whowins::discover {
namespace {

/// With one slot for the names of all its loops, which must not be nested.
rules::Expr with_one_loop_name(const rules::Expr& expr, rules::Slot slot) {
  if (expr->clauses.size() != 1)
    return map_children(expr, [&](const auto& child) { return with_one_loop_name(child, slot); });
  rules::Node node = *substitute(expr, {{expr->clauses[0].slot, rules::variable(slot)}});
  node.clauses[0].slot = slot;
  return make(std::move(node));
}

class ListProver {
 public:
  ListProver(const ListTask& task, Budget& budget) : task_(task), whole_(budget) {}

  ListReport run() {
    if (!read_rules()) return std::move(report_);
    attempt("heaps", Budget::no_limit, [&](Budget& budget) { as_heaps(budget); });
    std::vector<check::Classes> ways;
    attempt("classes", steps_for_a_way, [&](Budget& budget) {
      if (task_.claim) claim_ = local_->read(parsed(*task_.claim, budget), budget);
      ways =
          item_classes(*local_, claim_ ? std::vector{claim_} : std::vector<rules::Expr>(), budget);
    });
    for (const check::Classes& classes : ways) {
      std::vector<std::string> conditions;
      conditions.reserve(classes.counts.size());
      for (const auto& count : classes.counts) conditions.push_back(count.condition);
      const std::string of_these = fmt::format(" of [{}]", fmt::join(conditions, ", "));
      std::shared_ptr<const check::Reduced> counts;
      attempt("counts" + of_these, steps_for_a_way,
              [&](Budget& budget) { counts = as_counts(classes, budget); });
      if (counts) {
        attempt("the game on counts", Budget::no_limit,
                [&](Budget& budget) { prove_plain(counts, task_.value, budget); });
        if (!report_.proof) report_.note = "This is a game on a few counts, but " + last_reason_;
        break;
      }
      attempt("fold" + of_these, steps_for_a_way,
              [&](Budget& budget) { as_fold(classes, budget); });
    }
    if (report_.proof) report_.note.clear();
    return std::move(report_);
  }

 private:
  static constexpr std::int64_t steps_for_a_way = Budget::steps_in_a_second / 2;

  /// Whether it ran to its end.
  bool attempt(const std::string& name, std::int64_t steps, FunctionRef<void(Budget&)> work) {
    if (report_.proof || whole_.must_stop()) return false;
    try {
      Budget budget = steps == Budget::no_limit ? whole_ : whole_.with_steps(steps);
      work(budget);
      if (report_.proof) report_.log.push_back(name + ": proved");
      return true;
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::interrupted) throw;
      last_reason_ = error.what();
    } catch (const plan::Declined& reason) {
      last_reason_ = reason.what();
    }
    report_.log.push_back(name + ": " + last_reason_.substr(0, last_reason_.find('\n')));
    return false;
  }

  /// Rules often loop up to a parameter that only the input ties to the list's length.
  bool read_rules() {
    std::vector<std::string> lengths{""};
    for (const rules::Declaration& parameter : task_.unbound.parameters) {
      if (!parameter.is_list() && parameter.is_needed) lengths.push_back(parameter.name);
    }
    return std::ranges::any_of(lengths, [&](const std::string& length) {
      const bool is_read = attempt("reading", steps_for_a_way, [&](Budget& budget) {
        subject_ =
            std::make_shared<check::ListSubject>(task_.unbound, task_.arguments, length, budget);
        local_.emplace(subject_->rules(), subject_->length_slot(), budget);
      });
      if (!is_read && length.empty()) report_.note = last_reason_;
      return is_read;
    });
  }

  rules::Expr parsed(const std::string& text, Budget& budget) const {
    rules::Rules names = local_->rules;
    return rules::parse_expression(text, "the claim", names, budget);
  }

  void certify(const check::Reduced& reduced, const check::Certificate& plain, Budget& budget) {
    report_.proof = proof::verify_list_certificate(proof::write_certificate(reduced, plain),
                                                   "the new certificate", task_.unbound, budget);
  }

  void prove_plain(const std::shared_ptr<const check::Reduced>& reduced, check::Value value,
                   Budget& budget) {
    const auto study = std::make_shared<Study>(*reduced->plain());
    // A formula for the values reads better over a list than a period does, and misere needs one.
    if (reduced->heaps()) try {
        Budget brief = budget.with_steps(steps_for_a_way);
        if (Finding found = find_linear_proof({study, value}, brief); found.solution)
          return certify(*reduced, with_witnesses(std::move(*found.solution), *study, budget),
                         budget);
      } catch (const Error&) {
        budget.check();
      }
    const auto plain = require_proof(study, value, budget, task_.last_effort);
    certify(*reduced, plain->checked().certificate(), budget);
  }

  void as_heaps(Budget& budget) {
    const auto reduced = std::make_shared<check::Reduced>(subject_, check::HeapSum{}, budget);
    try {
      prove_plain(reduced, check::Value::grundy, budget);
    } catch (const Error& error) {
      report_.note = fmt::format("The list is a sum of heaps, but {}", error.what());
      throw;
    }
    if (!task_.claim) return;
    const std::shared_ptr<proof::ListProof> found = std::exchange(report_.proof, nullptr);
    const auto formula = present::formula_over_heaps(*found, task_.value, budget);
    const auto tree_of = [&](const std::string& text) {
      return with_one_loop_name(parsed(text, budget), local_->names.each);
    };
    if (formula && same_tree(tree_of(*formula), tree_of(*task_.claim))) report_.proof = found;
  }

  std::shared_ptr<const check::Reduced> as_counts(const check::Classes& classes, Budget& budget) {
    if (task_.claim) return nullptr;
    const std::vector<check::CountGame> games = count_games(*local_, classes, budget);
    for (const check::CountGame& game : games) {
      try {
        return std::make_shared<check::Reduced>(subject_, game, budget);
      } catch (const check::Rejected&) {
        if (&game == &games.back()) throw;
      }
    }
    return nullptr;
  }

  void as_fold(const check::Classes& classes, Budget& budget) {
    const auto shortens = [](const check::LocalMove& move) {
      return move.added.size() < move.picks;
    };
    const check::Reduced reduced(
        subject_,
        check::Fold{std::ranges::all_of(local_->moves, shortens) ? classes
                                                                 : with_sum(classes, *local_)},
        budget);
    const check::ListSummary& summary = *reduced.summary();
    const check::SetContext::Watch watch(summary.game().context(), budget);
    const std::optional<std::vector<Affine>> ranks = find_ranking(summary.game(), budget);
    if (!ranks) throw plan::Declined("it is not shown that play ends");
    const std::optional<check::LinearSolution> solution =
        claim_ ? claimed(summary) : guess_fold(reduced, task_.value, budget);
    if (!solution) throw plan::Declined("no formula fits");
    check::Certificate plain{*solution, check::Ranking()};
    for (const Affine& rank : *ranks)
      plain.ranking->push_back(sum_text(rank, summary.subject()->names()));
    certify(reduced, plain, budget);
  }

  [[nodiscard]] check::LinearSolution claimed(const check::ListSummary& summary) const {
    const rules::Expr counted = summary.counted(claim_);
    // The names of such a loop are not among the summary's.
    if (any_node(counted, [](const rules::Node& node) { return !node.clauses.empty(); }))
      throw plan::Declined("the claim has a loop that is not over the list");
    const std::string text = to_text(counted, summary.subject()->rules());
    if (task_.value == check::Value::grundy) return {.grundy = text};
    return {.cases = {{{text}}}};
  }

  const ListTask& task_;
  Budget& whole_;
  std::shared_ptr<const check::ListSubject> subject_;
  std::optional<check::LocalRules> local_;
  rules::Expr claim_;
  ListReport report_;
  std::string last_reason_;
};

}  // namespace

ListReport prove_lists(const ListTask& task, Budget& budget) {
  return ListProver(task, budget).run();
}

}  // namespace whowins::discover
