#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "rules/catalogue.hpp"

namespace whowins::cli {
namespace {

void list_games() {
  std::vector entries(rules::catalogue().begin(), rules::catalogue().end());
  std::sort(entries.begin(), entries.end(), [](auto& a, auto& b) { return a.name < b.name; });
  std::size_t width = 0;
  for (const rules::CatalogueEntry& entry : entries) width = std::max(width, entry.name.size());
  for (const rules::CatalogueEntry& entry : entries) {
    std::string_view summary = entry.text.substr(0, entry.text.find('\n'));
    summary.remove_prefix(summary.find_first_not_of("# "));
    print_output("{:{}}  {}\n", entry.name, width, summary);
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
      write_output(rules::catalogue_entry(**name).text);
    } else {
      list_games();
    }
    return Exit::answered;
  });
}

}  // namespace whowins::cli
