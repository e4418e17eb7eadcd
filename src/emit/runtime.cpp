#include "emit/runtime.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "emit/names.hpp"

namespace whowins::emit {
namespace {

struct Helper {
  std::set<std::string> names;
  std::string_view text;
};

const std::vector<Helper>& all_helpers() {
  static const std::vector<Helper> helpers = [] {
    std::vector<Helper> all;
    for (const std::string_view text : helper_texts) {
      for (std::size_t at = text.find('@'); at != std::string_view::npos;) {
        const std::size_t body = text.find('\n', at) + 1;
        const std::size_t end = text.find('@', body);
        all.push_back({words_in(text.substr(at, body - at)), text.substr(body, end - body)});
        at = end;
      }
    }
    return all;
  }();
  return helpers;
}

bool has_any(const std::set<std::string>& words, const std::set<std::string>& wanted) {
  return std::ranges::any_of(wanted, [&](const std::string& word) { return words.contains(word); });
}

}  // namespace

std::string helpers_for(std::string_view code, std::string_view other) {
  std::set<std::string> words = words_in(code);
  std::set<std::string> others = words_in(other);
  std::string text;
  for (auto helper = all_helpers().rbegin(); helper != all_helpers().rend(); ++helper) {
    const bool is_there = has_any(others, helper->names);
    if (is_there) others.merge(words_in(helper->text));
    if (is_there || !has_any(words, helper->names)) continue;
    words.merge(words_in(helper->text));
    text.insert(0, std::string(helper->text) + "\n");
  }
  return text;
}

std::set<std::string> helper_names() {
  std::set<std::string> names;
  for (const Helper& helper : all_helpers()) names.insert(helper.names.begin(), helper.names.end());
  return names;
}

std::string includes_for(std::string_view code) {
  // Each header, with the words that call for it; with none, it is always there.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 18> headers{{
      {"algorithm", ""},
      {"array", "array"},
      {"bitset", "bitset"},
      {"cctype", "isalpha"},
      {"cmath", "sqrt"},
      {"cstdio", ""},
      {"cstdlib", ""},
      {"deque", "deque"},
      {"limits", "numeric_limits"},
      {"numeric", "partial_sum iota"},
      {"optional", "optional"},
      {"queue", "queue priority_queue"},
      {"stdexcept", ""},
      {"string", ""},
      {"string_view", "string_view"},
      {"tuple", "tuple tie apply"},
      {"utility", "pair exchange"},
      {"vector", ""},
  }};
  const std::set<std::string> words = words_in(code);
  std::string lines;
  for (const auto& [header, signs] : headers) {
    if (signs.empty() || has_any(words, words_in(signs))) {
      lines += "#include <" + std::string(header) + ">\n";
    }
  }
  return lines;
}

}  // namespace whowins::emit
