#include <fmt/format.h>

#include "emit/method.hpp"

namespace whowins::emit {

std::string Goal::type(const Model& model) const {
  if (kind == Kind::score) return model.score.fits(32) ? "int" : "Int";
  return kind == Kind::outcome ? "Outcome" : kind == Kind::turns ? "Timed" : "int";
}

double Goal::bytes(const Model& model) const {
  if (kind == Kind::score) return model.score.fits(32) ? 4 : model.score.fits(63) ? 8 : 16;
  return kind == Kind::outcome ? 1 : kind == Kind::turns ? 8 : 4;
}

std::string Goal::ended(Outcome outcome) const {
  if (kind == Kind::score || kind == Kind::grundy) return "0";
  const std::string named = fmt::format("Outcome::{}", to_string(outcome));
  return kind == Kind::outcome ? named : "Timed{" + named + ", 0}";
}

std::string Goal::stuck(const Model& model) const { return ended(model.rules.stuck_outcome()); }

std::string Goal::by_moving(const std::string& target, const std::string& gain) const {
  if (kind == Kind::score) return gain.empty() ? "-" + target : gain + " - " + target;
  return kind == Kind::outcome ? "opposite(" + target + ")" : target + ".before()";
}

std::string Goal::endings(const Model& model, Writer& writer) const {
  std::string text;
  for (const rules::Ending& ending : model.rules.endings) {
    text += writer.clauses(std::array{only_if(ending.condition)}, [&] {
      return "return " + (ending.score ? writer.value(ending.score) : ended(ending.outcome)) +
             ";\n";
    });
    writer.scope.facts.assume(ending.condition, false);
    if (writer.scope.facts.is_impossible()) writer.scope.runs = 0;
  }
  return text;
}

bool can_fail_in_play(const Task& task) {
  const Model& model = task.model;
  const Facts facts = model.at_position(model.about_input(task.budget), model.closed);
  Writer writer(model, facts);
  task.goal.endings(model, writer);
  for (const rules::MoveRule& move : model.rules.moves) {
    writer.clauses(move.clauses, [&] {
      return writer.values(move.parts[0]) + (move.gain ? writer.value(move.gain) : "");
    });
  }
  return writer.failures > 0;
}

}  // namespace whowins::emit
