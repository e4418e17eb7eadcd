#include "cli/command.hpp"

#include <CLI/CLI.hpp>
#include <utility>

#include "core/error.hpp"

namespace whowins::cli {

Command Command::subcommand(const std::string& name, const std::string& summary) {
  app_->require_subcommand(0, 1);
  CLI::App* added = app_->add_subcommand(name, summary);
  added->footer("");
  return {*added, *chosen_};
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
  app_->add_option(name, values, help)->type_name("");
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
  app_->callback([chosen = chosen_, action = std::move(action)] { *chosen = action; });
}

Exit Command::run(int argc, char** argv, const std::function<void(Command&)>& declare) {
  CLI::App app("Write the rules of a game; learn who wins, with which move, and why.", "whowins");
  app.set_version_flag("--version", "whowins " WHOWINS_VERSION);
  std::function<Exit()> chosen;
  Command program(app, chosen);
  declare(program);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return Exit::answered;
  } catch (const CLI::ParseError& error) {
    throw bad_input("{}; see --help", error.what());
  }
  if (!chosen) throw bad_input("name a command\n\n{}", app.help());
  return chosen();
}

}  // namespace whowins::cli
