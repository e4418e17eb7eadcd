#include "cli/opinions.hpp"

#include <filesystem>

#include "cli/output.hpp"
#include "core/error.hpp"
#include "files/output_files.hpp"
#include "present/smt.hpp"
#include "present/walnut.hpp"

namespace whowins::cli {

void say_not_written(const std::optional<std::string>& path, std::string_view reason) {
  if (path) print_remark(fmt::format("whowins: {} was not written: {}", *path, reason));
}

void OpinionOptions::declare(Command& command) {
  command.option("--smt2", "FILE", smt2, "Save a linear or period proof, for z3 or cvc5");
  command.option("--walnut", "DIR", walnut, "Save an automaton proof, for the Walnut prover");
}

void OpinionOptions::check(const std::string& game,
                           std::vector<std::optional<std::string>> others) const {
  others.push_back(smt2);
  if (walnut) {
    // The first thing to be made on the way to the commands stands for them all.
    std::filesystem::path made = walnut->substr(0, walnut->find_last_not_of('/') + 1);
    if (made.empty()) made = *walnut;
    std::error_code ignored;
    for (const std::filesystem::path& step : std::filesystem::path(present::walnut_commands)) {
      if (!exists(made, ignored)) break;
      if (!is_directory(made, ignored)) throw bad_input("{} is not a folder", made.string());
      made /= step;
    }
    others.emplace_back(made.string());
  }
  check_outputs(game, others);
}

void OpinionOptions::excuse(std::string_view reason) const {
  say_not_written(smt2, reason);
  say_not_written(walnut, reason);
}

void OpinionOptions::write(const std::string& game, check::Subject& subject,
                           const check::Certificate& certificate, Files files,
                           Budget& budget) const {
  const auto attempt = [](const std::optional<std::string>& path, FunctionRef<void()> work) {
    try {
      if (path) work();
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input) throw;
      say_not_written(path, error.what());
    }
  };
  std::map<std::string, std::string> for_walnut;
  attempt(smt2, [&] { files.emplace_back(*smt2, present::to_smt2(subject, certificate, budget)); });
  attempt(walnut, [&] { for_walnut = present::to_walnut(subject, certificate, budget); });
  std::vector<OutputFile> outputs;
  for (const auto& [path, content] : files) outputs.push_back({path, content});
  for (const auto& [name, content] : for_walnut) {
    const std::filesystem::path path = std::filesystem::path(*walnut) / name;
    std::error_code ignored;  // The check below reports a folder that is missing.
    create_directories(path.parent_path(), ignored);
    outputs.push_back({path.string(), content});
  }
  std::vector<std::optional<std::string>> paths;
  paths.reserve(outputs.size());
  for (const OutputFile& output : outputs) paths.emplace_back(output.path);
  check_outputs(game, paths);
  replace_files(outputs);
}

}  // namespace whowins::cli
