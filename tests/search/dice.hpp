#pragma once

#include <fmt/format.h>

#include <cstdlib>
#include <random>
#include <string>
#include <vector>

namespace whowins::test {

/// Seeded choices that are the same with every standard library.
class Dice {
 public:
  explicit Dice(int seed) : bits_(static_cast<unsigned>(seed)) {}

  int between(int low, int high) {
    return low + static_cast<int>(bits_() % static_cast<unsigned>(high - low + 1));
  }
  bool one_in(int count) { return between(1, count) == 1; }
  std::string pick(const std::vector<std::string>& choices) {
    return choices[bits_() % choices.size()];
  }
  /// One of the choices, with each `#` in it replaced by a number from 1 to `largest`.
  std::string fill(const std::vector<std::string>& choices, int largest) {
    std::string text;
    for (const char letter : pick(choices)) {
      text += letter == '#' ? std::to_string(between(1, largest)) : std::string(1, letter);
    }
    return text;
  }

 private:
  std::mt19937 bits_;
};

/// `quick`, times WHOWINS_EFFORT where that is set for a longer hunt.
inline int seed_count(int quick) {
  const char* effort = std::getenv("WHOWINS_EFFORT");
  return quick * (effort != nullptr ? std::stoi(effort) : 1);
}

}  // namespace whowins::test
