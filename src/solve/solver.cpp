#include "solve/solver.hpp"

#include <algorithm>

#include "solve/list_formula.hpp"

namespace whowins::solve {

Solver::Solver(const rules::Rules& unbound, Engine engine, unsigned threads)
    : unbound_(unbound),
      engine_(engine),
      threads_(threads),
      lists_(std::make_shared<ListShelf>()) {}

std::shared_ptr<Session> Solver::session(const rules::Arguments& arguments, Budget& budget) {
  if (budget.jobs() > 1) return std::make_shared<Session>(*this, arguments, budget);
  if (last_ && last_->arguments() == arguments) return last_;
  last_.reset();
  return last_ = std::make_shared<Session>(*this, arguments, budget);
}

discover::SharedStudy Solver::study(const rules::Arguments& arguments, Budget& budget) {
  return std::make_shared<discover::Study>(unbound_, arguments, budget);
}

discover::Report Solver::prove(const discover::Task& task, Budget& budget) {
  const std::pair question(task.subject->arguments(), task.value);
  const bool is_plain = !task.claim && !task.numeration;
  if (is_plain && reports_.contains(question)) return reports_.at(question);
  discover::Report report = discover::prove(task, budget);
  if (report.proof) keep(report.proof);
  if (report.proof && is_plain) reports_[question] = report;
  return report;
}

std::shared_ptr<proof::Proof> Solver::require_proof(const discover::SharedStudy& study,
                                                    check::Value value, Budget& budget,
                                                    int last_effort) {
  for (const std::shared_ptr<Shelf>& shelf : proved_) {
    const std::shared_ptr<proof::Proof> proof = shelf->proof_at_hand(value);
    if (proof && proof->subject().arguments() == study->arguments()) return proof;
  }
  const auto proof = discover::require_proof(study, value, budget, last_effort);
  keep(proof);
  return proof;
}

void Solver::keep(const std::shared_ptr<proof::Proof>& proof) {
  proved_.push_back(std::make_shared<Shelf>(proof));
}

std::shared_ptr<Shelf> Solver::shelf_with(check::Value value,
                                          const rules::Arguments& arguments) const {
  for (const std::shared_ptr<Shelf>& shelf : proved_) {
    const std::shared_ptr<proof::Proof> proof = shelf->proof_at_hand(value);
    if (proof && std::ranges::includes(arguments, proof->subject().arguments())) return shelf;
  }
  return nullptr;
}

std::shared_ptr<Shelf> Solver::general_shelf(const rules::Arguments& lists, Budget& budget) {
  constexpr std::size_t most_kept = 64;
  const std::lock_guard lock(mutex_);
  if (general_.contains(lists)) return general_[lists];
  if (general_.size() == most_kept) general_.clear();
  return general_.emplace(lists, std::make_shared<Shelf>(study(lists, budget))).first->second;
}

}  // namespace whowins::solve
