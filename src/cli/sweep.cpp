// Tested in tests/proof/sweep_test.cpp.
#include "cli/sweep.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <sstream>
#include <system_error>
#include <thread>

#include "cli/output.hpp"
#include "cli/setup.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace whowins::cli {
namespace {

constexpr unsigned most_swept = 10'000;

std::string sweep_label(const Sweep::Values& values) {
  std::string text;
  for (const auto& [name, value] : values) {
    text += (text.empty() ? "" : " ") + name + "=" + value.get_str();
  }
  return text;
}

struct SweptLine {
  std::string text;
  Exit exit;
};

}  // namespace

Exit exit_for(const Proof& proof) {
  return proof.status == Proof::Status::proved    ? Exit::answered
         : proof.status == Proof::Status::refuted ? Exit::wrong
                                                  : Exit::no_answer;
}

Sweep::Sweep(Game game, std::vector<std::string> words, const Limits& limits)
    : game_(std::move(game)) {
  const std::vector<Game::Declaration> declared = game_.parameters();
  for (std::string& word : words) {
    const std::string name = word.substr(0, word.find('='));
    const auto parameter = std::ranges::find(declared, name, &Game::Declaration::name);
    const std::size_t dots = word.find("..");
    if (parameter == declared.end() || parameter->is_list || dots == std::string::npos) continue;
    if (dots == name.size() + 1 || dots + 2 == word.size()) {
      throw bad_input("{} needs both ends, as in {}=1..9", quote(word), name);
    }
    const auto read = [&](const std::string& one) {
      return game_.read_parameters({one}, limits).at(name).at(0);
    };
    const mpz_class first = read(word.substr(0, dots));
    const mpz_class size = read(name + "=" + word.substr(dots + 2)) - first + 1;
    if (size < 1) throw bad_input("{} holds no value", quote(word));
    if (size > static_cast<unsigned>(most_swept / size_)) {
      throw bad_input("a sweep may have at most {} values", most_swept);
    }
    axes_.push_back({name, first, size.get_ui()});
    size_ *= axes_.back().size;
    word.resize(dots);
  }
  game_.set_all(game_.read_parameters(words, limits));
}

Sweep::Values Sweep::values_at(std::size_t index) const {
  Values values(axes_.size());
  for (std::size_t i = axes_.size(); i-- > 0; index /= axes_[i].size) {
    values[i] = {axes_[i].name, axes_[i].first + static_cast<unsigned>(index % axes_[i].size)};
  }
  return values;
}

Exit Sweep::run(SolverOptions options, const Prover& prove, const Wording& wording) const {
  const std::size_t threads =
      options.threads != 0 ? options.threads : std::thread::hardware_concurrency();
  options.threads = 1;
  options.limits.since.reset();
  options.limits.progress = nullptr;
  options.limits.notice = nullptr;

  // The ranges may depend on one another, so some values may make no game.
  std::vector<std::packaged_task<SweptLine()>> jobs;
  std::vector<std::future<SweptLine>> lines;
  for (std::size_t index = 0; index < size_; ++index) {
    const Values values = values_at(index);
    Game one = game_;
    for (const auto& [name, value] : values) one.set(name, value);
    try {
      static_cast<void>(one.symbolic_parameters(options.limits));
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input || (jobs.empty() && index + 1 == size_)) throw;
      print_remark(fmt::format("whowins: {} is left out: {}", sweep_label(values), error.what()));
      continue;
    }
    if (jobs.empty()) Setup::to_prove(one, options);  // For its warnings and notes.
    jobs.emplace_back([one, values, &options, &prove, &wording] {
      Solver solver(one, options);
      const Proof proof = prove(solver);
      return SweptLine{wording(values, proof), exit_for(proof)};
    });
    lines.push_back(jobs.back().get_future());
  }

  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < jobs.size(); i = next++) jobs[i]();
  };
  std::vector<std::jthread> workers;
  try {
    while (workers.size() < std::min(threads, jobs.size())) workers.emplace_back(work);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do.
  }
  Exit worst = Exit::answered;
  try {
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      if (workers.empty()) jobs[i]();
      const SweptLine line = lines[i].get();
      print_output("{}\n", line.text);
      flush_output();
      if (worst != Exit::wrong && line.exit != Exit::answered) worst = line.exit;
    }
  } catch (...) {
    next = jobs.size();
    throw;
  }
  return worst;
}

std::string Sweep::as_text(const Values& values, const Proof& proof) {
  constexpr std::size_t longest_statement = 240;
  std::string line = sweep_label(values) + ": " + to_string(proof.status);
  if (proof.status == Proof::Status::proved) line += " (" + proof.method + ")";
  if (proof.status == Proof::Status::checked) line += " for " + proof.region + ", and not proved";
  line += ":";
  const std::size_t longest = line.size() + longest_statement;
  std::istringstream words(proof.statement);
  for (std::string word; words >> word;) {
    if (line.size() + word.size() >= longest) return line + " [...]";
    line += " " + word;
  }
  return line;
}

}  // namespace whowins::cli
