#include "solve/words.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "core/error.hpp"
#include "core/text.hpp"
#include "rules/evaluator.hpp"
#include "rules/parser.hpp"
#include "rules/token_cursor.hpp"

namespace whowins::solve {
namespace {

bool is_name(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_';
  });
}

}  // namespace

Word split_word(std::string_view word) {
  const std::size_t sign = word.find('=');
  if (sign == std::string_view::npos || word.substr(sign).starts_with("==")) return {{}, word};
  const std::string_view name = trimmed(word.substr(0, sign));
  return is_name(name) ? Word{name, trimmed(word.substr(sign + 1))} : Word{{}, word};
}

std::vector<std::string_view> split_outside_brackets(std::string_view text,
                                                     std::string_view separators, bool has_text) {
  std::vector<std::string_view> pieces;
  std::size_t start = 0;
  std::int64_t open = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (has_text && (text[i] == '"' || text[i] == '\'')) {
      const std::size_t closing = text.find(text[i], i + (text[i] == '"' ? 1 : 2));
      if (closing != std::string_view::npos) i = closing;
    }
    if (text[i] == '(' || text[i] == '[') ++open;
    if (text[i] == ')' || text[i] == ']') --open;
    if (open > 0 || separators.find(text[i]) == std::string_view::npos) continue;
    pieces.push_back(trimmed(text.substr(start, i - start)));
    start = i + 1;
  }
  pieces.push_back(trimmed(text.substr(start)));
  return pieces;
}

Integer parse_scalar(std::string_view text, Budget& budget) {
  if (text.starts_with('+')) text.remove_prefix(1);
  std::int64_t word = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), word);
  if (failure == std::errc() && end == text.data() + text.size()) return word;
  if (text.empty()) throw bad_input("a number is missing");
  if (text.find("..") != std::string_view::npos && text.find('(') == std::string_view::npos) {
    throw bad_input("{} is a range, where one number is needed; 'table' takes ranges", quote(text));
  }
  if (text[0] == '#' || (is_name(text) && std::isdigit(static_cast<unsigned char>(text[0])) == 0)) {
    throw bad_input("{} is not a number", quote(text));
  }
  rules::Rules no_names;
  rules::Expr expr;
  try {
    expr = rules::parse_expression(text, "value", no_names, budget);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::bad_input) throw;
    throw bad_input("{} is not a whole number, nor a constant expression\n{}", quote(text),
                    error.what());
  }
  return rules::Evaluator(no_names, budget).value(expr);
}

const rules::Declaration* find_declaration(const std::vector<rules::Declaration>& names,
                                           std::string_view name) {
  const auto found = std::find_if(names.begin(), names.end(), [&](const rules::Declaration& known) {
    return known.name == name;
  });
  return found == names.end() ? nullptr : &*found;
}

Error unknown_name(const rules::Rules& rules, std::string_view name) {
  std::vector<std::string> names;
  std::string listed;
  for (const auto* group : {&rules.parameters, &rules.coordinates}) {
    for (const rules::Declaration& declared : *group) {
      listed += (names.empty() ? "; its names are " : ", ") + declared.name;
      names.push_back(declared.name);
    }
  }
  const std::string advice = rules::suggest(name, names);
  return bad_input("{} has no parameter or coordinate {}{}", rules.name, quote(name),
                   advice.empty() ? listed : advice);
}

double bytes_of(const std::vector<Integer>& values) {
  constexpr std::size_t overhead = 16;
  auto bytes = static_cast<double>(sizeof(std::vector<Integer>) + overhead +
                                   values.capacity() * sizeof(Integer));
  for (const Integer& value : values) bytes += extra_bytes(value);
  return bytes;
}

double bytes_of(const rules::Arguments& arguments) {
  constexpr double bytes_for_a_name = 80;
  double bytes = 0;
  for (const auto& [name, values] : arguments) bytes += bytes_for_a_name + bytes_of(values);
  return bytes;
}

bool take_argument(const rules::Rules& rules, const Word& word, rules::Arguments& arguments,
                   Budget& budget) {
  const rules::Declaration* parameter = find_declaration(rules.parameters, word.name);
  if (parameter == nullptr) return false;
  if (arguments.contains(parameter->name)) throw bad_input("{} is given twice", word.name);
  if (parameter->type() == rules::Type{} && split_outside_brackets(word.value, ",").size() > 1) {
    throw bad_input("{} is one number, not the list {}", word.name, quote(word.value));
  }
  Meter earlier(budget, "these parameters");
  earlier.add(bytes_of(arguments));
  arguments[parameter->name] = pack_argument(parse_value(word.value, parameter->type(), budget));
  return true;
}

rules::Arguments parse_arguments(const rules::Rules& rules, const std::vector<std::string>& words,
                                 Budget& budget) {
  rules::Arguments arguments;
  for (const std::string& text : words) {
    const Word word = split_word(text);
    if (take_argument(rules, word, arguments, budget)) continue;
    if (word.name.empty() || find_declaration(rules.coordinates, word.name) != nullptr) {
      throw bad_input("{} is not a parameter; this command covers every position", quote(text));
    }
    throw unknown_name(rules, word.name);
  }
  return arguments;
}

}  // namespace whowins::solve
