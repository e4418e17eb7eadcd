#pragma once

#include "api/inside.hpp"

namespace whowins {

/// What the two kinds of exam share.
class Exam::Maker {
 public:
  class OfRanges;
  class OfProblem;
  using Test = std::function<bool(const Case&)>;

  explicit Maker(std::shared_ptr<Inside::State> solver) : solver_(std::move(solver)) {}
  Maker(const Maker&) = delete;
  Maker& operator=(const Maker&) = delete;
  virtual ~Maker() = default;

  [[nodiscard]] Call start() const { return solver_->start(); }

  // Those with a budget throw unless the case fits this exam.

  virtual std::vector<Case> cases_below(const Case& failed, Budget& budget) = 0;
  virtual Case shrink(const Case& failed, const Test& fails, Budget& budget) = 0;
  virtual std::string describe(const Case& about, Budget& budget) = 0;
  virtual std::string explain(const Case& about, Budget& budget) = 0;

  std::array<std::string, 3> answers;
  std::vector<Case> cases;
  std::string shortfall;
  std::string reach;
  bool answers_in_json = false;

 protected:
  static void require_count(const ExamOptions& options);

  std::shared_ptr<Inside::State> solver_;
};

}  // namespace whowins
