#include "present/solution_cpp.hpp"

#include <fmt/format.h>

#include <limits>

#include "core/error.hpp"
#include "present/automaton_statement.hpp"

namespace whowins::present {
namespace {

using automata::Automaton;

constexpr std::size_t table_width = 96;

std::string wrapped(const std::vector<std::string>& items, const std::string& indent) {
  std::string text;
  std::size_t line_start = 0;
  for (const std::string& item : items) {
    if (!text.empty()) {
      const bool fits = indent.size() + text.size() - line_start + item.size() < table_width;
      text += fits ? ", " : ",\n" + indent;
      if (!fits) line_start = text.size();
    }
    text += item;
  }
  return text;
}

std::string table(const Automaton& a, const std::string& name) {
  std::string text = fmt::format("const Row {}[{}] = {{\n", name, a.states());
  for (automata::State state = 0; state < a.states(); ++state) {
    std::vector<std::string> targets;
    targets.reserve(a.alphabet().size());
    for (automata::Letter letter = 0; letter < a.alphabet().size(); ++letter) {
      targets.push_back(std::to_string(a.next(state, letter)));
    }
    text += fmt::format("    {{{}, {{{}}}}},\n", a.accepts(state), wrapped(targets, "        "));
  }
  return text + "};\n\n";
}

/// Every place value that 64 bits hold.
std::vector<std::string> place_values(const automata::Numeration& numeration) {
  std::vector<std::string> places;
  for (automata::Digits place{1}; numeration.read(place).bit_length() <= 64; place.push_back(0)) {
    places.push_back(numeration.read(place).to_string() + "u");
  }
  return {places.rbegin(), places.rend()};
}

constexpr std::string_view preamble =
    R"(// The automata read ({tracks}), a digit of each at a time from the left,
// in {numeration}.
constexpr int digits = {digits};
constexpr std::array<unsigned long long, {count}> places = {{
    {places}}};
constexpr State least = {{{least}}};

// The digits in one place make a letter: the first number's, plus `digits` times the second's, ...
std::array<int, places.size()> letters_of(const State& s) {{
  std::array<int, places.size()> letters{{}};
  int weight = 1;
  for (std::size_t i = 0; i < s.size(); ++i, weight *= digits) {{
    auto rest = static_cast<unsigned long long>(s[i]) - static_cast<unsigned long long>(least[i]);
    for (std::size_t k = 0; k < places.size(); ++k) {{
      for (; rest >= places[k]; rest -= places[k]) letters[k] += weight;
    }}
  }}
  return letters;
}}

// A state of an automaton, which starts in its first.
struct Row {{
  bool accepts;
  int next[{letters}];
}};

)";

constexpr std::string_view outcome_function =
    R"(bool accepts(const Row* automaton, const State& s) {{
  int row = 0;
  for (const int letter : letters_of(s)) row = automaton[row].next[letter];
  return automaton[row].accepts;
}}

Outcome outcome_of(const State& s) {{
  if (accepts(lost, s)) return Outcome::lose;
  return {};
}}
)";

constexpr std::string_view grundy_function =
    R"(// The automaton reads the value as one more number, and accepts only the right one. So try every
// digit of it, and keep a value so far for each state that can be reached.
Int grundy_of(const State& s) {{
  constexpr int states = {states}, weight = {weight};
  constexpr unsigned long long largest = 9223372036854775807u;
  const auto letters = letters_of(s);
  std::vector<Int> value(states, -1), later;
  value[0] = 0;
  for (std::size_t k = 0; k < places.size(); ++k, value.swap(later)) {{
    later.assign(states, -1);
    for (int row = 0; row < states; ++row) {{
      if (value[row] < 0) continue;
      auto sum = static_cast<unsigned long long>(value[row]);
      for (int digit = 0; digit < digits; ++digit, sum += places[k]) {{
        later[grundy[row].next[letters[k] + weight * digit]] = static_cast<Int>(sum);
        if (places[k] > largest - sum) break;
      }}
    }}
  }}
  for (int row = 0; row < states; ++row) {{
    if (grundy[row].accepts && value[row] >= 0) return value[row];
  }}
  refuse("a Grundy value is too large");
}}
)";

}  // namespace

std::string to_cpp(const check::AutomaticSolution& solution, check::Subject& subject,
                   Budget& /*budget*/) {
  const std::string tracks = track_names(solution.origin, subject);
  const Automaton& main = solution.main();
  std::vector<std::string> least;
  for (const Integer& value : solution.origin) {
    if (abs(value) > std::numeric_limits<std::int64_t>::max()) {
      throw over_limit("a range starts at {}, which 64 bits cannot hold", value.to_string());
    }
    least.push_back(value.to_string());
  }
  const std::vector<std::string> places = place_values(main.numeration());
  const std::string text = fmt::format(
      preamble, fmt::arg("tracks", tracks), fmt::arg("numeration", main.numeration().name()),
      fmt::arg("digits", main.numeration().digits()), fmt::arg("count", places.size()),
      fmt::arg("places", wrapped(places, "    ")), fmt::arg("least", wrapped(least, "    ")),
      fmt::arg("letters", main.alphabet().size()));
  if (solution.grundy) {
    return text + table(main, "grundy") +
           fmt::format(grundy_function, fmt::arg("states", main.states()),
                       fmt::arg("weight", main.alphabet().weight(main.variables().back())));
  }
  const bool draws = !solution.drawn->is_empty();
  return text + table(main, "lost") + (draws ? table(*solution.drawn, "drawn") : "") +
         fmt::format(outcome_function,
                     draws ? "accepts(drawn, s) ? Outcome::draw : Outcome::win" : "Outcome::win");
}

}  // namespace whowins::present
