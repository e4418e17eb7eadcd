// A libFuzzer target: tests/fuzz/run builds and runs it. Any text must be refused with an `Error`,
// or give rules that can be printed and played. What follows a NUL byte is read as a batch file.
#include <cstdlib>

#include "rules/evaluator.hpp"
#include "rules/parser.hpp"
#include "rules/print.hpp"
#include "solve/batch_file.hpp"
#include "solve/explain.hpp"

namespace whowins {
namespace {

void play(const rules::Rules& unbound, Budget& budget) {
  rules::Arguments arguments;
  for (const rules::Declaration& parameter : unbound.parameters) {
    if (!parameter.default_value) arguments[parameter.name] = {3};
  }
  solve::warnings_for(unbound, arguments, budget);
  const rules::Rules game = rules::bind(unbound, arguments, budget);
  rules::to_text(game);
  const Position start(game.coordinates.size(), 2);
  rules::Evaluator evaluator(game, budget);
  if (!evaluator.in_range(start) || evaluator.ending(start)) return;
  evaluator.for_each_move(start, [&](const Parts& parts) {
    if (parts.empty() || parts[0].size() != start.size()) std::abort();
    return Next::proceed;
  });
}

void read(std::string_view text) {
  Limits limits;
  limits.memory_bytes = 1 << 20;
  Budget budget = Budget(limits).with_steps(50'000);
  const std::size_t end = text.find('\0');
  const rules::Rules game = rules::parse_rules(text.substr(0, end), "fuzz.game");
  rules::to_text(game);
  if (end == std::string_view::npos) return play(game, budget);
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
