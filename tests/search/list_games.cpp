#include "search/list_games.hpp"

#include <functional>

namespace whowins::test {
namespace {

std::string list_of(int count, const std::function<std::string()>& item) {
  std::string text;
  for (int i = 0; i < count; ++i) text += (i > 0 ? ", " : "") + item();
  return "[" + text + "]";
}

std::string numbers(Dice& dice, int count, int low, int high) {
  return list_of(count, [&] { return std::to_string(dice.between(low, high)); });
}

std::string some_of(Dice& dice, const std::vector<std::string>& lines) {
  std::string text;
  for (int count = dice.between(1, 3); count > 0; --count) text += dice.fill(lines, 3) + "\n";
  return text;
}

/// In a form, `@` is a number, `%` a list of numbers, `^` a list of pairs, and `$` a new name.
class ListExpressions {
 public:
  ListExpressions(Dice& dice, bool has_list_coordinates)
      : dice_(dice), has_list_coordinates_(has_list_coordinates) {}

  std::string next(char kind, int depth) {
    const std::string name = "k" + std::to_string(names_++);
    std::string text;
    for (const char letter : depth == 0 ? leaf(kind) : form(kind)) {
      const bool is_hole = letter == '@' || letter == '%' || letter == '^';
      text += is_hole         ? next(letter, dice_.between(0, depth - 1))
              : letter == '$' ? name
                              : std::string(1, letter);
    }
    return "(" + text + ")";
  }

 private:
  std::string leaf(char kind) {
    if (kind == '@') return dice_.pick({"x", "y", "x", "y", "0", "1", "2", "11"});
    if (has_list_coordinates_ && dice_.one_in(2)) return kind == '%' ? "P" : "Q";
    if (kind == '^') return dice_.pick({"E", "E[x..]", "C[y & 1]", "[[x, y], [1, x]]"});
    return dice_.pick({"A", "A[x..]", "A[x..y + 9]", "G[x]", "E[y]", "[x, y]", "C[1][x & 1]"});
  }

  std::string form(char kind) {
    if (kind == '^') {
      return dice_.pick({"^ + ^", "sorted(^)", "reversed(^)", "remove(^, @)", "^[@..]",
                         "replace(^, @, [@, @])", "without(^, [@, @])", "@ ? ^ : ^",
                         "[[$, @] for $ in %]", "^ + []", "[%, %]"});
    }
    if (kind == '%') {
      return dice_.pick({"% + %",
                         "sorted(%)",
                         "reversed(%)",
                         "remove(%, @)",
                         "replace(%, @, @)",
                         "without(%, @)",
                         "%[@..@]",
                         "%[@..]",
                         "%[..@]",
                         "@ ? % : []",
                         "^[@]",
                         "[$ + @ for $ in % if $ != @]",
                         "neighbours(^, @)",
                         "G[@]",
                         "digits(@)",
                         "[len($) for $ in runs(%)]",
                         "[@, @]",
                         "x..y",
                         "[sum($) * 9 + len($) for $ in subsets(0..(@ & 3))]",
                         "[$[0] for $ in subsets(%[..3], 1 + (@ & 3))]",
                         "[b$ for [a$, b$] in E if a$ == @]",
                         "[$ for $ in 1..17 if E[$][1] == @]",
                         "[w$ for [a$, b$] in E for [u$, w$] in [[a$, b$], [b$, a$]] if u$ == @]",
                         "[a$ - b$ for [a$, b$] in E if x == a$ or b$ == x]",
                         "[a$ for [a$, b$] in E if x == a$ or b$ == y]"});
    }
    return dice_.pick({"sum(%)",
                       "min(%)",
                       "max(%)",
                       "gcd(%)",
                       "xor(%)",
                       "any(%)",
                       "all(%)",
                       "len(%)",
                       "len(^)",
                       "%[@]",
                       "^[@][@ & 1]",
                       "@ in %",
                       "[@, @] in ^",
                       "% in G",
                       "% < %",
                       "% == %",
                       "^ <= ^",
                       "sum(A[$] for $ in @..@)",
                       "max(G[x][$] for $ in 0..@)",
                       "sum($ * $ == @ for $ in %)",
                       "sum(a$ * 13 + b$ for [a$, b$] in ^)",
                       "distinct(%)",
                       "sum(A[$] > A[$ - 1] for $ in @..@ + 9)",
                       "sum($ * $ for $ in A[@..] if $ > 0)",
                       "max(b$ - a$ for [a$, b$] in E[@..@ + 5])",
                       "min(A[$] - $ for $ in @..y if A[$] < 11)",
                       "sum(A[$] - x for $ in x..y)",
                       "@ - @",
                       "any(a$ == @ and b$ > @ for [a$, b$] in E)",
                       "sum($ for $ in A if $ == @)",
                       "sum(l$[$] * ($ + 1) let l$ = % for $ in 0..len(l$) - 1)",
                       "sum(l$[$] * ($ + 1) let l$ = % for $ in 0..len(l$) - 1)"});
  }

  Dice& dice_;
  bool has_list_coordinates_;
  int names_ = 0;
};

}  // namespace

std::string random_data(Dice& dice) {
  const auto pair = [&] { return numbers(dice, 2, 0, 11); };
  std::string text = "param A[] in .. = " + numbers(dice, 24, -9, 12);
  text += "\nparam E[][2] = " + list_of(dice.between(18, 30), pair);
  text +=
      "\nparam G[][] = " + list_of(12, [&] { return numbers(dice, dice.between(0, 4), 0, 11); });
  return text + "\nparam C[][][] = " + list_of(2, [&] { return list_of(10, pair); }) + "\n";
}

std::string number_from_lists(Dice& dice, int depth, bool has_list_coordinates) {
  return ListExpressions(dice, has_list_coordinates).next('@', depth);
}

std::string game_with_scores(Dice& dice) {
  std::string text = random_data(dice);
  text += dice.pick({"position l in 0..12, r in l..12\n", "position l in 0..12, r in 0..12\n",
                     "position l in 0..12, r in max(0, l - 3)..12 - l / 3\n"});
  text += some_of(dice, {"move (l + #, r) gain A[l]", "move (l, r - #) gain sum(A[l..r])",
                         "move (l + k, r) gain max(A[l..l + k]) for k in 1..#",
                         "move (l + 1, k) gain E[k][1] - # for k in 0..r + #",
                         "move (l, r - 1) gain player == 1 ? A[r] : -#", "move (l + 1, r - 1)",
                         "move (b, r) gain a for [a, b] in E if a == l and b > l",
                         "move (l + 1, r) gain 2**62 + A[l] if l == #",
                         "move (l, r - 1) gain -2**62 * # if r > 10"});
  text += dice.fill({"move (l + 1, r) gain 1\n", "move (l, r - 1) gain -#\n",
                     "\"First\" scores A[r] if l == 12 - #\n", "\"Second\" scores # if l > r\n"},
                    3);
  return text + "start (0, 12)\n";
}

std::string game_with_windows(Dice& dice) {
  const bool has_rows = dice.one_in(2);
  const bool goes_up = dice.one_in(2);
  std::string text = "param A[] in .. = " + numbers(dice, 80, -9, 9) + "\nposition ";
  text += has_rows ? "j in 0..3, " + dice.pick({"i in 0..32", "i in j..32 - j"}) : "i in 0..32";
  const std::vector<std::string> upward{
      "i + k) gain sum(A[i..i + k - 1]) for k in 1..12 + #",
      "t) gain sum(A[0..t]) - A[i] for t in i + 1..32",
      "i + k) gain # * sum(A[x] for x in i + 1..i + k) - k for k in 1..20 if k >= i / 4",
      "t) gain A[t] + i for k in #..30 let t = i + k if A[t] > -3 and i % 5 != #",
      "i + k) gain sum(A[i + 3..i + k]) for k in 1..15",
      "i + k) gain A[k] for k in 1..14",
      "t) gain A[t] for t in 0..40 if t > i + # and t <= 2*i + 14",
      "t) gain A[t] * 2**(i % 2) for t in i + 1..max(i + 1, 30 - i)",
      "i + k) gain 2**59 * A[i + k] for k in 1..16",
      "i + #) gain A[i]"};
  const std::vector<std::string> downward{
      "i - k) gain sum(A[i - k..i - 1]) for k in #..16",
      "t) gain A[t] - A[i] for t in i / 2 - #..i - 1 if t >= 0",
      "t) gain max(A[t..t + #]) for t in 0..i - 1 if t % 3 != 1",
      "i - 2*k) gain k for k in 1..20",
      "i - k) for k in 1..min(i, 13 + #)",
      "i - #) gain A[i]"};
  text += "\n";
  for (int count = dice.between(1, 3); count > 0; --count) {
    text += "move (" + (has_rows ? dice.pick({"j, ", "j - 1, "}) : "");
    text += dice.fill(goes_up ? upward : downward, 3) + "\n";
  }
  if (has_rows && dice.one_in(2))
    text += dice.fill({"move (j - 1, k) gain sum(A[j..j + k]) for k in 1..min(2*i + #, 30)\n"}, 3);
  if (dice.one_in(6)) text += "\"First\" scores 3 if i == 17\n";
  text += has_rows ? "move (j - 1, i) gain 1\n" : "move (i) gain 1 if i < 0\n";
  return text + "start (" + (has_rows ? "3, " : "") + (goes_up ? "3)\n" : "29)\n");
}

std::string game_of_short_steps(Dice& dice) {
  const bool goes_up = dice.one_in(2);
  const std::string step = goes_up ? "move (l + " : "move (l - ";
  std::string text = "param A[] in .. = " + numbers(dice, 160, -9, 9) + "\nposition l in 0..140, ";
  text +=
      dice.fill({"r in 0..3 + #", "r in 0..9 + #", "r in l % 3..12 - l % 4", "r in l / 30..5"}, 3);
  text += "\n" + step + "1, r) gain A[l]\n";
  text += some_of(dice, {step + "#, r - 1) gain A[l + r]", step + "k, r) gain k for k in 1..#",
                         step + "1, k) gain A[k + l / 2] for k in 0..r + #",
                         step + "2, r + #) gain 2**62 * (l == 70)", "move (l, r - #) gain A[r]",
                         "move (l, r + 1) gain 1 if l == 60 and r == #"});
  return text + (goes_up ? "start (0, 4)\n" : "start (140, 4)\n");
}

std::string game_with_nested_loops(Dice& dice) {
  std::string text = "position x in 0..12, y in 0..12\n";
  const std::string target =
      dice.pick({"move (a, b)", "move (a, b) gain a - b", "split (a, b) + (b / 2, 0)"});
  for (int count = dice.between(1, 2); count > 0; --count) {
    text += target + dice.fill({" for a in 0..x for b in 0..y", " for b in -#..12 for a in 0..12",
                                " for a in 0..12 let c = a + # for b in c % 2..y"},
                               3);
    text += " if a + b < x + y and b / 2 < x + y";
    for (int conditions = dice.between(1, 3); conditions > 0; --conditions) {
      text +=
          dice.fill({" if #*a - #*b >= x - 6", " if x - # <= a + #*b < y + 9", " if #*a == b + #",
                     " if a < # or b < #", " if a*b <= x + #", " if -#*b > a - #*y"},
                    3);
    }
    text += "\n";
  }
  return text + "start (12, 12)\n";
}

std::string list_game_with_loops(Dice& dice) {
  std::string text = dice.pick({"position P[3] in 0..2\n", "position sorted P[3] in 0..2\n"});
  text += some_of(
      dice, {"move (replace(P, i, (P[i] + y) % 3)) for i in 0..2 for y in P if y != 0",
             "move (replace(P, i, P[i] - 1)) for i in # - 2..4 if 0 <= i < len(P)",
             "move (replace(P, i, (P[i] + i) % 3)) for i in 0..2", "move (P[1..] + [P[0] - 1])",
             "move (reversed(P)) if P[0] != #", "move ([P[1], P[2], k]) for k in 0..P[0] - 1",
             "move (w) for w in [[a, b, (a + #*b) % 3] for a in 0..2 for b in 0..2]"});
  text += dice.fill(
      {"", "misere\n", "win by reaching sum(P) == #\n", "draw by reaching P[1] == 0\n"}, 3);
  return text + "start (" + numbers(dice, 3, 0, 2) + ")\n";
}

std::string game_on_a_graph(Dice& dice) {
  std::string text = random_data(dice) + "position v in 0..11\n";
  text +=
      dice.fill({"move (b) for [a, b] in E if a == v", "move (a) for [a, b] in E if v == b",
                 "move (w) for w in G[v]", "move (w) for w in neighbours(E, v) if w != #",
                 "move (w) for [a, b] in E for [u, w] in [[a, b], [b, a]] if u == v and w < v + #",
                 "move (a + b - v) for [a, b] in E if v in [a, b] if a > #",
                 "move (E[i][1]) for i in 0..len(E) - 1 if E[i][0] == v",
                 "move (e[0]) for e in E if e[1] == v and e[0] < v",
                 "move (b) for [a, b] in E if (a + #*b) % 12 == v",
                 "move (e[1]) for e in E if e[..0] == [v] and e[1] != #",
                 "move (E[i][0]) for i in 1..len(E) - 1 if v / 2 == E[i][1] - E[i - 1][0]",
                 "move (e[0]) for e in E if [v % 3, v % 2] + [0] == [x % 3 for x in e] + [0]",
                 "move (w) for w in 0..11 if [v, w] in E"},
                3);
  text += dice.fill({"\n", "\n", "\nmisere\n", "\nwin by reaching v in G[#]\n"}, 3);
  return text + "start (11)\n";
}

std::string game_with_repeated_parts(Dice& dice) {
  std::string text = "position n in " + dice.pick({"0", "1"}) + "..12\n";
  text += some_of(dice, {"split (n / d) times d for d in divisors(n + (n == 0)) if d > 1",
                         "split (n - #) times n % 3 if n > 0",
                         "split (k) times k + (n - k - 1) for k in 0..n - 1",
                         "split (n - 1) times 2**70 + # + (n - #)",
                         "split (n - 20 * k) times 0 + (n - k) for k in 1..30"});
  return text + "start (12)\n";
}

std::string rays_with_listed_cells(Dice& dice) {
  std::string text = "param S[][2] in .. = " + list_of(dice.between(5, 60), [&] {
                       return dice.one_in(4) ? numbers(dice, 2, -1, 13) : numbers(dice, 2, 20, 99);
                     });
  text += "\nposition x in 0..12, y in 0..12\n";
  text += dice.pick({"move (x - k, y) for k in 1..x\nmove (x, y - k) for k in 1..y\n",
                     "move (k, y) for k in x + 1..12\nmove (x + k, y + k) for k in 1..12\n"});
  text += dice.pick({"win", "lose"}) + " by reaching ";
  text += dice.pick({"[x, y] in S", "[y, x] in S and x != 3", "[x, y] in S or x + y == 0",
                     "any(x == b and a == y for [a, b] in S)",
                     "any(x == a for [a, b] in S if b + 1 == y)"});
  return text + "\nstart (6, 6)\n";
}

std::string game_on_a_list(Dice& dice) {
  if (dice.one_in(4)) {
    std::string text = "position x in 0..9, Q[][2] in 0..9\n";
    text += some_of(
        dice, {"move (a, remove(Q, i)) gain abs(x - b) for i in 0..len(Q) - 1 let [a, b] = Q[i]",
               "move (x, replace(Q, 0, [Q[0][0] - #, Q[0][1]])) gain # if len(Q) > 0",
               "move (x - #, reversed(Q)) gain len(Q)"});
    return text + "start (5, " + list_of(3, [&] { return numbers(dice, 2, 0, 5); }) + ")\n";
  }
  std::string text = dice.pick({"position P[] in 0..4", "position sorted P[] in 0..4",
                                "position sorted P[1..4] in 1..4"}) +
                     "\n";
  text += some_of(
      dice, {"move (replace(P, i, P[i] - k)) for i in 0..len(P) - 1 for k in 1..#",
             "move (remove(P, i)) for i in 0..len(P) - 1 if P[i] != #",
             "move (P[1..]) if len(P) > 0", "move (without(P, #)) if sum(P) % 2 == 0",
             "move ([P[i] - (i in S) for i in 0..len(P) - 1]) for S in subsets(0..len(P) - 1) if "
             "len(S) > 0",
             "move (P[..i - 1] + [(P[i] + P[i + 1]) / 2] + P[i + 2..]) for i in 0..len(P) - 2",
             "move (r) for r in runs(P) if len(r) < len(P) and distinct(P[..0])"});
  text +=
      dice.fill({"", "", "misere\n", "win by reaching sum(P) == #\n", "draw by reaching P == [#]\n",
                 "split (P[..i - 1]) + (P[i + 1..]) for i in 0..len(P) - 1\n",
                 "move (P[1..]) gain P[0] - # if len(P) > 0\n"},
                3);
  return text + "start (" + numbers(dice, 4, 1, 4) + ")\n";
}

}  // namespace whowins::test
