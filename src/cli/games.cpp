#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "whowins/game.hpp"

namespace whowins::cli {
namespace {

void list_games() {
  const std::vector<std::string> names = Game::catalogue();
  std::size_t width = 0;
  for (const std::string& name : names) width = std::max(width, name.size());
  for (const std::string& name : names) {
    const std::string_view text = Game::catalogue_text(name);
    std::string_view summary = text.substr(0, text.find('\n'));
    summary.remove_prefix(summary.find_first_not_of("# "));
    print_output("{:{}}  {}\n", name, width, summary);
  }
}

}  // namespace

void add_games(Command& program) {
  Command command = program.subcommand("games", "List the built-in games, or print one's rules");
  const auto name = std::make_shared<std::optional<std::string>>();
  command.optional_word("NAME", *name, "The game whose rules to print");
  command.examples(
      "  whowins games\n"
      "  whowins games kayles > mine.game");
  command.on_run([name] {
    if (*name) {
      write_output(Game::catalogue_text(**name));
    } else {
      list_games();
    }
    return Exit::answered;
  });
}

}  // namespace whowins::cli
