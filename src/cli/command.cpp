#include "cli/command.hpp"

#include <CLI/CLI.hpp>
#include <map>
#include <sstream>
#include <utility>

#include "cli/manual.hpp"
#include "cli/output.hpp"
#include "core/error.hpp"

namespace whowins::cli {
namespace {

constexpr const char* program_word = "PROGRAM";

/// CLI11 takes "[1,2]" for the two words 1 and 2, unless something stands before it.
constexpr std::string_view kept_whole = " [";

class HelpFormatter : public CLI::Formatter {
 public:
  std::string make_option_usage(const CLI::Option* option) const override {
    return option->get_name() == program_word ? "[-- PROGRAM [ARG...]]"
                                              : Formatter::make_option_usage(option);
  }
};

Description describe(const CLI::App& app) {
  Description command{app.get_name(), app.get_description(), "[OPTIONS]", app.get_footer(), {}, {}};
  for (const CLI::Option* option : app.get_options()) {
    Argument& argument = command.arguments.emplace_back();
    argument.help = option->get_description();
    for (const std::string& name : option->get_snames()) argument.flags.push_back("-" + name);
    for (const std::string& name : option->get_lnames()) argument.flags.push_back("--" + name);
    // CLI11 shows choices only in this form: ":{auto,search}".
    const std::string type = option->get_type_name();
    if (option->get_positional()) {
      argument.placeholder = option->get_name();
      argument.repeats = option->get_expected_max() > 1;
      command.usage += " " + HelpFormatter().make_option_usage(option);
    } else if (type.starts_with(":{")) {
      argument.choices = CLI::detail::split(type.substr(2, type.size() - 3), ',');
    } else if (option->get_items_expected_max() > 0) {
      argument.placeholder = type;
    }
  }
  for (const CLI::App* inner : app.get_subcommands({}))
    command.commands.push_back(describe(*inner));
  return command;
}

bool takes_a_value(const CLI::App& app, const std::string& word) {
  return word.starts_with('-') &&
         std::ranges::any_of(app.get_subcommands({}), [&](const CLI::App* command) {
           const CLI::Option* option = command->get_option_no_throw(word);
           return option != nullptr && option->get_items_expected_max() > 0;
         });
}

/// Of too many words, CLI11 blames the last, even if a NAME=VALUE has taken that one's place.
void blame_stray_value(const CLI::App& app) {
  for (const CLI::App* command : app.get_subcommands()) {
    for (const CLI::Option* option : command->get_options()) {
      if (!option->get_positional() || option->get_expected_max() > 1) continue;
      for (const std::string& word : option->results()) {
        if (word.find('=') == std::string::npos || word.find('.') != std::string::npos) continue;
        throw bad_input("{} stands where {} expects {}; see --help", word, command->get_name(),
                        option->get_name());
      }
    }
  }
}

}  // namespace

struct Command::Shared {
  std::function<Exit()> chosen;
  /// By the name of the command.
  std::map<std::string, std::vector<std::string>*> programs;
};

Command Command::subcommand(const std::string& name, const std::string& summary) {
  app_->require_subcommand(0, 1);
  CLI::App* added = app_->add_subcommand(name, summary);
  added->footer("");
  return {*added, *shared_};
}

void Command::examples(const std::string& text) { app_->footer("Examples:\n" + text); }

void Command::required_word(const std::string& name, std::string& value, const std::string& help) {
  app_->add_option(name, value, help)->type_name("")->required();
}

void Command::optional_word(const std::string& name, std::optional<std::string>& value,
                            const std::string& help) {
  option(name, "", value, help);
}

void Command::words(const std::string& name, std::vector<std::string>& values,
                    const std::string& help) {
  app_->add_option(name, values, help)->type_name("")->transform([](const std::string& word) {
    return word.substr(word.starts_with(kept_whole) ? 1 : 0);
  });
}

void Command::program_after_dashes(std::vector<std::string>& words, const std::string& help) {
  // CLI11 would give these words to the list before them, so it only shows them in the help.
  app_->add_option(program_word)->description(help)->type_name("");
  app_->formatter(std::make_shared<HelpFormatter>());
  shared_->programs[app_->get_name()] = &words;
}

void Command::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
}

void Command::option(const std::string& name, const std::string& placeholder,
                     std::optional<std::string>& value, const std::string& help) {
  const auto store = [&value](const std::string& text) { value = text; };
  app_->add_option_function<std::string>(name, store, help)->type_name(placeholder);
}

void Command::choice(const std::string& name, const std::vector<std::string>& choices,
                     std::string& value, const std::string& help) {
  app_->add_option(name, value, help)->type_name("")->check(CLI::IsMember(choices));
}

void Command::on_run(std::function<Exit()> action) {
  app_->callback([shared = shared_, action = std::move(action)] {
    if (!shared->chosen) shared->chosen = action;  // An inner command is called back first.
  });
}

Exit Command::run(int argc, char** argv, const std::function<void(Command&)>& declare) {
  CLI::App app("Write the rules of a game; learn who wins, with which move, and why.", "whowins");
  app.set_version_flag("--version", "whowins " WHOWINS_VERSION);
  Shared shared;
  Command program(app, shared);
  declare(program);

  const std::string first = argc > 1 ? argv[1] : "";
  if (first == "--manual" || first == "--complete") {
    write_output(first == "--manual" ? man_page(describe(app))
                                     : completions(describe(app), {argv + 2, argv + argc}));
    return Exit::answered;
  }
  char** const end = argv + argc;
  char** const dashes = std::find(argv, end, std::string_view("--"));
  if (shared.programs.contains(first) && dashes != end) {
    shared.programs[first]->assign(dashes + 1, end);
    argc = static_cast<int>(dashes - argv);
  }
  std::vector<std::string> reversed;
  for (int i = argc - 1; i > 0; --i) {
    const bool is_list = argv[i][0] == '[' && !takes_a_value(app, argv[i - 1]);
    reversed.push_back((is_list ? " " : "") + std::string(argv[i]));
  }
  try {
    app.parse(reversed);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    write_output(text.str());
    return Exit::answered;
  } catch (const CLI::ExtrasError& error) {
    blame_stray_value(app);
    throw bad_input("{}; see --help", error.what());
  } catch (const CLI::ParseError& error) {
    throw bad_input("{}; see --help", error.what());
  }
  if (!shared.chosen) throw bad_input("name a command\n\n{}", app.help());
  return shared.chosen();
}

}  // namespace whowins::cli
