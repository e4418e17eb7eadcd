#include "emit/names.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include "core/function_ref.hpp"

namespace whowins::emit {
namespace {

// No literal holds one: control characters are written as escapes.
constexpr char name_mark = '\1';

constexpr std::string_view keywords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr "
    "constinit continue decltype default delete do double dynamic_cast else enum explicit export "
    "extern false float for friend goto if inline int long mutable namespace new noexcept not "
    "not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires "
    "return short signed sizeof static static_assert static_cast struct switch template this "
    "thread_local throw true try typedef typeid typename typeof union unsigned using virtual void "
    "volatile wchar_t while xor xor_eq std main assert errno stdin stdout stderr linux unix i386 "
    "math_errhandling sched_priority";

bool is_letter(char c) { return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') || c == '_'; }
bool is_in_word(char c) { return is_letter(c) || ('0' <= c && c <= '9'); }

/// The end of the comment, literal, marked name, word or single byte that begins at `first`.
std::size_t end_of_token(std::string_view code, std::size_t first) {
  const char opener = code[first];
  std::size_t end = first + 1;
  if (code.substr(first).starts_with("//")) return std::min(code.find('\n', first), code.size());
  if (opener == '"' || opener == '\'' || opener == name_mark) {
    while (code[end] != opener) end += code[end] == '\\' ? 2 : 1;
    return end + 1;
  }
  while (is_in_word(opener) && end < code.size() && is_in_word(code[end])) ++end;
  return end;
}

void for_each_token(std::string_view code, FunctionRef<void(std::string_view)> visit) {
  for (std::size_t first = 0, end = 0; first < code.size(); first = end) {
    end = end_of_token(code, first);
    visit(code.substr(first, end - first));
  }
}

bool looks_like_a_macro(const std::string& name) {
  const auto is_capital = [](char c) { return 'A' <= c && c <= 'Z'; };
  return name.size() > 2 && is_capital(name[0]) && (name[1] < 'a' || name[1] > 'z') &&
         !(name[1] == '_' && name.size() == 3 && name[2] <= '9');
}

/// Where a long line is best broken: at a space, inside few brackets, and after a comma or before
/// an operator that binds loosely.
std::size_t place_to_break(std::string_view line, std::size_t room) {
  std::size_t best = 0;
  int best_cost = 0;
  int depth = 0;
  for (std::size_t at = 0; at < line.size() && (at <= room || best == 0);
       at = end_of_token(line, at)) {
    depth += (line[at] == '(' || line[at] == '[') - (line[at] == ')' || line[at] == ']');
    if (line[at] != ' ' || at < room / 3) continue;
    const std::string_view next = line.substr(at + 1, 2);
    const bool is_loose = line[at - 1] == ',' || next == "||" || next == "&&" || next == ": ";
    const int cost = depth + (is_loose ? 0 : 4);
    if (best == 0 || cost <= best_cost) std::tie(best, best_cost) = std::pair(at, cost);
  }
  return best;
}

}  // namespace

std::string marked(std::string_view name) { return name_mark + std::string(name) + name_mark; }

std::set<std::string> words_in(std::string_view code) {
  std::set<std::string> words;
  for_each_token(code, [&](std::string_view token) {
    if (is_letter(token[0])) words.emplace(token);
  });
  return words;
}

bool is_reserved(const std::string& name) {
  static const std::set<std::string> words = words_in(keywords);
  return words.contains(name) || name.starts_with('_') || name.find("__") != std::string::npos;
}

std::string with_safe_names(std::string_view code, std::set<std::string> taken) {
  taken.merge(words_in(code));
  std::map<std::string, std::string> safe;
  for_each_token(code, [&](std::string_view token) {
    if (token[0] == name_mark) safe[std::string(token.substr(1, token.size() - 2))];
  });
  for (auto& [name, chosen] : safe) {
    chosen = name;
    if (!taken.contains(name) && !is_reserved(name) && !looks_like_a_macro(name)) continue;
    std::string stem = "the_";
    for (const char c : name) stem += c == '_' && stem.back() == '_' ? "" : std::string(1, c);
    chosen = stem;
    for (int i = 2; safe.contains(chosen) || !taken.insert(chosen).second; ++i) {
      chosen = stem + std::to_string(i);
    }
  }
  std::string text;
  for_each_token(code, [&](std::string_view token) {
    text += token[0] == name_mark ? safe[std::string(token.substr(1, token.size() - 2))] : token;
  });
  return text;
}

std::string laid_out(std::string_view code) {
  constexpr std::size_t width = 100;
  constexpr std::size_t deepest = 30;
  std::string text;
  std::size_t depth = 0;
  std::istringstream lines{std::string(code)};
  for (std::string line; std::getline(lines, line);) {
    line.erase(0, line.find_first_not_of(' '));
    if (line.starts_with('}')) --depth;
    const std::size_t margin = 2 * std::min(depth, deepest);
    if (line.ends_with('{') && !line.starts_with("//")) ++depth;
    std::size_t indent = line.empty() ? 0 : margin - (line == "public:" ? 1 : 0);
    while (indent + line.size() > width && !line.starts_with("//")) {
      const std::size_t place = place_to_break(line, width - indent);
      if (place == 0) break;
      text += std::string(indent, ' ') + line.substr(0, place) + '\n';
      line.erase(0, place + 1);
      indent = margin + 4;
    }
    text += std::string(indent, ' ') + line + '\n';
  }
  return text;
}

}  // namespace whowins::emit
