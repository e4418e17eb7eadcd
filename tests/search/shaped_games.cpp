#include "search/shaped_games.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace whowins::test {
namespace {

using Lines = std::vector<std::string>;

std::string some_of(Dice& dice, const Lines& choices, int least, int most, int largest) {
  std::string text;
  for (int left = dice.between(least, most); left > 0; --left) {
    text += dice.fill(choices, largest) + "\n";
  }
  return text;
}

std::string perhaps(Dice& dice, int one_in, const Lines& choices, int largest = 5) {
  return dice.one_in(one_in) ? some_of(dice, choices, 1, 2, largest) : "";
}

std::string perhaps_misere(Dice& dice) { return dice.one_in(4) ? "misere\n" : ""; }

/// A direction whose first step that is not 0 goes down.
std::vector<int> random_direction(Dice& dice, int dimensions) {
  std::vector<int> steps(static_cast<std::size_t>(dimensions));
  const auto lead = static_cast<std::size_t>(dice.between(0, dimensions - 1));
  steps[lead] = dice.one_in(3) ? dice.between(2, 3) : 1;
  for (std::size_t i = lead + 1; i < steps.size(); ++i) {
    steps[i] = dice.one_in(6) ? -1 : dice.between(0, 2);
  }
  return steps;
}

std::string ray(Dice& dice, int dimensions) {
  const std::vector<int> steps = random_direction(dice, dimensions);
  const int spelling = dice.between(0, 3);
  Lines targets;
  Lines limits;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const char name = "xyz"[i];
    targets.push_back(fmt::format("{} - {}*{}", name, steps[i], spelling == 1 ? "(k + 1)" : "k"));
    if (steps[i] > 0) limits.push_back(fmt::format("{} / {}", name, steps[i]));
  }
  const std::string all = fmt::format("min({}, {})", limits[0], fmt::join(limits, ", "));
  const Lines loops{"1.." + all, "0.." + all + " - 1", "1.." + limits[0] + " + 2",
                    "0.." + all + " if k != 0"};
  return fmt::format("move ({}) for k in {}\n", fmt::join(targets, ", "),
                     loops[static_cast<std::size_t>(spelling)]);
}

std::string jump(Dice& dice, int dimensions) {
  Lines targets;
  for (const int step : random_direction(dice, dimensions)) {
    targets.push_back(fmt::format("{} - {}", "xyz"[targets.size()], step));
  }
  return fmt::format("move ({})\n", fmt::join(targets, ", "));
}

}  // namespace

std::string game_of_lines(Dice& dice, int dimensions, bool near_miss) {
  const bool cuts_the_board = near_miss && dice.one_in(8);
  std::string text =
      "position " + (cuts_the_board
                         ? dice.pick({"x in 0.., y in 0..x + 1", "x in 0.., y in x / 2.."})
                         : dice.pick({"x, y", "x in 1.., y in -2..", "x in 0..14, y in 0..14"}));
  text += dimensions == 3 ? ", z in 0..\n" : "\n";
  // A ray's limits are written for a corner at 0, so on other boards some fall short of the edge.
  if (!near_miss)
    text = dimensions == 3 ? dice.pick({"position x, y, z\n", "position x in 0.., y in 0..1, z\n"})
                           : dice.pick({"position x, y\n", "position x in 1.., y in 0..14\n"});
  for (int left = dice.between(1, 4); left > 0; --left) text += ray(dice, dimensions);
  for (int left = dice.between(-2, 2); left > 0; --left) text += jump(dice, dimensions);
  if (dimensions == 2) {
    text += perhaps(dice, 3,
                    {"move (r, y) for r in 0..x - 1", "move (x, r) for r in 0..y if r < y",
                     "move (x - k, y) for k in 1..x if k % 2 == 0",
                     "move (x - a, y - b) for a in 0..x for b in 0..y if a + b > 0 if a == 0 or b "
                     "== 0 or a == b",
                     "move (x - a, y - 3 + a) for a in [1, 2]"});
    text += perhaps(dice, 3,
                    {"win by reaching x + y <= #", "lose by reaching x == # and y == #",
                     "win by reaching x == 0 or y == 0", "lose by reaching max(x, y) < #",
                     "win by reaching x == # and y < #"});
  }
  if (near_miss && !cuts_the_board) {
    text += some_of(
        dice,
        {"move (x - k, y) for k in 1..min(x, #)", "move (x, y - k) for k in 2..y",
         "move (x - k, y - k) for k in 1..x if k != #", "move (x - k, y) for k in 1..x if y > #",
         "move (x - k, y) for k in 1..x if k % 2 == 1", "move (x - k, y) for k in 1..x - 1",
         "move (x - k, y) for k in 1..y", "move (x - k, y) for k in 1..(x < y ? x : #)",
         "move (x - k, y - k) for k in 1..x if x < y\nmove (x - k, y - k) for k in 1..y if x > y",
         "move (x - k, y - k) for k in 1..x if x <= y\nmove (x - k, y) for k in 1..x if x > y",
         "move (x - k, y - 1) for k in 1..x", "move (x - k, y) for k in 0..x",
         "move (x - 1, y - 1) if x > y", "move (x - k, y) for k in 1..x step 2",
         "move (x - k, y) for k in 1..x / 2", "move (x - k, y) for k in 1..x if player == 1",
         "move (y - 1, x)", "draw by reaching x == # and y == #", "win by reaching x == y"},
        1, 1, 5);
  }
  return text + perhaps_misere(dice);
}

std::string game_of_amounts(Dice& dice, bool near_miss) {
  std::string text =
      near_miss ? dice.fill({"position n\n", "position n in #..\n", "position n in -#..\n"}, 3)
                : "position n\n";
  text += some_of(
      dice,
      {"move (n - #)", "move (n - k) for k in [#, #, #]", "move (n - k*k) for k in 1..isqrt(n)",
       "move (n - p) for p in primes(#, n)", "move (n - 2**k) for k in 0..bitlength(n)",
       "move (n - k) for k in #..min(n, 9)", "move (r) for r in max(0, n - #)..n - 1",
       "move (n - k) for k in #..n step #", "move (n - k) for k in 1..n if popcount(k) == 3",
       "move (n - k*k*k) for k in 1..n if k*k*k <= n"},
      1, 3, 9);
  text += perhaps(dice, 4, {"win by reaching n == #", "lose by reaching n <= #"});
  if (near_miss) {
    text += some_of(
        dice,
        {"move (n - #) if n > 9", "move (n - k) for k in 1..n / 2", "move (n - #) if n < 20",
         "move (n - k) for k in 1..n - 1", "move (n / 2) if n > 0", "move (n - #) if n % 2 == 0",
         "move (n - k) for k in 1..isqrt(max(n, 0))", "move (n - k) for k in n / 2 + 1..n",
         "move (n - k) for k in 0..#", "move (n - k) for k in 1..20 - n",
         "move (n - #) if player == 2", "win by reaching n % 7 == 3"},
        1, 1, 5);
  }
  return text + perhaps_misere(dice);
}

std::string game_of_counting_up(Dice& dice) {
  const bool has_top = dice.one_in(2);
  std::string text = has_top ? "position n in 0..60\n" : "position n\n";
  text += some_of(dice,
                  {"move (n + #)", "move (n + k) for k in #..9", "move (t) for t in n + 1..n + #",
                   "move (n + k*k) for k in 1..#"},
                  1, 3, 6);
  if (!has_top) text += dice.fill({"win by reaching n >= 4#\n", "lose by reaching n > 5#\n"}, 9);
  return text + perhaps_misere(dice);
}

std::string game_of_cuts(Dice& dice, bool near_miss) {
  std::string text = dice.pick({"position n\n", "position n in 1..\n"});
  text += some_of(
      dice,
      {"split (a) + (n - # - a) for a in 0..n", "split (a) + (n - a) for a in 1..(n - 1) / 2",
       "split (a) + (n - a) for a in 1..n - 1 if 2*a != n",
       "split (n - k - a) + (a) for k in [#, #] for a in 1..n - k - 1",
       "split (a) + (n - 1 - a) for a in #..n / 3",
       "split (a) + (b) for a in 1..n for b in 1..n if a + b == n - #",
       "split (a - 1) + (n - a - #) for a in 1..n if a != #"},
      1, 2, 3);
  text += perhaps(dice, 2, {"move (n - #)", "move (0) if n == #", "move (n - k) for k in 1..n"}, 3);
  if (near_miss) {
    text += some_of(
        dice,
        {"split (a) + (n - a) for a in 1..n - 1 if a % 3 == 1",
         "split (a) + (n - 2*a) for a in 1..n", "split (a) + (a) + (n - 2*a) for a in 1..n / 2",
         "split (a) + (n - a) for a in primes(2, n - 1)", "split (n / 2) + (n / 3) if n > 1",
         "split (a) + (n - a) for a in 1..n - 1 if n % 2 == 0"},
        1, 1, 3);
  }
  return text;
}

std::string game_of_progressions(Dice& dice, bool near_miss) {
  std::string text = dice.pick({"position n in 0..40\n", "position n in -3..40\n"});
  for (int left = dice.between(1, 3); left > 0; --left) {
    text += dice.fill(
        {"move (t) for t in n - #..n - 1", "move (t) for t in n / 2..n + # step #",
         "move (n + 3*k) for k in -#..#", "move (2*s + # - n) for s in max(1, n - #)..min(n, 35)",
         "move (n*n % 41)", "move (n - k) for k in 1..n if k % 3 == 1",
         "move (t) for t in primes(n - #, n + #)",
         "move (t) for t in n % 7..n - # if not isprime(t)", "move (40 - n - k) for k in 0..#",
         "move (n + k) for k in -1#..# if k != 0", "move ((n + k) % 37) for k in #..1#",
         "move (t) for t in 0..40 if # <= abs(t - n) <= 1#",
         "move (max(n - 2*k, #)) for k in 1..1#", "move (k < # ? n - k : n + k) for k in 1..1#",
         "move (abs(n - k)) for k in #..2#", "move (t) for t in n + 1..2*n if t % 5 != 2"},
        6);
    text +=
        dice.fill({"", "", "", " if player == 1", " if player == 2", " if n % # != 1", " if n > #"},
                  5) +
        "\n";
  }
  text += perhaps(
      dice, 2,
      {"win by reaching n == #", "lose by reaching n % 11 == #", "draw by reaching n == #"}, 20);
  if (near_miss) {
    text += some_of(
        dice,
        {"move (n - k*k) for k in 1..20", "move (n - k) for k in 1..20 if isprime(k)",
         "move (t) for t in 0..n - 1 if gcd(t, n) == 1", "move (t) for t in 0..n step n % 3 + 1",
         "move (n - 2*a - 7*b) for a in 1..20 for b in 0..20"},
        1, 1, 3);
  }
  return text + perhaps_misere(dice);
}

std::string board_of_progressions(Dice& dice) {
  std::string text =
      dice.pick({"position x in 0..9, y in 0..9\n", "position x in 0..9, y in 0..x\n"});
  text += some_of(
      dice,
      {"move (x - k, y) for k in 1..y + 9", "move (x + k, y - k) for k in 1..12",
       "move (y, t) for t in 0..x", "move (x - k, y - 2*k) for k in -#..9",
       "move (t, t) for t in x..y + 9 if player == 1",
       "move (x, t) for t in 0..y + 9 if isprime(x + t)", "move (x - 1, y + k) for k in -9..#"},
      1, 3, 4);
  return text + perhaps(dice, 2, {"win by reaching x == y + #", "draw by reaching x*y == #"}) +
         perhaps_misere(dice);
}

std::string shapeless_game(Dice& dice, bool may_loop) {
  std::string text =
      dice.pick({"position x in 0..14, y in 0..14\n", "position x in 0..14, y in 0..x\n"});
  if (!may_loop && dice.one_in(2)) text = "position x, y\n";
  text += some_of(
      dice,
      {"move (x - k, min(y, #*k)) for k in 1..min(x, y + 1)",
       "move (x - d, y) for d in divisors(x)", "move (x / 2, y) if x > 0",
       "move (x - 2*k, y + k) for k in 1..x", "move (y, x - #)", "move (x & (x - 1), y) if x > 0",
       "move (x, y - max(d for d in digits(x + y))) if x + y > 0",
       "move (x - a, y - b) for a in 0..# for b in 0..# if a + b > 0 and (a xor b) != 1",
       "move (x - k*y, y) for k in 1..x if y > 0",
       "move (x - m, y + k / 9) for k in 1..30 let m = k*(k + #) / 2",
       "move (x - k*k - 1, y) for k in -#..20",
       "move (x - 2**k, y - j) for k in 0..20 for j in 0..20 if j*k <= y - #",
       "move (x + k - 20, y - 1) for k in 0..20 if k*(y - 5) < #",
       "move (x - #, y) if player == 1"},
      1, 4, 3);
  if (may_loop) {
    text += some_of(dice,
                    {"move (x + #, y - 1)", "move (x + #, y) if x % 3 == 0",
                     "move (y, x) if x != y", "move (x, y) if x == #", "move (x*y % 13, y)"},
                    1, 2, 4);
  }
  text += perhaps(dice, 2,
                  {"win by reaching x == y + #", "lose by reaching x*y == #",
                   "draw by reaching x + y == #", "\"First\" wins if y == #"},
                  8);
  return text + perhaps_misere(dice);
}

}  // namespace whowins::test
