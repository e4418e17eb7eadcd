// Tested in tests/proof/numerations_test.cpp.
#include "discover/numerations.hpp"

#include <array>
#include <map>
#include <sstream>

#include "core/error.hpp"
#include "core/text.hpp"

namespace whowins::discover {

std::vector<automata::Numeration> numerations_for(const Task& task) {
  if (task.numeration) return {*task.numeration};
  // By their recurrences: bases, Ostrowski's, Tribonacci's and Narayana's, and then Fraenkel's.
  constexpr std::array<std::array<int, 3>, 14> known{{{2, 0},
                                                      {1, 1},
                                                      {3, 0},
                                                      {2, 1},
                                                      {3, 1},
                                                      {4, 1},
                                                      {4, -1},
                                                      {5, 0},
                                                      {1, 1, 1},
                                                      {1, 0, 1},
                                                      {2, 2},
                                                      {3, 2},
                                                      {3, 3},
                                                      {4, 2}}};
  std::vector<automata::Numeration> all;
  all.reserve(known.size());
  for (const auto& [a, b, c] : known)
    all.push_back(automata::Numeration::with_recurrence(a, b, c).value());
  return all;
}

automata::Numeration numeration_named(std::string name) {
  const std::string typed = name;
  std::string word;
  for (char& letter : name) {
    const auto code = static_cast<unsigned char>(letter);
    const bool is_sign = letter == '-' && word.empty();
    if (std::isalpha(code) != 0) word += static_cast<char>(std::tolower(code));
    if (std::isalpha(code) != 0 ||
        (!is_sign && std::string_view("-_,:=()").find(letter) != std::string_view::npos))
      letter = ' ';
  }
  std::istringstream rest(name);
  std::vector<std::int64_t> numbers;
  bool is_whole = true;
  while (is_whole && !(rest >> std::ws).eof()) {
    std::int16_t number = 0;
    is_whole = static_cast<bool>(rest >> number);
    numbers.push_back(number);
  }
  const std::size_t count = numbers.size();
  const std::map<std::string, std::vector<std::int64_t>> named{
      {"binary", {2}},  {"ternary", {3}},          {"fibonacci", {1, 1}},  {"zeckendorf", {1, 1}},
      {"pell", {2, 1}}, {"tribonacci", {1, 1, 1}}, {"narayana", {1, 0, 1}}};
  if (count == 0 && named.contains(word)) {
    numbers = named.at(word);
  } else if (word == "ostrowski" && count == 1) {
    numbers.push_back(1);
  } else if (word == "fraenkel" && count == 2) {
    numbers = {numbers[0] + numbers[1] - 1, numbers[0]};
  } else if (count > 3 || !(word.empty() || (word == "base" && count == 1))) {
    numbers.clear();
  }
  numbers.resize(3);
  const auto found = automata::Numeration::with_recurrence(numbers[0], numbers[1], numbers[2]);
  if (found && is_whole) return *found;
  throw bad_input(
      "{} is not a numeration: write base-N, fibonacci, pell, tribonacci, narayana, ostrowski-N, "
      "fraenkel-S-T, or the factors of a recurrence such as 3,2, with at most {} digits",
      quote(typed), automata::Numeration::max_digits);
}

}  // namespace whowins::discover
