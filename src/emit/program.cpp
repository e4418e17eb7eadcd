// Puts a program together: the input, what is derived from it, the searches, and the answer.
#include "emit/program.hpp"

#include <fmt/format.h>

#include "emit/bounds.hpp"
#include "emit/formats.hpp"
#include "emit/names.hpp"
#include "emit/runtime.hpp"
#include "present/cpp_expression.hpp"
#include "present/export.hpp"

namespace whowins::emit {
namespace {

constexpr std::string_view main_text = R"(int main() try {{
{0}::answer_all();
std::fwrite({0}::printed.data(), 1, {0}::printed.size(), stdout);
return 0;
}} catch (const std::exception& error) {{
std::fprintf(stderr, "error: %s\n", error.what());
return 2;
}}
)";

/// The statements that return the value of the start.
std::string starting(const Model& model, const Goal& goal, Writer& writer) {
  const rules::MoveRule& start = *model.rules.start;
  const bool adds_grundy = goal.kind == Goal::Kind::grundy && model.starts_as_sum();
  const std::string parts = writer.clauses(start.clauses, [&] {
    std::string text;
    for (std::size_t i = 0; i < start.parts.size(); ++i) {
      writer.work.queries += writer.scope.runs;
      const std::string at = writer.values(start.parts[i]);
      const bool is_once = start.counts.empty() || is_number(start.counts[i], 1);
      const std::string count = is_once ? "1" : writer.count(start.counts[i]);
      if (goal.is_whole_sum) {
        text += fmt::format(
            "if ({1} > 0) {{\nrequire_in_range({0});\nadd_parts(position, {{{0}}}, {1});\n}}\n", at,
            count);
      } else if (adds_grundy) {
        text += fmt::format("{}sum ^= result_at({});\n",
                            is_once ? "" : "if (" + count + " % 2 == 1) ", at);
      } else {
        text += "return result_at(" + at + ");\n";
      }
    }
    return text;
  });
  if (goal.is_whole_sum) return "Position position;\n" + parts + "return search(position);\n";
  if (adds_grundy) return "Value sum = 0;\n" + parts + "return sum;\n";
  return start.clauses.empty() ? parts : parts + "return " + goal.stuck(model) + ";\n";
}

class ProgramWriter {
 public:
  ProgramWriter(const Model& model, const std::vector<Search>& searches, Budget& budget)
      : model_(model), searches_(searches), writer_(model, model.about_input(budget)) {
    writer_.ask = [this](const rules::Node& node, const std::vector<std::string>& at) {
      return result(node, at);
    };
    if (model.rules.has_scores()) writer_.hold({0, model.score.high + 1});
  }

  Program write(const std::string& remark) {
    const rules::Problem& problem = model_.problem;
    const std::string home =
        problem.method && problem.method->class_name == "solution" ? "answers" : "solution";
    std::string body = searches_.empty() ? "" : range_check();
    for (const Search& search : searches_) body += search_text(search);
    const std::string answer = answering(model_, writer_);
    if (words_in(answer).contains("winner_of")) body += winner_function();
    const std::string cases = problem.method ? "" : reading_all();
    const std::string outside =
        problem.method ? judges_class(model_, home, writer_) : fmt::format(main_text, home);
    const std::string known = input_and_derived();
    body = known + body +
           fmt::format("inline {} answer() {{\n{}{}}}\n{}",
                       problem.method ? returned_type(*problem.method) : "void",
                       model_.has_many_cases() ? reset_ : "", counting() + answer, cases);

    const std::string helpers = helpers_for(body + (problem.method ? "take_argument" : outside));
    const int bits = writer_.bits();
    const std::string types = bits == 32   ? "using Int = int;"
                              : bits == 64 ? "using Int = long long;"
                                           : "__extension__ using Int = __int128;";
    // The helpers come first, so the rules' names cannot disturb theirs.
    std::set<std::string> taken = helper_names();
    taken.insert({"proof", "counting"});
    const std::string own =
        with_safe_names(fmt::format("{}\n}}  // namespace {}\n\n{}", body, home, outside), taken);
    const std::size_t end = own.rfind("\n}  // namespace " + home);
    std::string rest = laid_out(own.substr(own.find('\n', end + 1) + 1));
    if (problem.method) {
      rest.insert(rest.find("int main"),
                  fmt::format("namespace {0} {{\n\n{1}}}  // namespace {0}\n\n", home,
                              helpers_for(outside, body + "take_argument")));
    }
    const std::string code = fmt::format(
        "namespace {0} {{\n\n{1}  // It holds every value, within the limits of the "
        "problem.\n{2}{3}{4}\n}}  // namespace {0}\n{5}",
        home, types, helpers, support_, laid_out(own.substr(0, end)), rest);
    return {heading(remark) + includes_for(code) + "\n" + code, writer_.too_wide()};
  }

 private:
  [[nodiscard]] std::string heading(const std::string& remark) const {
    std::string text;
    for (const Search& search : searches_) {
      const bool is_grundy = search.goal.kind == Goal::Kind::grundy;
      const std::string& words = search.method.description;
      const std::size_t end = std::min(words.find('\n'), words.size());
      text += fmt::format("// Method: {}{}{}\n{}", is_grundy ? "Grundy values, from " : "",
                          words.substr(0, end), end == words.size() ? "." : "",
                          present::as_comment(words.substr(std::min(end + 1, words.size()))));
    }
    constexpr std::size_t longest_quoted = 8000;
    const std::string& source = model_.written.coordinates[0].place.source->text;
    return text + "// " + remark + "\n// Written by whowins" +
           (source.size() > longest_quoted
                ? ".\n"
                : ", for this problem:\n" + present::as_comment(source)) +
           "\n";
  }

  std::string range_check() {
    const Writer::Scope outer = writer_.scope;
    Facts facts = outer.facts;
    const std::vector<Shape> asked = asked_bounds(model_, facts);
    for (std::size_t i = 0; i < asked.size(); ++i) {
      // An end that is declared is yet to be tested.
      const Declaration& coordinate = model_.rules.coordinates[i];
      Shape shape{asked[i].numbers, std::vector(asked[i].lengths.size(), Range{0, max_list_items})};
      if (coordinate.lowest) shape.numbers.low = Range::of_bits(128).low;
      if (coordinate.highest) shape.numbers.high = Range::of_bits(128).high;
      facts.declare(coordinate.slot, shape);
      writer_.hold(asked[i].numbers);
    }
    writer_.stand_at_position(facts);
    std::vector<Clause> tests;
    std::ranges::transform(model_.position_tests, std::back_inserter(tests), only_if);
    const std::string body = tests.empty() ? "" : writer_.clauses(tests, [] {
      return "return;\n";
    }) + "fail(\"a position that is asked about is out of range\");\n";
    std::string text = fmt::format("inline void require_in_range({}) {{\n{}}}\n\n",
                                   writer_.parameters(body), body);
    writer_.scope = outer;
    return text;
  }

  [[nodiscard]] std::string prefix_of(const Search& search) const {
    return searches_.size() == 1 ? "" : &search == searches_.data() ? "by_play::" : "by_grundy::";
  }

  std::string search_text(const Search& search) {
    const Writer::Scope outer = writer_.scope;
    const MethodText method = search.method.write(writer_);
    const std::string at = writer_.arguments();
    std::string text = fmt::format(
        "using Value = {0};\n\n{1}\ninline Value result_at({2}) {{\nrequire_in_range({3});\nreturn "
        "value_of({3});\n}}\n\n",
        method.largest_grundy ? "Int" : search.goal.type(model_), method.code,
        writer_.parameters(at), at);
    writer_.scope = outer;
    if (method.largest_grundy) {
      const Range any_xor{0, two_to(method.largest_grundy->bit_length()) - 1};
      writer_.hold(any_xor);
      writer_.scope.facts.set_grundy(any_xor);
    }
    support_ += method.support.empty() ? "" : method.support + "\n";
    std::string reset = model_.is_one_game() ? "" : method.reset;
    if (model_.rules.start) {
      text += fmt::format(
          "inline Value solve_start() {{\n{}}}\n\nstd::optional<Value> start_value;\n"
          "inline Value result_of_start() {{\nif (!start_value) start_value = "
          "solve_start();\nreturn *start_value;\n}}\n\n",
          starting(model_, search.goal, writer_));
      reset += "start_value.reset();\n";
    }
    const std::string prefix = prefix_of(search);
    if (prefix.empty()) {
      reset_ += reset;
      return text;
    }
    reset_ += prefix + "forget();\n";
    return fmt::format(
        "namespace {0} {{\n{1}inline void forget() {{\n{2}}}\n}}  // namespace {0}\n\n",
        prefix.substr(0, prefix.size() - 2), text, reset);
  }

  [[nodiscard]] std::string result(const rules::Node& node,
                                   const std::vector<std::string>& at) const {
    const Search& search = node.op == Op::grundy ? searches_.back() : searches_.front();
    std::string position;
    for (std::size_t i = 0; !at.empty() && i < model_.rules.coordinates.size(); ++i)
      position += (i > 0 ? ", " : "") + at[i];
    const std::string value =
        prefix_of(search) + (at.empty() ? "result_of_start()" : "result_at(" + position + ")");
    if (node.op == Op::score || node.op == Op::grundy) return "Int(" + value + ")";
    if (node.op == Op::turns) return value + ".known_turns()";
    const Goal::Kind kind = search.goal.kind;
    const std::string outcome = kind == Goal::Kind::outcome ? value
                                : kind == Goal::Kind::turns ? value + ".outcome"
                                : kind == Goal::Kind::score
                                    ? "outcome_by_sign(" + value + ")"
                                    : "(" + value + " != 0 ? Outcome::win : Outcome::lose)";
    if (node.op == Op::winner)
      return fmt::format("winner_of({}, {})", outcome, at.empty() ? "1" : at.back());
    return fmt::format("({} == Outcome::{})", outcome,
                       node.op == Op::wins    ? "win"
                       : node.op == Op::loses ? "lose"
                                              : "draw");
  }

  [[nodiscard]] std::string winner_function() const {
    const auto& [first, second] = model_.rules.players;
    return fmt::format(
        "inline List winner_of(Outcome outcome, Int mover) {{\nif (outcome == Outcome::draw) "
        "return text_of(\"Draw\");\n"
        "return text_of((outcome == Outcome::win) == (mover == 1) ? {} : {});\n}}\n\n",
        present::cpp_string(first), present::cpp_string(second));
  }

  std::string counting() {
    std::string text;
    for (const auto& [slot, function, inputs] : model_.counted) {
      std::string given;
      for (const Slot input : inputs) given += (given.empty() ? "" : ", ") + writer_.name(input);
      writer_.hold(writer_.scope.facts.range(rules::variable(slot)));
      text += fmt::format("{} = Int({}({{{}}}));\n", writer_.name(slot), function, given);
    }
    return text;
  }

  std::string reading_all() {
    const rules::Problem& problem = model_.problem;
    std::string text = reading(problem.header, model_, writer_);
    const std::string each = reading(problem.each_case, model_, writer_) + "answer();\n";
    if (problem.each_case.empty()) {
      text += each;
    } else if (problem.case_count) {
      text += fmt::format("for (Int cases_left = {}; cases_left > 0; --cases_left) {{\n{}}}\n",
                          writer_.name(*problem.case_count), each);
    } else {
      text += "while (!input_ended()) {\n" + each + "}\n";
    }
    return "\ninline void answer_all() {\n" + text + "}\n";
  }

  std::string input_and_derived() {
    std::string text = "// The input.\n";
    for (const Declaration& parameter : model_.rules.parameters) {
      text += fmt::format("{} {};\n", writer_.type_of(name_of(parameter)),
                          writer_.name(parameter.slot));
    }
    for (const Writer::Derived& value : writer_.derived()) {
      if (value.is_constant) {
        text += fmt::format("\nconst {} {} = {};\n", value.type, value.name, value.value);
        continue;
      }
      const std::string kept = writer_.global_name("kept_" + unmarked(value.name));
      text += fmt::format(
          "\nstd::optional<{0}> {1};\ninline const {0}& {2}() {{\nif (!{1}) {1} = {3};\nreturn "
          "*{1};\n}}\n",
          value.type, kept, value.name, value.value);
      if (value.is_per_case) reset_ += kept + ".reset();\n";
    }
    return text + "\n";
  }

  const Model& model_;
  const std::vector<Search>& searches_;
  Writer writer_;
  std::string reset_;
  std::string support_ = model_.counting_code;
};

}  // namespace

Program program_of(const Model& model, const std::vector<Search>& searches,
                   const std::string& remark, Budget& budget) {
  return ProgramWriter(model, searches, budget).write(remark);
}

double cost_of_statements(const Model& model, Scenario& scenario) {
  Writer writer(model, scenario.input);
  if (model.rules.start) starting(model, {Goal::Kind::grundy}, writer);
  answering(model, writer);
  scenario.queries = std::max(1.0, writer.work.queries);
  return scenario.cases * writer.work.nanoseconds + cost_of_derived(writer, scenario.cases);
}

}  // namespace whowins::emit
