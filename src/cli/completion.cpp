#include <algorithm>
#include <filesystem>
#include <utility>

#include "cli/manual.hpp"
#include "whowins/game.hpp"

namespace whowins::cli {
namespace {

/// Follows a command line, word by word, to tell what may come next.
class Completer {
 public:
  explicit Completer(const Description& program) : command_(&program) {}

  void pass(const std::string& word) {
    // bash makes three words of NAME=VALUE.
    if (word == "=") {
      if (pending_ == nullptr) pending_ = &any_value_;
    } else if (word == "--" || is_past_dashes_) {
      is_past_dashes_ = true;
    } else if (std::exchange(pending_, nullptr) != nullptr) {
      return;
    } else if (word.starts_with('-')) {
      const Argument* option = option_named(word);
      const bool is_switch = !option || (option->placeholder.empty() && option->choices.empty());
      if (!is_switch) pending_ = option;
    } else if (const auto inner = std::ranges::find(command_->commands, word, &Description::name);
               inner != command_->commands.end()) {
      command_ = &*inner;
    } else {
      if (const Argument* place = next_place(); place && place->placeholder == "GAME") game_ = word;
      words_.push_back(word.substr(0, word.find('=')));
    }
  }

  std::string offer(const std::string& start) {
    if (is_past_dashes_) return "*\n";
    if (pending_ != nullptr) {
      add_values(*pending_);
    } else if (start.starts_with('-')) {
      for (const Argument& option : command_->arguments) {
        offers_.insert(offers_.end(), option.flags.begin(), option.flags.end());
      }
    } else {
      for (const Description& inner : command_->commands) {
        if (words_.empty()) offers_.push_back(inner.name);
      }
      if (const Argument* place = next_place()) add_values(*place);
    }
    std::string text = files_ + "\n";
    for (const std::string& word : offers_) {
      if (word.starts_with(start) || (pending_ != nullptr && start == "=")) text += word + "\n";
    }
    return text;
  }

 private:
  [[nodiscard]] const Argument* option_named(const std::string& flag) const {
    for (const Argument& option : command_->arguments) {
      if (std::ranges::count(option.flags, flag) > 0) return &option;
    }
    return nullptr;
  }

  [[nodiscard]] const Argument* next_place() const {
    std::size_t index = 0;
    for (const Argument& place : command_->arguments) {
      if (place.flags.empty() && (place.repeats || index++ == words_.size())) return &place;
    }
    return nullptr;
  }

  void add_values(const Argument& argument) {
    const std::string& kind = argument.placeholder;
    offers_.insert(offers_.end(), argument.choices.begin(), argument.choices.end());
    if (kind == "FILE" || kind == "DIR" || kind == "CASE" || kind == "INPUT") files_ = "*";
    if (kind == "GAME" || kind == "PROBLEM") files_ = "*.game";
    for (const std::string& name :
         kind == "PROBLEM" ? Game::catalogue() : std::vector<std::string>()) {
      if (Game::load(name).is_problem()) offers_.push_back(name);
    }
    if (kind == "GAME" || kind == "NAME") {
      for (const std::string& name : Game::catalogue()) offers_.push_back(name);
    }
    if (argument.repeats && !game_.empty()) add_names(kind != "PARAMS");
  }

  void add_names(bool with_coordinates) {
    try {
      // Reading a pipe would take what it holds, or hang the shell.
      if (game_.ends_with(".game") && !std::filesystem::is_regular_file(game_)) return;
      const Game game = Game::load(game_);
      const auto add = [&](const Game::Declaration& declared) {
        if (std::ranges::count(words_, declared.name) == 0) offers_.push_back(declared.name + "=");
      };
      std::ranges::for_each(game.parameters(), add);
      if (with_coordinates) std::ranges::for_each(game.coordinates(), add);
      if (with_coordinates && game.depends_on_player()) add({"player"});
    } catch (const Error&) {
      offers_.clear();  // The command itself will say what is wrong with the game.
    }
  }

  const Argument any_value_{};
  const Description* command_;
  const Argument* pending_ = nullptr;
  bool is_past_dashes_ = false;
  std::string game_;
  std::vector<std::string> words_;
  std::string files_;
  std::vector<std::string> offers_;
};

}  // namespace

std::string completions(const Description& program, const std::vector<std::string>& words) {
  Completer completer(program);
  for (std::size_t i = 0; i + 1 < words.size(); ++i) completer.pass(words[i]);
  return completer.offer(words.empty() ? "" : words.back());
}

}  // namespace whowins::cli
