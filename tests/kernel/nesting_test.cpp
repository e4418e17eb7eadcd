#include "kernel/nesting.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "search/dice.hpp"

namespace whowins::test {
namespace {

using kernel::Code;
using kernel::Nesting;

/// Place i has label i, and then a step of the given code that may go to the given label.
kernel::Program program_of_jumps(const std::vector<std::pair<Code, int>>& steps) {
  kernel::Program program;
  for (const auto& [code, label] : steps) {
    program.instructions.push_back({.code = Code::label, .label = program.label_count++});
    program.instructions.push_back({.code = code, .label = static_cast<kernel::Label>(label)});
  }
  program.instructions.push_back({Code::finish});
  return program;
}

/// The block that runs next, after a jump from the item at `place` by way of the scope for `to`.
std::optional<std::size_t> block_after_jump(const Nesting& nesting, std::size_t place,
                                            std::size_t to) {
  using Kind = Nesting::Item::Kind;
  const std::vector<Nesting::Item>& items = nesting.items;
  std::vector<std::size_t> open;
  const auto pass = [&](std::size_t i) {
    if (items[i].kind == Kind::close) open.pop_back();
    if (items[i].kind == Kind::open_loop || items[i].kind == Kind::open_exit) open.push_back(i);
  };
  for (std::size_t i = 0; i < place; ++i) pass(i);
  const Kind wanted = to > items[place].block ? Kind::open_exit : Kind::open_loop;
  const auto scope = std::ranges::find_if(
      open, [&](std::size_t i) { return items[i].kind == wanted && items[i].block == to; });
  if (scope == open.end()) return std::nullopt;
  const auto outside = static_cast<std::size_t>(scope - open.begin());
  if (wanted == Kind::open_loop) place = *scope;
  while (wanted == Kind::open_exit && open.size() > outside) pass(place++);
  while (items.at(place).kind != Kind::code) ++place;
  return items[place].block;
}

TEST(Nesting, EveryJumpHasAnOpenScopeThatLeadsToItsTarget) {
  int jumps_back = 0;
  for (int seed = 0; seed < seed_count(2000); ++seed) {
    Dice dice(seed);
    std::vector<std::pair<Code, int>> steps(dice.between(1, 9));
    for (auto& [code, label] : steps) {
      code = dice.one_in(4) ? Code::jump : dice.one_in(8) ? Code::finish : Code::branch;
      label = dice.between(0, static_cast<int>(steps.size()) - 1);
    }
    const std::optional<Nesting> nesting = kernel::nest(program_of_jumps(steps));
    for (std::size_t place = 0; nesting && place < nesting->items.size(); ++place) {
      const auto [kind, from] = nesting->items[place];
      for (const auto to : {nesting->blocks[from].jumps_to, nesting->blocks[from].goes_on_to}) {
        if (kind != Nesting::Item::Kind::code || !to) continue;
        ASSERT_EQ(block_after_jump(*nesting, place, *to), to) << "seed " << seed;
        jumps_back += *to <= from ? 1 : 0;
      }
    }
  }
  EXPECT_GT(jumps_back, 1000);
}

TEST(Nesting, DeclinesALoopWithTwoEntries) {
  EXPECT_FALSE(nest(program_of_jumps({{Code::branch, 2}, {Code::tick, 0}, {Code::branch, 1}})));
  EXPECT_TRUE(nest(program_of_jumps({{Code::branch, 1}, {Code::tick, 0}, {Code::branch, 1}})));
}

}  // namespace
}  // namespace whowins::test
