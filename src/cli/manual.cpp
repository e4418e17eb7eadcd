#include "cli/manual.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

namespace whowins::cli {
namespace {

constexpr std::string_view introduction = R"(.SH DESCRIPTION
Write the rules of a two-player game on a few integers, and
.B whowins
tells who wins, with which move, and the formula behind it, proved.
When it does not know, it says so.
.PP
.I GAME
is a path that ends in .game, or a name from the built-in catalogue.
.B whowins games kayles
prints one to start from.
.PP
A
.I QUERY
gives the coordinates in order (4 6), and parameters or coordinates by name (K=2 S=1,3,4).
A + separates the parts of a sum.
In
.IR RANGES ,
a name may also have a range (x=0..20).
A number may be a constant expression (1e9, 2**64\-1).
.SH COMMANDS
)";

constexpr std::string_view conclusion = R"(.SH EXIT STATUS
.TP
0
Answered, proved, or the program under test passed.
.TP
1
A claim, a certificate or the program under test is wrong.
.TP
2
Bad usage, bad input, or output that cannot be written.
.TP
3
No answer within the limits.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Unless empty, plots in the terminal have no colours.
.SH SEE ALSO
The manual, with the rule language, is in share/doc/whowins/docs under the prefix of this page.
)";

/// Text that roff prints as it is, even at the start of a line.
std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char letter : text) {
    switch (letter) {
      case '\\': escaped += "\\e"; break;
      case '-': escaped += "\\-"; break;
      case '\'': escaped += "\\(aq"; break;
      case '^': escaped += "\\(ha"; break;
      default: escaped += letter;
    }
  }
  return escaped;
}

std::string section_for(const Description& command, const std::string& path) {
  std::string below;
  for (const Description& inner : command.commands) {
    below += section_for(inner, path + " " + inner.name);
  }
  const auto is_word = [](const Argument& argument) { return argument.flags.empty(); };
  if (!command.commands.empty() && std::ranges::none_of(command.arguments, is_word)) return below;

  std::string text =
      fmt::format(".SS {}\n{}.\n", roff(path + " " + command.usage), roff(command.summary));
  for (const Argument& argument : command.arguments) {
    if (!argument.flags.empty() && argument.flags.back() == "--help") continue;
    const std::string flags = fmt::format("{}", fmt::join(argument.flags, ", "));
    const std::string value =
        fmt::format("{}{}", argument.placeholder, fmt::join(argument.choices, "|"));
    text +=
        fmt::format(".TP\n\\fB{}\\fR{}\\fI{}\\fR\n{}\n", roff(flags),
                    flags.empty() || value.empty() ? "" : " ", roff(value), roff(argument.help));
  }
  text += ".PP\n.EX\n";
  std::istringstream examples(command.examples);
  for (std::string line; std::getline(examples, line);) text += roff(line) + "\n";
  return text + ".EE\n" + below;
}

}  // namespace

std::string man_page(const Description& program) {
  return fmt::format(
      ".TH WHOWINS 1 \"\" \"whowins {}\"\n.nh\n.ad l\n"
      ".SH NAME\nwhowins \\- solve two-player games from their rules\n"
      ".SH SYNOPSIS\n.B whowins\n.I COMMAND\n.RI [ ARGUMENT ...]\n.br\n"
      ".B whowins\n.RI [ COMMAND ]\n.B \\-\\-help\n.br\n.B whowins \\-\\-version\n{}{}{}",
      WHOWINS_VERSION, introduction, section_for(program, program.name), conclusion);
}

}  // namespace whowins::cli
