#pragma once

#include <optional>
#include <vector>

#include "kernel/program.hpp"

namespace whowins::kernel {

/// A program's jumps as nested scopes, which is all that WebAssembly has.
struct Nesting {
  /// Instructions that are entered only at the first, and left by a jump only at the last.
  struct Block {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::optional<std::size_t> jumps_to{};
    std::optional<std::size_t> goes_on_to{};
  };

  struct Item {
    enum class Kind : std::uint8_t {
      open_loop,  ///< A jump to `block` from inside goes to the start of this scope.
      open_exit,  ///< A jump to `block` from inside goes to the end of this scope.
      close,
      code,
    };
    Kind kind;
    std::size_t block;
  };

  std::vector<Block> blocks;
  std::vector<Item> items;
};

/// None if some loop can be entered at two places.
std::optional<Nesting> nest(const Program& program);

}  // namespace whowins::kernel
