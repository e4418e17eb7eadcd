#include "present/export.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "core/error.hpp"
#include "core/text.hpp"
#include "present/cpp_expression.hpp"
#include "present/solution_cpp.hpp"
#include "present/statement.hpp"
#include "rules/print.hpp"

namespace whowins::present {
namespace {

constexpr std::string_view opening = R"(#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <string>
#include <vector>

using Int = long long;
enum class Outcome { win, lose, draw };  // For the player to move.

[[noreturn]] void refuse(const char* why) {
  std::cout.flush();
  std::cerr << "error: " << why << '\n';
  std::exit(2);
}

)";

constexpr std::string_view reading = R"(bool input_ended() { return (std::cin >> std::ws).eof(); }

Int read_number() {
  std::string word;
  if (!(std::cin >> word)) refuse("the input ends in the middle of a case");
  Int value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (end != word.data() + word.size()) refuse("the input has a word that is not a whole number");
  if (error != std::errc() || value < -Exact::most) refuse("a number does not fit in 64 bits");
  return value;
}

)";

std::vector<std::string> words_of(std::string text) {
  std::replace(text.begin(), text.end(), ',', ' ');
  std::istringstream stream(text);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

std::string range_test(const check::Subject& subject) {
  const rules::Rules& rules = subject.rules();
  const CppExpressions cpp(rules);
  std::string tests;
  const auto add = [&](const rules::Expr& test) {
    tests += (tests.empty() ? "" : " && ") + cpp.condition(test);
  };
  const auto add_ranges = [&](const std::vector<rules::Declaration>& group) {
    for (const rules::Declaration& declared : group) {
      const rules::Expr self = rules::variable(declared.slot);
      if (declared.lowest) add(rules::make(rules::Op::greater_equal, {self, declared.lowest}));
      // No value that was read can pass an end beyond 64 bits.
      const rules::Expr& end = declared.highest;
      if (end && !(rules::is_number(end) && !end->value.is_word() && end->value > 0)) {
        add(rules::make(rules::Op::less_equal, {self, end}));
      }
    }
  };
  add_ranges(rules.parameters);
  for (const rules::Expr& assumption : subject.assumptions()) add(assumption);
  add_ranges(rules.coordinates);
  return fmt::format("bool in_range(const State& s) {{\n{}  return {};\n}}\n\n", cpp.declarations(),
                     tests.empty() ? "true" : tests);
}

std::string main_function(const check::Subject& subject, const InputLayout& layout) {
  const rules::Rules& rules = subject.rules();
  const std::vector<std::string> names = subject.names();
  const std::string player = fmt::format("s[{}]", names.size() - 1);
  std::string text = fmt::format(
      "int main() {{\n  std::ios::sync_with_stdio(false);\n"
      "  const char* const players[] = {{{}, {}}};\n",
      cpp_string(rules.players[0]), cpp_string(rules.players[1]));
  if (layout.header_words > 0) {
    text +=
        fmt::format("  std::string ignored;\n  for (int i = 0; i < {}; ++i) std::cin >> ignored;\n",
                    layout.header_words);
  }
  text += "  while (!input_ended()) {\n    State s{};\n";
  if (rules.has_player) text += fmt::format("    {} = 1;\n", player);
  std::string indent = "    ";
  bool reads_parts = false;
  for (const std::optional<std::size_t>& field : layout.fields) {
    if (layout.is_sum && !reads_parts && field && *field >= rules.parameters.size()) {
      text +=
          "    Int parts = read_number(), total = 0;\n"
          "    if (parts < 0) refuse(\"a count of parts is negative\");\n"
          "    for (; parts > 0; --parts) {\n";
      indent += "  ";
      reads_parts = true;
    }
    text += indent + (field ? fmt::format("s[{}] = read_number();  // {}\n", *field, names[*field])
                            : "read_number();\n");
  }
  text += indent + "if (!in_range(s)) refuse(\"a case is outside the ranges of the rules\");\n";
  text += layout.is_sum ? "      total ^= grundy_of(s);\n    }\n"
                          "    const Outcome outcome = total == 0 ? Outcome::lose : Outcome::win;\n"
                        : "    const Outcome outcome = outcome_of(s);\n";
  const std::string winner = rules.has_player
                                 ? fmt::format("(outcome == Outcome::win) != ({} == 1)", player)
                                 : "outcome == Outcome::lose";
  return text +
         fmt::format(
             "    std::cout << (outcome == Outcome::draw ? \"Draw\" : players[{}]) << '\\n';\n"
             "  }}\n}}\n",
             winner);
}

Error unknown_word(const std::string& word, std::string names, const check::Subject& subject) {
  if (subject.arguments().contains(word)) {
    return bad_input(
        "--read: {} has a value already; leave that out to read it, or write _ to "
        "ignore the number",
        word);
  }
  std::replace(names.begin(), names.end(), ':', ' ');
  const std::vector<std::string> words = words_of(names);
  const std::vector<std::string> known = subject.names();
  const auto first_known = std::ranges::find_first_of(words, known);
  std::string header_advice;
  if (first_known != words.end() && std::ranges::find(words, word) < first_known) {
    header_advice = fmt::format("--read '{}: {}' if it comes once, before all the cases, or ",
                                fmt::join(words.begin(), first_known, " "),
                                fmt::join(first_known, words.end(), " "));
  }
  return bad_input(
      "--read: {} is not a coordinate or a symbolic parameter; write {}_ for a number "
      "to ignore in each case",
      quote(word), header_advice);
}

}  // namespace

std::string as_comment(std::string text) {
  const auto is_risky = [](char c) { return c != '\n' && (c < ' ' || c > '~' || c == '\\'); };
  std::replace_if(text.begin(), text.end(), is_risky, '_');
  for (std::size_t at = 0; (at = text.find("??", at)) != std::string::npos;) text[at] = '_';
  std::istringstream stream(text);
  std::string comment;
  for (std::string line; std::getline(stream, line);) comment += "//   " + line + "\n";
  return comment;
}

InputLayout read_layout(const check::Subject& subject, const std::optional<std::string>& names,
                        bool is_sum) {
  const std::vector<std::string> known = subject.names();
  const std::size_t parameters = subject.rules().parameters.size();
  const std::size_t needed = parameters + subject.rules().named_coordinates();
  InputLayout layout{.fields{}, .is_sum = is_sum};
  if (!names) {
    for (std::size_t i = 0; i < needed; ++i) layout.fields.emplace_back(i);
    if (parameters == 0) return layout;
    std::string example;
    for (std::size_t i = 0; i < needed; ++i) example += (i > 0 ? " " : "") + known[i];
    throw bad_input(
        "{} is symbolic: give it a value on the command line, or say where it is read, as in "
        "--read '{}'",
        known[0], example);
  }
  const std::size_t colon = names->find(':');
  if (colon != std::string::npos) layout.header_words = words_of(names->substr(0, colon)).size();
  const auto is_read = [&](std::size_t index) {
    return std::find(layout.fields.begin(), layout.fields.end(), index) != layout.fields.end();
  };
  bool in_parts = false;
  for (const std::string& word :
       words_of(names->substr(colon == std::string::npos ? 0 : colon + 1))) {
    const auto index =
        static_cast<std::size_t>(std::find(known.begin(), known.end(), word) - known.begin());
    if (index == known.size()) {
      if (word != "_") throw unknown_word(word, *names, subject);
      layout.fields.emplace_back();
      continue;
    }
    if (is_read(index)) throw bad_input("--read names {} twice", word);
    if (is_sum && in_parts && index < parameters) {
      throw bad_input("--read: with --sum, the parameter {} must come before the coordinates",
                      word);
    }
    in_parts |= index >= parameters;
    layout.fields.emplace_back(index);
  }
  for (std::size_t i = 0; i < needed; ++i) {
    if (!is_read(i)) throw bad_input("--read must name {} among the numbers of a case", known[i]);
  }
  return layout;
}

std::string export_program(const check::Checked& checked, const InputLayout& layout,
                           Budget& budget) {
  check::Subject& subject = checked.subject();
  const auto solution = [&](const auto& own) { return to_cpp(own, subject, budget); };
  std::string names;
  for (const std::string& name : subject.names()) names += (names.empty() ? "" : ", ") + name;
  std::string text = "// Written by whowins, for these rules:\n" +
                     as_comment(rules::to_text(subject.rules())) + "// It has proved:\n" +
                     as_comment(statement_of(checked, budget)) + "\n";
  text += opening;
  text += exact_arithmetic_cpp();
  text +=
      fmt::format("\nusing State = std::array<Int, {}>;  // {}\n\n", subject.names().size(), names);
  text += range_test(subject) + std::visit(solution, checked.certificate().solution) + "\n";
  if (checked.certificate().value() == check::Value::grundy) {
    text +=
        "Outcome outcome_of(const State& s) { return grundy_of(s) == 0 ? Outcome::lose : "
        "Outcome::win; }\n\n";
  }
  text += reading;
  return text + main_function(subject, layout);
}

}  // namespace whowins::present
