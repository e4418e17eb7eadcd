// Programs that read by lines expect a judge's layout: numbers that follow each other share a line,
// and each list, each row and the count of cases has its own.
// Tested in tests/stress/inputs_test.cpp.
#include "core/json.hpp"
#include "stress/inputs.hpp"

namespace whowins::stress {
namespace {

void add_json(std::string& text, const Datum& value, rules::Type type) {
  if (type.is_text && type.depth <= 1) {
    text += json_string(value.text());
  } else if (!type.is_list()) {
    text += value.number().to_string();
  } else {
    text += '[';
    for (const Datum& item : value.items()) {
      if (text.back() != '[') text += ',';
      add_json(text, item, type.item());
    }
    text += ']';
  }
}

class WordWriter {
 public:
  void record(const std::vector<rules::Field>& fields, const problem::Record& record) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const rules::Field& field = fields[i];
      const bool follows_skipped = i > 0 && fields[i - 1].role == rules::Field::Role::skipped;
      if (field.role == rules::Field::Role::skipped) {
        const bool leads_text = i + 1 < fields.size() && fields[i + 1].declared.is_text;
        if (leads_text) end_line();
        word("0");
        continue;
      }
      if (field.role == rules::Field::Role::count ||
          (field.declared.is_list() && !follows_skipped)) {
        end_line();
      }
      part(field, record.values[i], 0);
    }
    end_line();
  }

  std::string text;

 private:
  void part(const rules::Field& field, const Datum& value, std::size_t level) {
    const rules::Declaration& declared = field.declared;
    const std::size_t depth = declared.lengths.size() - level;
    if (depth == 0) return word(declared.is_text ? value.text() : value.number().to_string());
    if (field.has_length_first[level]) {
      word(std::to_string(value.size()));
      if (level == 0 || depth > 1) end_line();
    }
    if (declared.is_text && depth == 1) {
      word(value.text());
    } else {
      for (const Datum& item : value.items()) part(field, item, level + 1);
    }
    // An empty list of numbers still has its line.
    if (depth == 1 && value.size() == 0 && (text.empty() || text.back() == '\n')) text += '\n';
    end_line();
  }

  void word(const std::string& spelling) {
    if (!text.empty() && text.back() != '\n') text += ' ';
    text += spelling;
  }
  void end_line() {
    if (!text.empty() && text.back() != '\n') text += '\n';
  }
};

}  // namespace

std::string text_of(const problem::Input& input, const rules::Problem& problem) {
  if (problem.method) {
    std::string text;
    for (std::size_t i = 0; i < problem.header.size(); ++i) {
      add_json(text, input.header.values[i], problem.header[i].declared.type());
      text += '\n';
    }
    return text;
  }
  WordWriter writer;
  writer.record(problem.header, input.header);
  for (const problem::Record& one : input.cases) writer.record(problem.each_case, one);
  return std::move(writer.text);
}

}  // namespace whowins::stress
