// What the page needs to lay out a game's fields, and values to fill them with at first.
#include <algorithm>
#include <array>
#include <cctype>

#include "page.hpp"

namespace page {
namespace {

using whowins::Game;

/// Small values that lie in the declared ranges, chosen in the order of the declarations.
class Suggestions {
 public:
  explicit Suggestions(const whowins::Limits& limits) : limits_(limits) {}

  /// As a field would hold it. It is empty where the rules have a default.
  std::string choose(const Game::Declaration& declared, int wish) {
    const Range range = range_of(declared.lowest, declared.highest);
    const std::string value = !declared.default_value.empty() ? declared.default_value
                              : declared.is_list              ? list(declared, range, 0)
                                                              : nearest(wish, range).get_str();
    chosen_ += "let " + declared.name + " = " + value + "\n";
    if (!declared.default_value.empty()) return "";
    return declared.depth == 1 && value.size() > 2 ? value.substr(1, value.size() - 2) : value;
  }

 private:
  using Range = std::array<mpz_class, 2>;

  static mpz_class nearest(int wish, const Range& range) {
    return std::clamp(mpz_class(wish), range[0], range[1]);
  }

  std::string list(const Game::Declaration& declared, const Range& range, std::size_t level) {
    constexpr std::array pattern{1, 3, 4, 8, 2, 7, 6};
    constexpr int most_items = 400;
    const auto& [shortest, longest] = declared.lengths[level];
    const mpz_class length = nearest(declared.is_text ? 6 : 3, range_of(shortest, longest));
    const bool is_innermost = level + 1 == declared.lengths.size();
    const bool is_text = is_innermost && declared.is_text;
    std::string text;
    for (int i = 0; i < length && items_ < most_items; ++i) {
      const int wish = pattern[items_++ % pattern.size()];
      const mpz_class first = nearest(1, range);
      const mpz_class item = wish >= range[0] && wish <= range[1]
                                 ? mpz_class(wish)
                                 : mpz_class(first + wish % (range[1] - first + 1));
      if (i > 0 && !is_text) text += ",";
      if (!is_innermost) {
        text += list(declared, range, level + 1);
      } else if (!is_text) {
        text += item.get_str();
      } else {
        const std::string& letters = declared.alphabet;
        text += letters.empty() ? static_cast<char>(item.get_si()) : letters[wish % letters.size()];
      }
    }
    return is_text ? '"' + text + '"' : '[' + text + ']';
  }

  /// The library works it out, as the range of a game in which the choices so far have names.
  [[nodiscard]] Range range_of(const std::string& lowest, const std::string& highest) const try {
    const auto number = [](const std::string& end) {
      return end.empty() ? "" : "0 + (" + end + ")";
    };
    const std::string rules =
        chosen_ + "position _0 in " + number(lowest) + ".." + number(highest) + "\nmove (_0)";
    const auto ranges = whowins::Ranges::parse(Game::parse_within(limits_, rules, "range"),
                                               {"-1e99..1e99"}, limits_);
    return {ranges.axes().at(0).first, ranges.axes().at(0).last};
  } catch (const whowins::Error&) {
    return {0, 99};  // Solving will say what is wrong.
  }

  const whowins::Limits& limits_;
  std::string chosen_;
  int items_ = 0;
};

Json field_for(const Game::Declaration& declared, const std::string& suggestion) {
  return {{"name", declared.name},       {"lowest", declared.lowest},
          {"highest", declared.highest}, {"defaultValue", declared.default_value},
          {"isList", declared.is_list},  {"isText", declared.is_text},
          {"lengths", declared.lengths}, {"alphabet", declared.alphabet},
          {"suggestion", suggestion}};
}

/// A board's side makes a better picture when large, and a list's length is soon too slow.
int wish_for(const Game::Declaration& parameter, const Game& game) {
  const auto is_in = [&](std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char c) { return c != '_' && std::isalnum(c) == 0; }, ' ');
    return (' ' + text + ' ').find(' ' + parameter.name + ' ') != std::string::npos;
  };
  int wish = 3;
  for (const auto& names : {game.parameters(), game.coordinates()}) {
    for (const Game::Declaration& other : names) {
      if (other.is_list && is_in(other.lengths[0][1])) return 6;
      if (is_in(other.highest)) wish = 20;
    }
  }
  return wish;
}

}  // namespace

Json describe(const Game& game, const whowins::Limits& limits) {
  Suggestions suggestions(limits);
  Json parameters = Json::array();
  for (const Game::Declaration& parameter : game.parameters()) {
    const std::string value = suggestions.choose(parameter, wish_for(parameter, game));
    if (parameter.is_needed || game.has_start()) parameters.push_back(field_for(parameter, value));
  }
  Json position = Json::array();
  int wish = 14;
  for (const Game::Declaration& coordinate : game.coordinates()) {
    position.push_back(
        field_for(coordinate, game.has_start() ? "" : suggestions.choose(coordinate, wish)));
    wish = std::max(1, wish * 2 / 3);
  }
  return {{"players", game.players()},
          {"parameters", parameters},
          {"coordinates", position},
          {"dependsOnPlayer", game.depends_on_player()},
          {"hasGrundy", !game.why_no_grundy()},
          {"hasSums", !game.why_no_sums()},
          {"hasScores", game.has_scores()},
          {"hasStart", game.has_start()},
          {"isProblem", game.is_problem()},
          {"warnings", game.warnings_within(limits)}};
}

}  // namespace page
