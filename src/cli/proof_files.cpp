#include "cli/proof_files.hpp"

#include <filesystem>

#include "cli/output.hpp"
#include "core/error.hpp"
#include "core/function_ref.hpp"
#include "files/output_files.hpp"

namespace whowins::cli {

void ProofFiles::declare_opinions(Command& command) {
  command.option("--smt2", "FILE", smt2, "Save a linear or period proof, for z3 or cvc5");
  command.option("--walnut", "DIR", walnut, "Save an automaton proof, for the Walnut prover");
}

void ProofFiles::check(const std::string& game) const {
  std::vector others{certificate, dot, smt2};
  if (walnut) {
    // The first thing to be made on the way to the commands stands for them all.
    std::filesystem::path made = walnut->substr(0, walnut->find_last_not_of('/') + 1);
    if (made.empty()) made = *walnut;
    std::error_code ignored;
    for (const std::filesystem::path& step : std::filesystem::path(Proof::walnut_commands)) {
      if (!exists(made, ignored)) break;
      if (!is_directory(made, ignored)) throw bad_input("{} is not a folder", made.string());
      made /= step;
    }
    others.emplace_back(made.string());
  }
  check_outputs(game, others);
}

void ProofFiles::write(const std::string& game, const Proof& proof, const Limits& limits) const {
  const auto attempt = [](const std::optional<std::string>& path, FunctionRef<void()> work) {
    try {
      if (path) work();
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input) throw;
      print_remark(fmt::format("whowins: {} was not written: {}", *path, error.what()));
    }
  };
  std::map<std::string, std::string> for_walnut;
  std::vector<std::pair<std::string, std::string>> files;
  attempt(certificate, [&] { files.emplace_back(*certificate, proof.certificate()); });
  attempt(dot, [&] { files.emplace_back(*dot, proof.dot()); });
  attempt(smt2, [&] { files.emplace_back(*smt2, proof.smt2(limits)); });
  attempt(walnut, [&] { for_walnut = proof.walnut(limits); });
  std::vector<OutputFile> outputs;
  outputs.reserve(files.size() + for_walnut.size());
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
