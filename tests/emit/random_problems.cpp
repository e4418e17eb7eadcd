// Rules are put together from patterns, in which `$` and a letter stands for a random part.
#include "random_problems.hpp"

#include <fmt/format.h>

#include <map>

#include "stress/random.hpp"

namespace whowins::test {
namespace {

using Patterns = std::vector<std::string_view>;

// The first few of each kind have no part of their own kind, so that an expression can end.
const std::map<char, Patterns> expression_patterns{
    {'c', {"1", "2", "3"}},
    {'n',
     {"$v",
      "$v",
      "$c",
      "K",
      "N",
      "A[$v % N]",
      "sum(A[..$v % N])",
      "max(A[$v % N..])",
      "S[$v % len(S)] - 'a'",
      "($n + $n)",
      "($n - $n)",
      "$n*$n",
      "($n) / (0 - $c)",
      "($n) / $c",
      "($n) % (K + 1)",
      "($n) % (0 - $c)",
      "min($n, $n)",
      "abs($n)",
      "($n xor $n)",
      "($n & $n)",
      "($n | $c)",
      "($n >> $c)",
      "($n << K)",
      "gcd($n, $n)",
      "isqrt(abs($n))",
      "popcount(abs($n))",
      "bitlength(abs($n))",
      "($n)**$c",
      "($b ? $n : $n)",
      "($b)",
      "len($l)",
      "sum($l)",
      "xor($l)",
      "gcd($l)",
      "max([0] + $l)",
      "sum($i*$c for $j in $l if $i != K)",
      "min($i - K for $j in $l + [1])",
      "[$n, $n, 7][$v % 3]",
      "sum(A[$i] for $j in $v % N..N - 1)",
      "sum($i == 'a' for $j in S[$v % len(S)..])",
      "len(runs($l))",
      "len(subsets(A[..min(N - 1, 3)], $c))",
      "($n)*4000000000000 % 1000003",
      "2**(K*$c)"}},
    {'b',
     {"$v % 2 == 0",
      "$v < K",
      "$v in A",
      "$v in A[K % N..]",
      "[$v, K] in E",
      "isprime($v)",
      "$v in [1, 4]",
      "$v in 1..9 step 2",
      "S[$v % len(S)] == 'a'",
      "$n < $n",
      "$n == $n",
      "($b and $b)",
      "($b or $b)",
      "(not $b)",
      "$n in $l",
      "$l < $l",
      "$l == $l",
      "any($i > K for $j in $l)",
      "all($i for $j in $l)",
      "distinct($l)",
      "increasing($l)",
      "permutation($l)",
      "tree(N, E)",
      "[$n, $n] == [1, K]",
      "$n in primes(1, 20)",
      "K**($v*9) > 1e9"}},
    {'l',
     {"A", "A[1..]", "[$v, K]", "(1..$v % 5)", "divisors($v)", "digits($v*37)", "primes(K, $v)",
      "neighbours(E, $v)", "E[K % N]", "sorted($l)", "reversed($l)", "($l + $l)", "without($l, $n)",
      "replace(A, $v % N, $n)", "remove(A, K % N)", "[$i + $n for $j in $l]", "($b ? $l : $l)",
      "max(subsets(A[..min(N - 1, 2)]))", "runs($l + [0])[0]"}}};

const Patterns heap_moves{"(x - $c)",
                          "(x - k) for k in 1..K",
                          "(x - k) for k in K..2*K + x / 2",
                          "(x - a) for a in A",
                          "(x - k*k) for k in 1..x",
                          "(x / (1 + $c)) if x > 0",
                          "(j) for j in 0..x - 1",
                          "(x - p) for p in primes(1, x)",
                          "(d) for d in divisors(x) if d < x",
                          "(x - k) for k in 1..x if $b",
                          "(x - k) for k in 1..min(x, 20)",
                          "(x - 1 - abs($n))",
                          "(x xor 1 << i) for i in 0..4 if x >> i & 1",
                          "(x - 2**k) for k in 0..x",
                          "(b) for [a, b] in E if a == x and b < a",
                          "(j) for j in x - A[x % N]..x - 1",
                          "(j) for j in max(0, x - 4*K)..x - K if j != 3"};
const Patterns looping_moves{"(x + $c)",
                             "(x + a) for a in A",
                             "(b) for [a, b] in E if a == x",
                             "(u) for u in neighbours(E, x)",
                             "((x + a) % 21) for a in A",
                             "($n)",
                             "(j) for j in x + 1..x + K",
                             "(2*x) if $b",
                             "(w) for [a, b] in E for [u, w] in [[a, b], [b, a]] if u == x",
                             "(E[i][1]) for i in 0..N - 1 if E[i][0] == x"};
const Patterns splits{
    "(a) + (x - 1 - a) for a in 0..x - 1", "(x / d) times d for d in divisors(x) if d > 1",
    "(a) times K + (x - a) times x % 2 for a in 1..x - 1", "(x - 3) + (x / 2) if x > 0"};
const Patterns board_moves{"(x - k, y) for k in 1..x",
                           "(x, j) for j in y + 1..N",
                           "(x - k, y + k) for k in 1..K",
                           "(x - 1, y)",
                           "(x, y + $c) if $b",
                           "(x - a, y + b) for [a, b] in [[1, 0], [0, 2], [2, -1]]",
                           "(x - 1, $n)",
                           "(x / 2, j) if x > 0 for j in 0..N",
                           "(x, y + k) for k in K..30",
                           "(x - 1, y) if A[y] > 2"};
const Patterns list_moves{
    "(remove(L, i), x) for i in 0..len(L) - 1",
    "(L[1..], L[0]) if len(L) > 0",
    "(replace(L, i, L[i] - k), x) for i in 0..len(L) - 1 for k in [2, 3] if L[i] > 3",
    "(without(L, a), a) for a in L if a != x",
    "(L[..len(L) - 3], x) if len(L) > 1 and $b",
    "([a for a in L if a != b], x) for b in L",
    "(replace(L, i, L[i] - 1), a) for i in 0..len(L) - 1 for a in L if L[i] > 1",
    "(L[..i - 1] + L[i + 2..], x) for i in 0..len(L) - 2 if L[i..i + 1] < [3, K]",
    "(L, x - 1)",
    "(L[2..] + [(L[0] + L[1]) / 2], x) if len(L) > 1"};

// Each kind can be held as numbers, alone or with others of its kind.
const Patterns trims{"(L[1..], x) if len(L) > 0",
                     "(L[k..], sum(L[..k - 1]) % 5) for k in 1..min(K, len(L))",
                     "(L[..len(L) - 2], x) if len(L) > 1 and L[0] < L[len(L) - 1] + K",
                     "(L[0] > K ? L[1..] : L[..len(L) - 2], L[0]) if len(L) > 0",
                     "(L[i..j], x) for i in 1..len(L) - 1 for j in i - 1..len(L) - 1 if L[j] != x"};
const Patterns drops{
    "(without(L, a), x + a) for a in L",
    "(remove(L, i), x + L[i]) for i in 0..len(L) - 1 if i != K and L[i] + 1 not in L",
    "(remove(remove(L, j), i), x + 2) for i in 0..len(L) - 2 for j in i + 1..len(L) - 1 if L[i] < "
    "L[j]",
    "(remove(remove(L, i), j - 1), x) for j in 0..len(L) - 1 for i in 0..j - 1 if L[i] + L[j] > "
    "sum(L) / 3",
    "(without(L, a), a) for a in L if any(b > a for b in L) or len(L) % 2 == 1",
    "(remove(L, i), x + 1) for i in 0..len(L) - 1 if [b for b in L if b > 0][0] >= L[i]"};
const Patterns gains{"(L + [k], x + k) for k in 2..min(K + 2, 6) if k not in L",
                     "([k] + L, x) for k in 1..4 if k not in L and sum(L) + k != 5",
                     "(L + [k], k) for k in 1..5 if k not in L and k + x not in L and len(L) < K"};

class ProblemMaker {
 public:
  explicit ProblemMaker(unsigned seed) : random_(seed) {}

  RandomProblem run() {
    const std::size_t kind = random_.below(13);
    is_method_ = random_.below(5) == 0;
    has_cases_ = !is_method_ && random_.below(2) == 0;
    rules_ = "param N in 1..40, K in 1..25, A[N] in 1..30, E[N][2] in 0..20, S[1..5] in \"ab\"\n";
    if (kind < 5) {
      heap(kind);
    } else if (kind < 7) {
      game(one_of({"x in 0..20, y in 0..N", "x in 0.., y in 0..N", "x in 0..20, y in x / 9..N"}),
           board_moves, "(N + K, N / 2)", "s, N");
    } else if (kind < 9) {
      game(one_of({"L[] in 1..9, x", "sorted L[] in 1.., x in 0..30", "sorted L[] in 1..3, x"}),
           list_moves,
           one_of({"(A[..min(N - 1, 3)], 1)", "([1 + a % 3 for a in A[..min(N - 1, 4)]], 1)"}),
           "[1 + A[0] % 3], s");
    } else if (kind > 9) {
      game(one_of({"L[] in 1..30, x", "sorted L[] in 1..30, x in 0..25", "L[0..5] in 1..30, x"}),
           kind == 10   ? trims
           : kind == 11 ? drops
                        : gains,
           kind == 12 ? "([], 1)" : "(A[..min(N - 1, 4)], 1)", "");
    } else {
      rook();
    }
    RandomProblem problem{rules_, {}};
    for (int i = 0; i < 3; ++i) problem.inputs.push_back(input());
    return problem;
  }

 private:
  std::string_view one_of(const Patterns& patterns) {
    return patterns[random_.below(patterns.size())];
  }
  bool one_in(std::size_t count) { return random_.below(count) == 0; }

  /// `$v` is a name in scope, and `$i` the name that the pattern's own `$j` brings in.
  std::string filled(std::string_view pattern, int depth = 2) {
    const std::string own = fmt::format("t{}", ++names_);
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
      const char kind = pattern[i] == '$' ? pattern[++i] : '\0';
      if (kind == '\0') text += pattern[i];
      if (kind == 'v') text += variable_;
      if (kind == 'i' || kind == 'j') text += own;
      if (!expression_patterns.contains(kind)) continue;
      const Patterns& all = expression_patterns.at(kind);
      text +=
          filled(all[random_.below(depth > 0 ? all.size() : std::min<std::size_t>(all.size(), 9))],
                 depth - 1);
    }
    return text;
  }

  void heap(std::size_t kind) {
    const std::string_view position = one_of({"x in 0..20", "x in 0..N + 20", "x in 0..20"});
    if (kind < 2) return game(position, heap_moves, "(N + K)", "s");
    if (kind < 4) {
      Patterns moves = looping_moves;
      moves.insert(moves.end(), heap_moves.begin(), heap_moves.begin() + 5);
      return game(position, moves, "(N)", "s", false);
    }
    rules_ += fmt::format("position {}\nmove {}\n", position, filled(one_of(heap_moves)));
    if (!one_in(3)) rules_ += fmt::format("split {}\n", one_of(splits));
    const bool is_misere = one_in(4);
    if (is_misere) rules_ += "misere\n";
    statements(one_of({"(a) for a in A[..min(N - 1, 2)] if a > 1", "(N) times K + (K)", "(N)"}),
               is_misere ? one_of({"wins", "turns"})
                         : one_of({"wins", "grundy", "grundy*100 + turns", "grundy(K)"}));
  }

  void game(std::string_view position, const Patterns& moves, std::string_view start,
            std::string_view asked, bool ends = true) {
    const bool has_scores = ends && one_in(3);
    rules_ += fmt::format("position {}\n", position);
    for (std::size_t count = 1 + random_.below(2); count > 0; --count) {
      const std::string_view move = one_of(moves);
      rules_ += "move " + filled(move) + (one_in(8) ? " if player == 1" : "");
      const bool has_k = move.find("for k ") != std::string_view::npos;
      if (has_scores)
        rules_ += filled(has_k && one_in(2) ? " gain x - 2*k" : one_of({" gain $n", " gain $c"}));
      rules_ += "\n";
    }
    if (has_scores && one_in(2)) rules_ += filled("\"Second\" scores $n if $b and x < 4\n");
    if (!has_scores && one_in(2)) {
      rules_ += fmt::format(
          "{} {}\n",
          one_of({"win by reaching", "lose by reaching", "draw by reaching", "\"First\" wins if"}),
          filled(one_of({"x == K", "x < 3", "$b and x % 3 == 0"})));
    }
    if (!has_scores && one_in(4)) rules_ += "misere\n";
    const std::string many =
        asked.empty()
            ? "wins"
            : fmt::format("sum((wins({0}) + 2*draws({0}, player = 2))*3**s for s in 0..19)", asked);
    statements(start, has_scores ? one_of({"score", "score*3 + loses"})
                                 : one_of({"wins + 2*draws", "draws ? -1 : turns", "len(winner)",
                                           many, many}));
  }

  void rook() {
    rules_ += fmt::format("position x in 0..N, y in 1..K + 3\nmove {}\nmove {}\n",
                          one_of({"(j, y) for j in x + 1..N", "(x - k, y) for k in 1..x"}),
                          one_of({"(x, y + k) for k in 1..99", "(x, j) for j in 1..y - 1"}));
    if (one_in(2)) rules_ += "lose by reaching [x, y] in [[a, 1 + a % 3] for a in A]\n";
    rules_ += one_in(3) ? "win by reaching [x, y] in E\nmisere\n" : "win by reaching [x, y] in E\n";
    statements("(0, 1)",
               "sum(wins(s, t)*2**((5*s + t) % 60) for s in 0..N for t in 1..K + 3) % 1e15");
  }

  void statements(std::string_view start, std::string_view result) {
    rules_ += is_method_   ? "method long Solution.play(N, K, A, E, S)\n"
              : has_cases_ ? "input N, A, E, S\ncases T in 1..9: K\n"
                           : "input N, A, E, S, K\n";
    rules_ += fmt::format("start {}\noutput {}\n", start, result);
    variable_ = "N";
    if (!is_method_) rules_ += filled("output $n, $l, text($n) + S, $b for _twice in 1..2\n", 3);
  }

  std::string input() {
    const std::size_t count = 1 + random_.below(one_in(2) ? 4 : 12);
    const char* const comma = is_method_ ? ", " : " ";
    std::string items;
    std::string edges;
    for (std::size_t i = 0; i < count; ++i) {
      items += fmt::format("{}{}", i > 0 ? comma : "", 1 + random_.below(7));
      const std::size_t from = random_.below(8);
      const std::string ends = fmt::format("{}{}{}", from, comma, random_.below(8));
      edges += (i > 0 ? comma : "") + (is_method_ ? "[" + ends + "]" : ends);
    }
    const std::string_view word = one_of({"a", "ba", "abba", "bbaab"});
    const auto small = [&] { return std::to_string(1 + random_.below(6)) + "\n"; };
    if (is_method_)
      return fmt::format("{} {}A = [{}], [{}] \"{}\"", count, small(), items, edges, word);
    std::string text =
        fmt::format("{}\r\n{}\n{}\n{}\n{}", count, items, edges, word, has_cases_ ? "3\n" : "");
    for (int i = 0; i < (has_cases_ ? 3 : 1); ++i) text += small();
    return text;
  }

  stress::Random random_;
  std::string rules_;
  std::string variable_ = "x";
  int names_ = 0;
  bool is_method_ = false;
  bool has_cases_ = false;
};

}  // namespace

RandomProblem random_problem(unsigned seed) { return ProblemMaker(seed).run(); }

}  // namespace whowins::test
