// What the page needs to lay out a game's fields, and values to fill them with at first.
#include <algorithm>

#include "page.hpp"

namespace page {
namespace {

using whowins::Game;

/// Small values that lie in the declared ranges, chosen in the order of the declarations.
class Suggestions {
 public:
  explicit Suggestions(const whowins::Limits& limits) : limits_(limits) {}

  std::string choose(const Game::Declaration& declared, int wish) {
    std::string value;
    for (const int item : declared.is_list ? std::vector{1, 3, 4} : std::vector{wish}) {
      value += (value.empty() ? "" : ",") + nearest(item, declared).get_str();
    }
    const std::string written = declared.is_list ? "[" + value + "]" : value;
    chosen_ += "param " + declared.name + (declared.is_list ? "[]" : "") +
               " in .. = " + (declared.default_value.empty() ? written : declared.default_value) +
               "\n";
    return declared.default_value.empty() ? value : "";
  }

 private:
  /// The library works out the range, as that of a game whose parameters are the choices so far.
  [[nodiscard]] mpz_class nearest(int wish, const Game::Declaration& declared) const try {
    const auto bracketed = [](const std::string& end) {
      return end.empty() ? "" : "(" + end + ")";
    };
    const std::string& name = declared.name;
    const std::string rules = chosen_ + "position " + name + " in " + bracketed(declared.lowest) +
                              ".." + bracketed(declared.highest) + "\nmove (" + name + ")";
    const auto ranges = whowins::Ranges::parse(Game::parse_within(limits_, rules, "ranges"),
                                               {"-1e99..1e99"}, limits_);
    return std::clamp(mpz_class(wish), ranges.axes().at(0).first, ranges.axes().at(0).last);
  } catch (const whowins::Error&) {
    return wish;  // Solving will say what is wrong.
  }

  const whowins::Limits& limits_;
  std::string chosen_;
};

Json field_for(const Game::Declaration& declared, const std::string& suggestion) {
  return {{"name", declared.name},       {"lowest", declared.lowest},
          {"highest", declared.highest}, {"defaultValue", declared.default_value},
          {"isList", declared.is_list},  {"isText", false},
          {"suggestion", suggestion}};
}

}  // namespace

Json describe(const Game& game, const whowins::Limits& limits) {
  const std::vector<Game::Declaration> coordinates = game.coordinates();
  Suggestions suggestions(limits);
  Json parameters = Json::array();
  for (const Game::Declaration& parameter : game.parameters()) {
    const bool is_a_size = std::ranges::any_of(coordinates, [&](const auto& coordinate) {
      return coordinate.highest.find(parameter.name) != std::string::npos;
    });
    parameters.push_back(field_for(parameter, suggestions.choose(parameter, is_a_size ? 20 : 3)));
  }
  Json position = Json::array();
  int wish = 14;
  for (const Game::Declaration& coordinate : coordinates) {
    position.push_back(field_for(coordinate, suggestions.choose(coordinate, wish)));
    wish = std::max(1, wish * 2 / 3);
  }
  return {{"players", game.players()},
          {"parameters", parameters},
          {"coordinates", position},
          {"dependsOnPlayer", game.depends_on_player()},
          {"hasGrundy", !game.why_no_grundy()},
          {"hasSplits", game.has_splits()},
          {"hasScores", false},
          {"hasStart", false},
          {"isProblem", false},
          {"warnings", game.warnings_within(limits)}};
}

}  // namespace page
