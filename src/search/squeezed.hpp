#pragma once

#include <cstdint>
#include <span>
#include <vector>

/// Small numbers packed several to a word, so that a position with a list is a short key. Each is
/// folded so that its sign is the last bit, and takes a byte for each seven bits (LEB128).
namespace whowins::search {

inline void squeeze(std::span<const std::int64_t> numbers, std::vector<std::int64_t>& key) {
  key.clear();
  std::uint64_t word = 0;
  int used = 0;
  const auto put = [&](std::uint64_t byte) {
    word |= byte << used;
    used += 8;
    if (used < 64) return;
    key.push_back(static_cast<std::int64_t>(word));
    word = 0;
    used = 0;
  };
  for (const std::int64_t number : numbers) {
    auto rest = static_cast<std::uint64_t>(number << 1 ^ number >> 63);
    for (; rest >= 0x80; rest >>= 7) put((rest & 0x7F) | 0x80);
    put(rest);
  }
  if (used > 0) key.push_back(static_cast<std::int64_t>(word));
}

/// Up to seven zeros may follow the numbers.
inline void unsqueeze(std::span<const std::int64_t> key, std::vector<std::int64_t>& numbers) {
  numbers.clear();
  std::uint64_t folded = 0;
  int bits = 0;
  for (const std::int64_t word : key) {
    for (int used = 0; used < 64; used += 8) {
      const std::uint64_t byte = static_cast<std::uint64_t>(word) >> used;
      folded |= (byte & 0x7F) << bits;
      bits += 7;
      if ((byte & 0x80) != 0) continue;
      numbers.push_back(static_cast<std::int64_t>(folded >> 1 ^ -(folded & 1)));
      folded = 0;
      bits = 0;
    }
  }
}

}  // namespace whowins::search
