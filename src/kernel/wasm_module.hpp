#pragma once

#include <vector>

#include "kernel/program.hpp"

namespace whowins::kernel {

/// Where a machine and its parts lie in a WebAssembly memory of 32-bit addresses.
struct WasmAddresses {
  std::uint32_t machine;
  std::uint32_t memory;
  std::uint32_t marks;
  std::uint32_t numbers;
  std::uint32_t fuel;
};

/// A module that exports the program as `run`. From `host` it imports `memory`, and the machine's
/// `call`, `visit` and `refuel`. Every argument and result has 64 bits. It is empty for a program
/// that it cannot translate.
std::vector<std::uint8_t> to_wasm_module(const Program& program, const WasmAddresses& addresses,
                                         std::int64_t full_tank);

}  // namespace whowins::kernel
