#pragma once

#include "check/list_terms.hpp"
#include "check/subject.hpp"

namespace whowins::check {

/// What a proof over lists is about. A *state* is the `rules().parameters`, and then a packed
/// position. For one thread at a time, as are its proofs.
class ListSubject {
 public:
  /// `length` is empty, or a parameter: the proof is then only of lists of that length, and shows
  /// that no move changes it. A value for such a parameter is dropped, as are those that play does
  /// not use. Throws `NotLinear` if a list that play uses has no value.
  ListSubject(const rules::Rules& unbound, const rules::Arguments& arguments, std::string length,
              Budget& budget);

  [[nodiscard]] const rules::Rules& unbound() const { return unbound_; }
  [[nodiscard]] const rules::Arguments& arguments() const { return arguments_; }
  [[nodiscard]] const std::string& length() const { return length_; }
  [[nodiscard]] std::optional<Slot> length_slot() const;
  /// With the arguments put in. The other parameters have lost their large upper limits, which
  /// makes a proof simpler, and true of more.
  [[nodiscard]] const rules::Rules& rules() const { return rules_; }

 private:
  rules::Rules unbound_;
  rules::Arguments arguments_;
  std::string length_;
  rules::Rules rules_;
};

bool is_used_in_play(const rules::Declaration& parameter, const rules::Rules& rules);
/// Leaves out the parameters that play does not use, and the limits that name those.
void drop_idle_parameters(rules::Rules& rules);

}  // namespace whowins::check
