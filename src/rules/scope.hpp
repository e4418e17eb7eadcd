#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rules/rules.hpp"

namespace whowins::rules {

/// The names that are visible while a text is parsed, and which of them were used.
class Scope {
 public:
  enum class Kind : std::uint8_t { variable, definition };
  struct Name {
    Kind kind;
    Slot slot;
    Place place;
    bool used = false;
  };

  /// Starts with the parameters, coordinates and definitions that `rules` already has.
  explicit Scope(Rules& rules);

  Slot new_slot(const std::string& name);
  /// Fails if the name is a keyword or is visible already.
  Slot declare(const std::string& name, Kind kind, const Place& place);
  /// Marks the name as used. Null when there is none.
  const Name* use(const std::string& name);
  [[nodiscard]] bool has(const std::string& name) const { return names_.contains(name); }
  [[nodiscard]] std::vector<std::string> visible_names() const;

  /// Names declared after `mark()` vanish at `forget_since`, with a warning if never used.
  [[nodiscard]] std::size_t mark() const { return order_.size(); }
  void forget_since(std::size_t mark);

  void warn(const Place& place, std::string_view message);

  /// The variable `player`, which exists from its first mention.
  Slot use_player();
  [[nodiscard]] std::optional<Slot> player() const { return player_; }

 private:
  Rules& rules_;
  std::map<std::string, Name> names_;
  std::vector<std::string> order_;
  std::optional<Slot> player_;
};

bool is_reserved(std::string_view word);

}  // namespace whowins::rules
