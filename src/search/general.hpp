#pragma once

#include "search/memo.hpp"
#include "search/retrograde.hpp"
#include "search/table.hpp"

namespace whowins::search {

/// The general searches, made for one valuation. The fold may need its form in exact integers.
template <Valuation V, Valuation Exact = V>
constexpr Searches searches_for{
    .backward = V::backward,
    .start_table = [](const Problem& problem, Budget& budget) -> std::unique_ptr<Searcher> {
      return std::make_unique<Table<V>>(problem, budget);
    },
    .start_memo = [](const Problem& problem, Budget& budget) -> std::unique_ptr<Searcher> {
      return std::make_unique<Memo<V>>(problem, budget);
    },
    .fold = fold<Exact>};

}  // namespace whowins::search
