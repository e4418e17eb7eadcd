#include "solve/query.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "solve/start.hpp"
#include "solve/words.hpp"

namespace whowins::solve {
namespace {

std::string coordinates_text(const rules::Rules& rules) {
  const std::size_t count = rules.named_coordinates();
  std::string names;
  for (std::size_t i = 0; i < count; ++i) names += (i == 0 ? "" : ", ") + rules.coordinates[i].name;
  return fmt::format("a position has {} coordinate{} ({})", count, count == 1 ? "" : "s", names);
}

/// The parts of a sum that came as one word, in the form that we print: `(4, 6) + (1, 1)`. Any
/// other word is its own only part.
std::vector<std::string_view> parts_in(std::string_view word) {
  std::vector<std::string_view> parts = split_outside_brackets(word, "+", true);
  for (std::string_view& part : parts) part = trimmed(part);
  const auto is_bracketed = [](std::string_view part) {
    return part.starts_with('(') && part.ends_with(')');
  };
  if (parts.size() > 1 && std::all_of(parts.begin(), parts.end(), is_bracketed)) return parts;
  if (parts.size() > 1 && word.find(" + ") != std::string_view::npos) {
    throw bad_input(
        "{} could be a sum of games or one number; for a sum leave out the quotes, and for a "
        "number the spaces",
        quote(word));
  }
  return {word};
}

Position checked_and_sorted(const Position& part, const rules::Rules& rules) {
  std::span<const Integer> rest = part;
  std::vector<Datum> values;
  while (values.size() < rules.named_coordinates() && !rest.empty()) {
    values.push_back(unpack(rest, rules.coordinates[values.size()].depth()));
  }
  if (values.size() < rules.named_coordinates() || !rest.empty()) {
    throw bad_input("{}, and a list is its length and then its items", coordinates_text(rules));
  }
  return rules::pack(values, rules);
}

/// Gathers the words between two `+` signs.
class PartReader {
 public:
  PartReader(const rules::Rules& rules, bool is_sum, Budget& budget)
      : rules_(rules), is_sum_(is_sum), budget_(budget), meter_(budget, "this query") {}

  [[nodiscard]] bool is_empty() const { return named_.empty() && unnamed_.empty(); }

  void add_named(const rules::Declaration& coordinate, std::string_view text) {
    if (!named_.emplace(coordinate.slot, parse_value(text, coordinate.type(), budget_)).second) {
      throw bad_input("{} is given twice", coordinate.name);
    }
  }

  /// Takes `4`, and also `4,6` or `(4, 6)`.
  void add_unnamed(std::string_view text) {
    std::vector<std::string_view> pieces = split_outside_brackets(text, ",", true);
    if (pieces.size() == 1 && text.starts_with('(') && text.ends_with(')')) {
      const auto inside = split_outside_brackets(text.substr(1, text.size() - 2), ",", true);
      const bool is_value = inside[0].find_first_of("[\"'") == 0;
      if (inside.size() > 1 || is_value) pieces = inside;
    }
    if (pieces.size() > 1 && pieces.back().empty()) pieces.pop_back();
    for (const std::string_view piece : pieces) {
      if (pieces.size() > 1 && piece.size() == 3 && piece.starts_with('0')) {
        throw bad_input("{} could be one number or several; write thousands as 1_000", quote(text));
      }
      unnamed_.push_back(piece);
      meter_.add(sizeof(decltype(unnamed_)::value_type));
    }
  }

  void finish(Parts& game) {
    const std::size_t width = rules_.named_coordinates();
    if (named_.size() + 1 == width && !is_sum_) gather_items();
    const std::size_t open = width - named_.size();
    const std::size_t given = unnamed_.size();
    if (is_sum_ ? given < open || (open == 0 ? given != 0 : given % open != 0) : given != open) {
      // A word that is no number is the likelier slip.
      for (const std::string_view word : rules_.has_list_coordinates() ? Words() : unnamed_) {
        parse_scalar(word, budget_);
      }
      const bool looks_like_sum =
          !is_sum_ && !rules_.why_no_sums() && open > 0 && given > open && given % open == 0;
      throw bad_input("{}, but {} {} given{}", coordinates_text(rules_), given + named_.size(),
                      given + named_.size() == 1 ? "is" : "are",
                      looks_like_sum ? "; for a sum, write '+' between the parts or add --sum"
                      : given > open && !rules_.parameters.empty() ? "; a parameter goes by name"
                                                                   : "");
    }
    std::size_t next = 0;
    do {
      Position& part = game.emplace_back();
      for (std::size_t i = 0; i < width; ++i) {
        const rules::Declaration& coordinate = rules_.coordinates[i];
        const auto found = named_.find(coordinate.slot);
        pack(found != named_.end() ? found->second
                                   : parse_value(unnamed_[next++], coordinate.type(), budget_),
             part);
      }
      meter_.add(bytes_of(part));
    } while (next < given);
    named_.clear();
    unnamed_.clear();
  }

 private:
  using Words = std::vector<std::string_view>;

  /// Where the one coordinate left is a list, several words are its items, as in `3 5 7`.
  void gather_items() {
    const auto open = std::ranges::find_if(rules_.coordinates, [&](const rules::Declaration& name) {
      return !named_.contains(name.slot);
    });
    if (unnamed_.size() < 2 || open->depth() <= (open->is_text ? 1 : 0)) return;
    add_named(*open, fmt::format("[{}]", fmt::join(unnamed_, ",")));
    unnamed_.clear();
  }

  const rules::Rules& rules_;
  bool is_sum_;
  Budget& budget_;
  Meter meter_;
  std::map<rules::Slot, Datum> named_;
  Words unnamed_;
};

}  // namespace

Query parse_query(const rules::Rules& rules, const std::vector<std::string>& words, bool is_sum,
                  const rules::Arguments& preset, Budget& budget) {
  rules::Arguments arguments;
  Parts game;
  std::optional<Integer> player;
  PartReader part(rules, is_sum, budget);
  for (const std::string& text : words) {
    const Word word = split_word(text);
    if (text == "+") {
      part.finish(game);
    } else if (word.name.empty()) {
      const std::vector<std::string_view> parts = parts_in(word.value);
      for (std::size_t i = 0; i < parts.size(); ++i) {
        if (i > 0) part.finish(game);
        part.add_unnamed(parts[i]);
      }
    } else if (word.name == "player") {
      if (player) throw bad_input("player is given twice");
      player = parse_scalar(word.value, budget);
    } else if (const auto* coordinate = find_declaration(rules.coordinates, word.name)) {
      part.add_named(*coordinate, word.value);
    } else if (!take_argument(rules, word, arguments, budget)) {
      throw unknown_name(rules, word.name);
    }
  }
  if (game.empty() && part.is_empty() && has_own_start(rules)) {
    rules::Arguments all = preset;
    for (const auto& [name, values] : arguments) all[name] = values;
    game = start_for(rules, all, budget);
    for (Position& each : game) each.resize(each.size() - (rules.has_player ? 1 : 0));
  } else {
    part.finish(game);
  }
  return make_query(rules, std::move(arguments), std::move(game), player.value_or(1));
}

Query make_query(const rules::Rules& rules, rules::Arguments arguments, Parts game,
                 const Integer& player) {
  if (player != 1 && player != 2) throw bad_input("player is 1 (who moves first) or 2");
  if (game.empty()) throw bad_input("a sum needs at least one position");
  for (Position& part : game) {
    if (rules.has_list_coordinates()) {
      part = checked_and_sorted(part, rules);
    } else if (part.size() != rules.named_coordinates()) {
      throw bad_input("{}, not {}", coordinates_text(rules), part.size());
    }
    if (rules.has_player) part.push_back(player);
  }
  return {std::move(arguments), std::move(game), static_cast<int>(player.word())};
}

std::string winner_name(const rules::Rules& rules, int player, Outcome outcome) {
  if (outcome == Outcome::draw) return "Draw";
  if (outcome == Outcome::unknown) return "Unknown";
  return rules.players[(player == 1) == (outcome == Outcome::win) ? 0 : 1];
}

}  // namespace whowins::solve
