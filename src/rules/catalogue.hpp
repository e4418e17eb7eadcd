#pragma once

#include <span>
#include <string>
#include <string_view>

#include "rules/rules.hpp"

namespace whowins::rules {

struct CatalogueEntry {
  std::string_view name;
  std::string_view text;
};

/// The files of games/, built into the library, by name.
std::span<const CatalogueEntry> catalogue();

/// Throws, with the nearest name, when there is no such game.
const CatalogueEntry& catalogue_entry(std::string_view name);

/// `game` is a path that ends in ".game", or a name from the catalogue.
Rules load_rules(const std::string& game, Budget& budget);
Rules load_rules(const std::string& game);

}  // namespace whowins::rules
