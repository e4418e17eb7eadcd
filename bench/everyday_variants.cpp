// everyday_variants FOLDER [SEED]: writes 200 different .game files. Each is Nim on one to three
// heaps with one to three twists of the kinds that problem setters add.

#include <algorithm>
#include <array>
#include <fstream>
#include <iostream>
#include <random>
#include <set>
#include <string>

namespace {

constexpr std::size_t family_size = 200;
constexpr std::array<const char*, 3> names{"a", "b", "c"};

struct Heap {
  bool odd_only = false;
  int most = 0;  // 0 for no limit, here and below.
  int cap = 0;
};

struct Variant {
  std::size_t size = 1;
  std::array<Heap, 3> heaps{};
  int gap = 0;  // Amounts that differ by less than this may be taken from a and b together.
  bool transfers = false;
  bool misere = false;
};

Variant draw(std::mt19937& random) {
  const auto between = [&](int low, int high) {
    return low + static_cast<int>(random() % static_cast<unsigned>(high - low + 1));
  };
  Variant variant;
  variant.size = static_cast<std::size_t>(between(1, 3));
  for (int twists = between(1, 3); twists > 0; --twists) {
    const std::size_t one = random() % variant.size;
    const bool on_all = between(0, 1) == 1;
    const int most = between(2, 6);
    const int twist = between(0, variant.size == 1 ? 3 : 5);
    for (std::size_t i = 0; i < variant.size; ++i) {
      if (twist == 0 && (on_all || i == one)) variant.heaps[i].odd_only = true;
      if (twist == 1 && (on_all || i == one)) variant.heaps[i].most = most;
    }
    if (twist == 2) variant.heaps[one].cap = between(3, 12);
    if (twist == 3) variant.misere = true;
    if (twist == 4) variant.gap = between(1, 3);
    if (twist == 5) variant.transfers = true;
  }
  return variant;
}

std::string text_of(const Variant& variant) {
  const auto move = [&](const std::array<std::string, 3>& changes) {
    std::string text = "move (";
    for (std::size_t i = 0; i < variant.size; ++i) {
      text += std::string(i > 0 ? ", " : "") + names[i] + changes[i];
    }
    return text + ")";
  };
  const auto amounts = [&](const std::string& amount, std::size_t i) {
    const Heap& heap = variant.heaps[i];
    return " for " + amount + " in 1.." + (heap.most > 0 ? std::to_string(heap.most) : names[i]) +
           (heap.odd_only ? " step 2" : "");
  };
  std::string text = "position ";
  for (std::size_t i = 0; i < variant.size; ++i) {
    const int cap = variant.heaps[i].cap;
    text += std::string(i > 0 ? ", " : "") + names[i] + " in 0.." +
            (cap > 0 ? std::to_string(cap) : "");
  }
  text += "\n";
  for (std::size_t i = 0; i < variant.size; ++i) {
    std::array<std::string, 3> changes;
    changes[i] = " - k";
    text += move(changes) + amounts("k", i) + "\n";
    if (!variant.transfers || i == 0) continue;
    changes[i - 1] = " + k";
    text += move(changes) + amounts("k", i) + "\n";
  }
  if (variant.gap > 0) {
    text += move({" - k", " - l", ""}) + amounts("k", 0) + amounts("l", 1) + " if abs(k - l) < " +
            std::to_string(variant.gap) + "\n";
  }
  return variant.misere ? text + "misere\n" : text;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) {
    std::cerr << "usage: everyday_variants FOLDER [SEED]\n";
    return 2;
  }
  std::mt19937 random(argc > 2 ? static_cast<unsigned>(std::stoul(argv[2])) : 1);
  for (std::set<std::string> seen; seen.size() < family_size;) {
    const std::string text = text_of(draw(random));
    if (!seen.insert(text).second) continue;
    const std::string number = std::to_string(1000 + seen.size()).substr(1);
    if (!(std::ofstream(std::string(argv[1]) + "/" + number + ".game") << text)) return 1;
  }
}
