// Tested in tests/proof/numerations_test.cpp.
#include "discover/sorted_guess.hpp"

#include <algorithm>
#include <random>

#include "discover/condition_text.hpp"
#include "discover/cover_learner.hpp"
#include "present/statement.hpp"

namespace whowins::discover {

std::optional<check::Reading> guess_sorted(const NaturalTable& table, const check::State& least,
                                           Study& subject, Budget& budget) {
  const std::int64_t side = table.extents[0];
  const auto are_alike = [](const auto& all) {
    return std::ranges::count(all, all[0]) == std::ssize(all);
  };
  if (least.size() < 3 || subject.is_symbolic() || table.value != check::Value::outcome ||
      !are_alike(table.extents) || !are_alike(least)) {
    return std::nullopt;
  }
  // Far cells show a wall's true slope, and a sample of them is enough.
  constexpr double sample_size = 16'000;
  double in_order = 1;
  for (std::int64_t i = 0; i < std::ssize(least); ++i)
    in_order *= static_cast<double>(side + i) / static_cast<double>(i + 1);
  const auto rarity = static_cast<unsigned>(in_order / sample_size) + 1;
  std::minstd_rand random(1);  // NOLINT(*-random-generator-seed): results must repeat.
  SampleTable sorted;
  sorted.axes.assign(
      least.size(),
      {.centre = least[0], .high = static_cast<int>(side) - 1, .cut_high = !table.is_whole[0]});
  std::vector<std::int64_t> point;
  for (std::int64_t cell = 0; cell < std::ssize(table.cells); ++cell) {
    budget.tick(20);
    table.locate(cell, point);
    std::ranges::sort(point);
    std::int64_t twin = 0;
    for (const std::int64_t value : point) twin = twin * side + value;
    const NaturalTable::Cell own = table.cells[cell];
    if (own != table.cells[twin] || (own != NaturalTable::lost && own != NaturalTable::won))
      return std::nullopt;
    sorted.labels.push_back(twin != cell || (4 * point.back() > side && random() % rarity != 0)
                                ? SampleTable::outside
                            : own == NaturalTable::lost ? label_of(Outcome::lose)
                                                        : label_of(Outcome::win));
  }
  const auto pieces = learn_cover(sorted, label_of(Outcome::lose), budget);
  if (!pieces || pieces->empty()) return std::nullopt;
  const std::string text = present::joined(condition_text(*pieces, subject.names()), " or ");
  return check::Reading{check::Reading::Kind::sorted, {subject.parse(text, "a guess")}};
}

}  // namespace whowins::discover
