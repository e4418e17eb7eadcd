#include "stress/input_template.hpp"

#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "solve/words.hpp"

namespace whowins::stress {
namespace {

std::string in_words(const Datum& value, rules::Type type) {
  if (type.is_text && type.depth <= 1) return value.text();
  if (!type.is_list()) return value.number().to_string();
  std::string words;
  for (const Datum& item : value.items())
    words += (words.empty() ? "" : " ") + in_words(item, type.item());
  return words;
}

}  // namespace

InputTemplate::InputTemplate(std::string_view text, discover::SharedStudy subject)
    : subject_(std::move(subject)) {
  constexpr std::string_view escapes = "ntr\\{}";
  constexpr std::string_view meanings = "\n\t\r\\{}";
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\') {
      const std::size_t kind = i + 1 < text.size() ? escapes.find(text[i + 1]) : escapes.npos;
      if (kind == escapes.npos) {
        throw bad_input(R"(--input: {} is none of \n, \t, \r, \\, \{{ and \}})", text.substr(i, 2));
      }
      texts_.back() += meanings[kind];
      ++i;
    } else if (text[i] == '{' || text[i] == '}') {
      const std::size_t end = text.find_first_of("{}", i + 1);
      if (text[i] == '}' || end == text.npos || text[end] == '{') {
        throw bad_input("--input: the {0} at character {1} has no partner; \\{0} is a plain one",
                        text[i], i + 1);
      }
      add_field(trimmed(text.substr(i + 1, end - i - 1)));
      i = end;
    } else {
      texts_.back() += text[i];
    }
  }
  if (!texts_.back().ends_with('\n')) texts_.back() += '\n';
}

void InputTemplate::add_field(std::string_view field) {
  const rules::Declaration* named = solve::find_declaration(subject_->unbound().parameters, field);
  if (named == nullptr || !named->is_list()) {
    expressions_.push_back(subject_->parse(field, "--input"));
    texts_.emplace_back();
    return;
  }
  const Datum list = unpack_argument(subject_->arguments().at(named->name), named->depth());
  texts_.back() += in_words(list, named->type());
}

std::string InputTemplate::filled(const check::State& state, Budget& budget) const {
  std::string input = texts_[0];
  for (std::size_t i = 0; i < expressions_.size(); ++i) {
    input += subject_->value(expressions_[i], state, budget).to_string() + texts_[i + 1];
  }
  return input;
}

}  // namespace whowins::stress
