// Each block is written after its nearest dominator, at the end of a scope that holds all the jumps
// forward to it (Ramsey, "Beyond Relooper"). The dominators come from one pass in reverse
// postorder, which is enough where every loop has one entry (Cooper, Harvey and Kennedy). Tested in
// tests/kernel/nesting_test.cpp.
#include "kernel/nesting.hpp"

#include <algorithm>

namespace whowins::kernel {
namespace {

using Block = Nesting::Block;

std::vector<Block> cut_into_blocks(const Program& program) {
  std::vector<Block> blocks(1);
  std::vector<std::size_t> block_of(program.label_count);
  for (const Instruction& step : program.instructions) {
    const auto cut = [&](bool goes_on) {
      if (goes_on) blocks.back().goes_on_to = blocks.size();
      blocks.push_back({blocks.back().end, blocks.back().end});
    };
    if (step.code == Code::label) {
      if (blocks.back().end > blocks.back().begin) cut(true);
      block_of[step.label] = blocks.size() - 1;
    }
    ++blocks.back().end;
    const bool may_jump = step.code == Code::branch || step.code == Code::branch_on_mark;
    if (may_jump || step.code == Code::jump) blocks.back().jumps_to = step.label;
    if (blocks.back().jumps_to || step.code == Code::finish) cut(may_jump);
  }
  for (Block& block : blocks) {
    if (block.jumps_to) block.jumps_to = block_of[*block.jumps_to];
  }
  return blocks;
}

/// Those that can be reached, numbered so that only the jumps that close a loop go back.
std::vector<Block> in_reverse_postorder(const std::vector<Block>& blocks) {
  std::vector<std::size_t> finished;
  std::vector<bool> is_seen(blocks.size());
  is_seen[0] = true;
  for (std::vector<std::size_t> path{0}; !path.empty();) {
    const Block& block = blocks[path.back()];
    const auto enter = [&](std::optional<std::size_t> next) {
      if (!next || is_seen[*next]) return false;
      is_seen[*next] = true;
      path.push_back(*next);
      return true;
    };
    if (enter(block.jumps_to) || enter(block.goes_on_to)) continue;
    finished.push_back(path.back());
    path.pop_back();
  }
  std::ranges::reverse(finished);
  std::vector<std::size_t> number(blocks.size());
  for (std::size_t i = 0; i < finished.size(); ++i) number[finished[i]] = i;
  std::vector<Block> ordered;
  for (const std::size_t index : finished) {
    Block& block = ordered.emplace_back(blocks[index]);
    if (block.jumps_to) block.jumps_to = number[*block.jumps_to];
    if (block.goes_on_to) block.goes_on_to = number[*block.goes_on_to];
  }
  return ordered;
}

}  // namespace

std::optional<Nesting> nest(const Program& program) {
  Nesting nesting{in_reverse_postorder(cut_into_blocks(program)), {}};
  const std::size_t count = nesting.blocks.size();
  const std::size_t not_reached = count;
  std::vector<std::size_t> dominator(count, not_reached);
  const auto common_dominator = [&](std::size_t a, std::size_t b) {
    while (a != b) (a > b ? a : b) = dominator[std::max(a, b)];
    return a;
  };
  std::vector<bool> starts_a_loop(count);
  std::vector<std::vector<std::size_t>> dominated(count);
  for (std::size_t from = 0; from < count; ++from) {
    if (from > 0) dominated[dominator[from]].push_back(from);
    for (const auto to : {nesting.blocks[from].jumps_to, nesting.blocks[from].goes_on_to}) {
      if (!to) continue;
      if (*to > from) {
        dominator[*to] =
            dominator[*to] == not_reached ? from : common_dominator(from, dominator[*to]);
      } else if (common_dominator(from, *to) == *to) {
        starts_a_loop[*to] = true;
      } else {
        return std::nullopt;
      }
    }
  }

  // Here `code` stands for a block and all that it dominates.
  using Kind = Nesting::Item::Kind;
  for (std::vector<Nesting::Item> waiting{{Kind::code, 0}}; !waiting.empty();) {
    const Nesting::Item item = waiting.back();
    waiting.pop_back();
    if (item.kind == Kind::code) {
      if (starts_a_loop[item.block]) {
        nesting.items.push_back({Kind::open_loop, item.block});
        waiting.push_back({Kind::close, item.block});
      }
      const std::vector<std::size_t>& later = dominated[item.block];
      for (auto block = later.rbegin(); block != later.rend(); ++block) {
        nesting.items.push_back({Kind::open_exit, *block});
        waiting.insert(waiting.end(), {{Kind::code, *block}, {Kind::close, *block}});
      }
    }
    nesting.items.push_back(item);
  }
  return nesting;
}

}  // namespace whowins::kernel
