// A libFuzzer target: tests/fuzz/run builds and runs it. Any text must be refused with an `Error`,
// or give rules that can be printed and played. What follows a NUL byte is read as a
// problem's input, or else as a batch file.
#include <cstdlib>

#include "problem/judge.hpp"
#include "problem/lines.hpp"
#include "rules/evaluator.hpp"
#include "rules/features.hpp"
#include "rules/parser.hpp"
#include "rules/print.hpp"
#include "solve/batch_file.hpp"
#include "solve/explain.hpp"

namespace whowins {
namespace {

Datum some_value(const rules::Declaration& declared) {
  Datum value = Integer(declared.is_text ? '1' : 2);
  for (int level = 0; level < declared.depth(); ++level) value = Datum(std::vector{value, value});
  return value;
}

void play(const rules::Rules& unbound, Budget& budget) {
  rules::Arguments arguments;
  for (const rules::Declaration& parameter : unbound.parameters) {
    if (!parameter.default_value) arguments[parameter.name] = pack_argument(some_value(parameter));
  }
  solve::warnings_for(unbound, arguments, budget);
  const rules::Rules game = rules::bind(unbound, arguments, budget);
  rules::to_text(game);
  rules::unread_feature(game, {});
  Position start;
  for (const rules::Declaration& coordinate : game.coordinates) pack(some_value(coordinate), start);
  rules::Evaluator evaluator(game, budget);
  if (!evaluator.in_range(start) || evaluator.ending(start)) return;
  evaluator.for_each_move(start, [&](const Parts& parts) {
    for (const Position& part : parts) {
      if (rules::pack(rules::unpack(part, game), game) != part) std::abort();
    }
    return Next::proceed;
  });
}

/// With a made-up result for every position.
void judge(const rules::Rules& game, std::string_view text, Budget& budget) {
  const std::string source = "input";
  const problem::Input input = problem::read_input(game, text, source, budget);
  problem::require_promises(game, input, source, budget);
  problem::Names names(game, budget);
  names.evaluator.consult([](const rules::Node& result, std::span<const Datum>) {
    return result.type.is_list() ? Datum::of_text("First") : Integer(1);
  });
  names.set_all(game.problem->header, input.header);
  for (const problem::Record& record : input.cases) {
    names.begin_case();
    names.set_all(game.problem->each_case, record);
    problem::lines_of_case(*game.problem, names, budget);
  }
}

void read(std::string_view text) {
  Limits limits;
  limits.memory_bytes = 1 << 20;
  Budget budget = Budget(limits).with_steps(100'000);
  const std::size_t end = text.find('\0');
  const rules::Rules game = rules::parse_rules(text.substr(0, end), "fuzz.game");
  rules::to_text(game);
  if (end == std::string_view::npos) return play(game, budget);
  if (game.problem) return judge(game, text.substr(end + 1), budget);
  solve::parse_batch(game, text.substr(end + 1), "batch", {}, text.size() % 2 == 0, budget);
}

}  // namespace
}  // namespace whowins

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    whowins::read({data, size});
  } catch (const whowins::Error& error) {
    if (*error.what() == '\0') std::abort();
  }
  return 0;
}
