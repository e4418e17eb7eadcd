#pragma once

#include <array>

#include "stress/cases.hpp"
#include "stress/input_template.hpp"
#include "stress/process.hpp"

namespace whowins::stress {

struct ExamOptions {
  std::string input;
  Filter filter{};
  /// For a win, a loss and a draw of the player to move. By default, who wins.
  std::optional<std::array<std::string, 3>> answers{};
  std::size_t count = 500;
  std::uint64_t seed = 1;
  Engine engine = Engine::automatic;
  unsigned threads = 0;
};

/// A case as a judge has it.
struct Question {
  Case about;
  std::string input;
  std::string answer;
};

struct Failure {
  enum class Kind : std::uint8_t { wrong_answer, letter_case, unreadable, crash, time_out };
  Kind kind;
  Question question;
  Run run;
};

/// The words of `text`, with one space between them: all that is compared of an answer.
std::string words_only(std::string_view text);
bool same_but_for_case(std::string_view a, std::string_view b);

/// Cases for someone's program, and its trial on them.
class Exam {
 public:
  /// Makes the cases. `unbound` must outlive this.
  Exam(const rules::Rules& unbound, const solve::Ranges& ranges, ExamOptions options,
       Budget& budget);

  /// Smallest first.
  [[nodiscard]] const std::vector<Question>& questions() const { return questions_; }
  /// Where and why the questions fall short of the ranges; empty if they do not.
  [[nodiscard]] const std::string& shortfall() const { return shortfall_; }
  /// Every answer that a program may give.
  [[nodiscard]] std::array<std::string, 3> answers() const;

  /// The smallest failure found: after the first, it tries new cases below that one.
  std::optional<Failure> run(const std::vector<std::string>& command, double seconds,
                             Budget& budget);

  /// "K=2 n=5".
  [[nodiscard]] std::string describe(const Case& about, Budget& budget) const;
  /// Who wins and by which move, in a sentence or two.
  std::string explain(const Case& about, Budget& budget);

 private:
  std::vector<Question> questions_for(const std::vector<Case>& cases, Budget& budget) const;
  std::optional<Failure> first_failure(const std::vector<Question>& questions,
                                       const std::vector<std::string>& command, double seconds,
                                       Budget& budget) const;

  ExamOptions options_;
  Space space_;
  InputTemplate template_;
  Oracle oracle_;
  Random random_;
  std::vector<Question> questions_;
  std::string shortfall_;
  /// The questions hold every case up to this one.
  State last_of_the_small_;
};

}  // namespace whowins::stress
