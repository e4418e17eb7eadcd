#include "rules/catalogue.hpp"

#include <array>

#include "core/error.hpp"
#include "core/text.hpp"
#include "rules/parser.hpp"
#include "rules/token_cursor.hpp"

namespace whowins::rules {

std::span<const CatalogueEntry> catalogue() {
  static constexpr auto entries = std::to_array<CatalogueEntry>({
#include "catalogue.inc"
  });
  return entries;
}

const CatalogueEntry& catalogue_entry(std::string_view name) {
  std::vector<std::string> names;
  for (const CatalogueEntry& entry : catalogue()) {
    if (entry.name == name) return entry;
    names.emplace_back(entry.name);
  }
  const std::string advice = suggest(name, names);
  throw bad_input(
      "the catalogue has no game {}{}", quote(name),
      advice.empty() ? "; 'whowins games' lists it, and a file of rules ends in .game" : advice);
}

Rules load_rules(const std::string& game) {
  Budget unlimited;
  return load_rules(game, unlimited);
}

Rules load_rules(const std::string& game, Budget& budget) {
  constexpr std::string_view ending = ".game";
  const std::size_t stem = game.size() - std::min(game.size(), ending.size());
  if (same_letters(game.substr(stem), ending)) {
    return parse_rules(read_file(game, max_rules_bytes, budget), game, budget);
  }
  return parse_rules(catalogue_entry(game).text, game, budget);
}

}  // namespace whowins::rules
