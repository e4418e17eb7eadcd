// Tested in tests/proof/automaton_test.cpp.
#include "discover/bit_formulas.hpp"

#include <fmt/format.h>

#include <array>

#include "automata/logic.hpp"
#include "present/automatic_expression.hpp"
#include "proof/members.hpp"

namespace whowins::discover {
namespace {

constexpr std::size_t most_bit_exceptions = 3;

/// A power of two, or not; an even, or odd, number of zeros at the end; or of ones in all.
constexpr std::array<const char*, 6> bit_tests{"popcount({0}) == 1",     "popcount({0}) != 1",
                                               "({0} & -{0}) % 3 == 1",  "({0} & -{0}) % 3 == 2",
                                               "popcount({0}) % 2 == 0", "popcount({0}) % 2 == 1"};

}  // namespace

std::optional<check::Reading> bit_formula(const automata::Automaton& lost,
                                          const check::AutomaticGame& game, Study& subject,
                                          Budget& budget) {
  const std::string name = subject.names()[0];
  const Integer& least = game.natural().least()[0];
  const auto few = [&](const automata::Automaton& states) -> std::optional<std::string> {
    const auto members = few_members(states, most_bit_exceptions, budget);
    if (!members) return std::nullopt;
    std::string text;
    for (const automata::Tuple& member : *members) {
      text += (text.empty() ? "" : ", ") + (member[0] + least).to_string();
    }
    return text;
  };
  const auto among = [&](const std::string& items, const char* of_one, const char* of_many) {
    return items.find(',') == std::string::npos ? fmt::format("{} {} {}", name, of_one, items)
                                                : fmt::format("{} {} [{}]", name, of_many, items);
  };
  for (const int shift : {0, 1, -1, 2, -2}) {
    const std::string heap =
        shift == 0 ? name : fmt::format("({} {} {})", name, shift > 0 ? '+' : '-', std::abs(shift));
    for (const char* test : bit_tests) {
      std::string text = fmt::format(fmt::runtime(test), heap);
      if (text.starts_with("popcount") && least + shift < 0) continue;
      const automata::Automaton said =
          present::states_where(subject.parse(text, "a guess"), game, budget);
      const auto removed = few(without(said, lost, budget));
      const auto added = few(without(lost, said, budget));
      if (!removed || !added) continue;
      if (!removed->empty()) text += " and " + among(*removed, "!=", "not in");
      if (!added->empty()) text += " or " + among(*added, "==", "in");
      return check::Reading{check::Reading::Kind::formula, {subject.parse(text, "a guess")}};
    }
  }
  for (const char* parity : {"", "{0} % 2 == 1 or ", "{0} % 2 == 0 or "}) {
    for (const char* exponent :
         {"", " and bitlength({0}) % 2 == 0", " and bitlength({0}) % 2 == 1"}) {
      if (least < 0) break;
      const std::string text = std::string(parity) + "popcount({0}) == 1" + exponent;
      const rules::Expr formula = subject.parse(fmt::format(fmt::runtime(text), name), "a guess");
      if (present::states_where(formula, game, budget) == lost)
        return check::Reading{check::Reading::Kind::formula, {formula}};
    }
  }
  return std::nullopt;
}

}  // namespace whowins::discover
