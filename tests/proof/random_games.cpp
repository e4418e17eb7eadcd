#include "proof/random_games.hpp"

#include <algorithm>
#include <random>

namespace whowins::test {
namespace {

class GameWriter {
 public:
  explicit GameWriter(unsigned seed) : random_(seed) {}

  RandomGame run() {
    const int kind = below(24);
    if (kind >= 20) return kind < 22 ? overlapping_ranges() : overlapping_bands();
    const bool has_parameter = kind < 2;
    const bool splits = kind == 2;
    const bool has_two = kind == 3 || kind == 4;
    const bool loops = kind == 5 || kind == 6;
    const bool has_long_moves = kind >= 7 && kind < 13;
    // The reference visits every position below a constant, and every move of each.
    largest_ = kind < 13 ? 60 : below(100) == 0 ? 400'000 : 1500;
    std::string& text = game_.text;
    if (has_parameter) text = "param K in 1..\n";
    text += "position n in " + pick({"0..", "0..", "0..", "1..", "-$s..", "0..$L"});
    if (has_two) text += ", m in " + pick({"0..", "0..", "0..$s", "-1..1"});
    for (int moves = 1 + below(2) + (has_long_moves ? below(2) : 0); moves > 0; --moves) {
      const std::string target = pick({"n - k", "n - k", "n - k", "n - k", "n - k", "n - $s*k",
                                       "n - k - n % $s", "n - k + (-n) / $s % 2 - 1"});
      const std::string source =
          has_long_moves  ? pick({"1..n / $s", "1..n step $s", "$s..n", "n / $s + 1..n", "1..$s",
                                  "$s..n step $s", "1..n / 2", "1..n step 2", "1..-(-n / $s)"})
          : has_parameter ? pick({"1..K", "1..K", "K..2*K", "[1, K]", "1..min(K, $s)", "1..$s"})
                          : pick({"[1]", "[1]", "1..$s", "[1, $s]", "$s..7", "1..7 step $s"});
      text += "\nmove (" + target;
      text += (has_two ? pick({", m", ", m", ", m - 1", ", k % 2"}) : "");
      text += ") for k in " + source;
      if (below(4) == 0) text += " if " + condition(1);
    }
    if (has_two)
      text += pick({"\nmove (n, m - k) for k in 1..$s", "\nmove (n, m - k) for k in 1..m"});
    if (loops)
      text += pick({"\nmove (n) if ", "\nmove (n + 1) if n < $L and "}) + "(" + condition(0) + ")";
    if (splits) {
      text +=
          pick({"\nsplit (a) + (n - $s - a) for a in 1..n - 6",
                "\nsplit (a) + (n - a) for a in 1..n - 1", "\nsplit (1) + (n - 1 - $s) if n > 6"});
    } else {
      if (below(5) < (kind >= 13 ? 4 : 1)) {
        text += pick({"\nwin", "\nwin", "\nlose", "\ndraw"}) + " by reaching " + condition(2);
      }
      if (below(6) == 0) text += "\nmisere";
      if (below(12) == 0 && !has_two) text += filled("\nmove (n - $s) if player == 1");
    }
    text += "\n";
    game_.wants_grundy = below(4) == 0 && !loops;
    game_.arguments = {{}};
    if (has_parameter) game_.arguments = {{{"K", {1}}}, {{"K", {2 + below(4)}}}, {{"K", {41}}}};
    game_.reach = kind < 13 ? 140 : 700;
    for (const std::int64_t constant : game_.constants) {
      if (constant <= 2 * largest_) game_.reach = std::max(game_.reach, constant + 40);
    }
    game_.width = has_two ? 12 : 0;
    return game_;
  }

 private:
  // Pieces that nearly coincide are what a simplifier merges, and any twist would keep them apart.

  RandomGame overlapping_ranges() {
    game_ = {.text = "position n\n", .arguments = {{}}, .reach = 140, .constants = {}};
    for (int moves = 0; moves < 2; ++moves) {
      game_.text += "move (n - k) for k in " + pick({"1", "1", "1", "2"});
      game_.text += pick({"..n", "..n / 2", "..n / $s"});
      game_.text += moves == 0 ? "\n" : pick({" step 2\n", " step $s\n"});
    }
    return game_;
  }

  RandomGame overlapping_bands() {
    const std::int64_t width = 1500 + below(below(100) == 0 ? 200'000 : 1500);
    const std::int64_t period = width + 2 + below(width);
    const auto near = [&](std::int64_t number) {
      return std::to_string(game_.constants.emplace_back(number + below(3) - 1));
    };
    std::string ending = "n <= " + near(width);
    ending += " or n <= " + near(width + (1 + below(4) / 3) * period);
    ending += " and n % " + std::to_string(period) + " <= " + near(width);
    game_.text = "position n in " + pick({"0..", "1.."});
    game_.text += "\nwin by reaching " + ending +
                  pick({"\nmove (n - 1)\n", "\nmove (n - k) for k in 1..2\n"});
    game_.arguments = {{}};
    game_.reach = std::ranges::max(game_.constants) + 40;
    return game_;
  }

  int below(std::int64_t count) { return static_cast<int>(random_() % count); }

  /// `$s` is a small number and `$L` a large one, often next to an earlier one.
  std::string filled(std::string text) {
    for (std::size_t at = 0; (at = text.find('$')) != std::string::npos;) {
      std::int64_t number = 2 + below(4);
      if (text[at + 1] == 'L') {
        const std::vector<std::int64_t>& earlier = game_.constants;
        const auto any = [&] { return earlier[below(std::ssize(earlier))]; };
        const int way = earlier.empty() ? 0 : below(6);
        number = way < 2 ? 3 + below(largest_) : any();
        if (way == 5) number += any();
        if (way >= 2) number = std::max<std::int64_t>(number + below(3) - 1, 2);
        if (below(60) == 0) number += 1'000'000'000'000;
        game_.constants.push_back(number);
      }
      text.replace(at, 2, std::to_string(number));
    }
    return text;
  }

  std::string pick(std::initializer_list<const char*> choices) {
    return filled(*(choices.begin() + below(std::ssize(choices))));
  }

  std::string condition(int depth) {
    if (depth == 0 || below(4) == 0) {
      return pick({"n <= $L", "n <= $L", "n > $L", "n == $L", "n % $s == 1", "n % $L <= $L",
                   "n % $s < $s", "n % $L > $L", "($L - n) / $s % 2 == 0", "(n - $L) % -$s == 0",
                   "n in $L..$L step $s", "$s*n > $L"});
    }
    const std::string left = condition(depth - 1);
    const std::string joint = pick({" or ", " and "});
    return "(" + left + joint + condition(depth - 1) + ")";
  }

  std::mt19937 random_;
  RandomGame game_;
  std::int64_t largest_ = 0;
};

}  // namespace

RandomGame random_linear_game(unsigned seed) { return GameWriter(seed).run(); }

}  // namespace whowins::test
