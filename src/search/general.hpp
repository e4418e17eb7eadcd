#pragma once

#include "search/retrograde.hpp"
#include "search/table.hpp"

namespace whowins::search {

/// The general searches, made for one valuation.
template <Valuation V>
constexpr Searches searches_for{
    .backward = V::backward,
    .start_table = [](const Problem& problem, Budget& budget) -> std::unique_ptr<Searcher> {
      return std::make_unique<Table<V>>(problem, budget);
    },
    .fold = fold<V>};

}  // namespace whowins::search
