#include "stress/inputs.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "problem/judge.hpp"
#include "rules/parser.hpp"
#include "stress/shrinking.hpp"
#include "stress/smallest.hpp"
#include "support/files.hpp"

namespace whowins::stress {
namespace {

/// A problem with these parameters, format and promises, whose game does not matter.
rules::Rules problem_with(const std::string& parameters, const std::string& format) {
  return rules::parse_rules(
      "param " + parameters + "\nposition n\nmove (n - 1)\n" + format + "\nstart (1)\n", "p.game");
}

problem::Input accepted(const rules::Rules& rules, const std::string& text) {
  Budget budget;
  problem::Input input = problem::read_input(rules, text, "input", budget);
  problem::require_promises(rules, input, "input", budget);
  return input;
}

std::set<std::string> drawn_inputs(const rules::Rules& rules, int tries, std::int64_t size = 6) {
  Budget budget;
  Random random(1);
  InputMaker maker(rules);
  std::set<std::string> texts;
  for (int i = 0; i < tries; ++i) {
    std::vector<Reach> reaches;
    for (const Demands& field : maker.fields()) {
      const bool is_small = field.is_size || i % 2 == 0;
      reaches.push_back({is_small ? size : InputMaker::unlimited().numbers, size});
    }
    if (const auto input = maker.draw(reaches, 1 + i % 3, Style::varied, random, budget)) {
      accepted(rules, *texts.insert(input->text).first);
    }
  }
  return texts;
}

problem::Input largest_of(const rules::Rules& rules, std::uint64_t seed = 1) {
  Budget budget;
  Random random(seed);
  return accepted(rules, InputMaker(rules).largest(random, budget).text);
}

std::vector<std::string> smallest_of(const rules::Rules& rules, std::size_t count) {
  InputMaker maker(rules);
  std::vector<std::string> texts;
  for (const ValidInput& input : smallest_inputs(maker, count, Budget().with_steps(10'000'000))) {
    texts.push_back(input.text);
  }
  return texts;
}

TEST(Inputs, AreValidForEveryRealProblem) {
  SKIP_WITHOUT_SHARED("problems");
  for (const std::string& path : test::files_in(test::shared_path("problems"), ".game")) {
    SCOPED_TRACE(path);
    const rules::Rules rules = rules::parse_rules(test::file_text(path), path);
    EXPECT_GE(drawn_inputs(rules, 40).size(), 12);
    for (const std::string& text : smallest_of(rules, 10)) accepted(rules, text);
  }
}

TEST(Inputs, MeetWhatChanceWouldNotAtFullSize) {
  const std::string list = "N in 2..1000, A[N] in 1..1e9";
  const std::string edges = "N in 2..1000, A[N - 1][2] in 1..N";
  const std::vector<std::pair<std::string, std::string>> promises{
      {list, "increasing(A)"},
      {list, "all(A[i - 1] > A[i] for i in 1..N - 1)"},
      {list, "A == sorted(A) and A[0] == 1"},
      {list, "A == reversed(A)"},
      {list, "sum(A) <= 5000"},
      {list, "sum(A) == 123456"},
      {list, "sum(A) % 2 == 1 and N % 2 == 0"},
      {list, "xor(A) == 0"},
      {list, "all(a % 2 == 1 for a in A)"},
      {list, "all(isprime(a) for a in A)"},
      {list, "all(A[i] <= i + 1 for i in 0..N - 1)"},
      {list, "all(abs(A[i] - A[i + 1]) <= 1 for i in 0..N - 2)"},
      {list, "77 in A"},
      {list, "max(A) <= N"},
      {"N in 1..1000, A[N] in 1..N", "permutation(A)"},
      {"N in 1..1000, A[N] in 0..N - 1", "distinct(A)"},
      {"N in 1..1000, A[N] in 1..N", "increasing(A)"},
      {"N in 1..1000, A[N] in \"ab\"", "all(A[i] != A[i + 1] for i in 0..N - 2)"},
      {"N in 1..1000, A[N] in \".#S\"", "sum(c == 'S' for c in A) == 1"},
      {"N in 1..1000, A[N] in \"01\"", "2 * sum(c == '1' for c in A) == N"},
      {"N in 1..1000, A[N][1..1000] in 1..9", "sum(len(row) for row in A) <= 3000"},
      {edges, "tree(N, A)"},
      {edges, "tree(N, A) and all(u < v for [u, v] in A)"},
      {"N in 2..1000, A[N - 1][2] in 0..N - 1", "tree(N, [[u + 1, v + 1] for [u, v] in A])"},
      {edges, "all(u != v for [u, v] in A) and distinct([sorted(e) for e in A])"},
      {edges, "all(v - u == 1 for [u, v] in A)"},
  };
  for (const auto& [parameters, promise] : promises) {
    SCOPED_TRACE(promise);
    const rules::Rules rules = problem_with(parameters, "input N, A\nrequire " + promise);
    EXPECT_GE(drawn_inputs(rules, 30).size(), 6);
    EXPECT_EQ(largest_of(rules).header.values[0].number(), 1000);
  }
}

TEST(Inputs, KeepSeveralNamesInStep) {
  const std::vector<std::array<std::string, 3>> problems{
      {"N in 1..99, A[N] in 1..1e9, B[N] in 1..1e9", "N, A, B",
       "all(A[i] < B[i] for i in 0..N - 1)"},
      {"N in 1..99, A[N] in 1..1e9, B[N] in 1..1e9", "N, A, B", "sum(A) == sum(B)"},
      {"N in 1..99, A[N] in 1..200, B[N] in 1..200", "N, A, B", "distinct(A + B)"},
      {"A in 1..1e9, B in 1..1e9, C in 1..1e9", "C, B, A", "A + B == C"},
      {"A in 1..1e9, B in 1..1e9", "A, B", "A % B == 0 and B > 1"},
      {"A in 1..1e9, B in 1..1e9", "A, B", "gcd(A, B) == 1 and A < B"},
      {"N in 1..1e5, M in 1..1e5, G[N][M] in \".#\"", "N, M, G", "N * M <= 1e5 and G[0][0] == '.'"},
      {"K in 1..9, N in 1..9, A[N] in 1..K", "A, K, N", "K in A"},
      {"W[3..5] in 'a'..'z'", "_, W", R"(W in ["left", "right"] or W == "top")"},
  };
  for (const auto& [parameters, names, promise] : problems) {
    SCOPED_TRACE(promise);
    const rules::Rules rules =
        problem_with(parameters, fmt::format("input {}\nrequire {}", names, promise));
    EXPECT_GE(drawn_inputs(rules, 30).size(), 3);
    largest_of(rules);
  }
}

TEST(Inputs, TheLargestHasAsManyCasesAsItsTotalsAllow) {
  const std::string format = "cases T in 1..50: N, A";
  const std::string list = "N in 1..100, A[N] in 1..9";
  EXPECT_EQ(largest_of(problem_with(list, format)).cases.size(), 50);
  const problem::Input input = largest_of(problem_with(list, format + "\nrequire total(N) <= 250"));
  ASSERT_EQ(input.cases.size(), 3);
  EXPECT_EQ(input.cases[1].values[0].number(), 100);
  EXPECT_EQ(input.cases[2].values[0].number(), 50);
}

TEST(Inputs, TheSeedVariesTheLargest) {
  const rules::Rules rules = problem_with("A[1..9] in 1..1e9", "method bool S.f(A)");
  EXPECT_EQ(largest_of(rules, 1).header.values, largest_of(rules, 1).header.values);
  EXPECT_NE(largest_of(rules, 1).header.values, largest_of(rules, 2).header.values);
}

TEST(Inputs, TreesComeInEveryShape) {
  const rules::Rules rules =
      problem_with("N in 20..20, E[N - 1][2] in 1..N", "input N, E\nrequire tree(N, E)");
  std::set<int> highest_degrees;
  for (const std::string& text : drawn_inputs(rules, 60)) {
    std::map<Datum, int> degrees;
    int highest = 0;
    for (const problem::Input input = accepted(rules, text);
         const Datum& edge : input.header.values[1].items()) {
      highest = std::max({highest, ++degrees[edge[0]], ++degrees[edge[1]]});
    }
    highest_degrees.insert(highest);
  }
  EXPECT_TRUE(highest_degrees.contains(2) && highest_degrees.contains(19));
  EXPECT_GE(highest_degrees.size(), 5);
}

TEST(Inputs, TheSmallestAreAllThere) {
  using Texts = std::vector<std::string>;
  EXPECT_EQ(smallest_of(problem_with("K in -1..2", "cases T in 2..9: K"), 9),
            (Texts{"2\n0\n0\n", "2\n1\n1\n", "2\n-1\n-1\n", "2\n2\n2\n"}));
  EXPECT_EQ(
      smallest_of(problem_with("N in 1..3, A[N] in 1..N", "input N, A\nrequire permutation(A)"), 99)
          .size(),
      1 + 2 + 6);
  EXPECT_EQ(smallest_of(problem_with("S[0..1] in '!'..'\"'", "method bool S.f(S)"), 9),
            (Texts{"\"\"\n", "\"!\"\n", "\"\\\"\"\n"}));
}

TEST(Inputs, NameTheRequireThatCannotBeMet) {
  const rules::Rules rules = problem_with("N in 1..5, A[N] in 1..9",
                                          "input N, A\nrequire distinct(A)\nrequire sum(A) > 99");
  try {
    largest_of(rules);
    FAIL();
  } catch (const Error& error) {
    EXPECT_EQ(error.line(), 6) << error.what();
  }
}

/// From large random inputs of which `fails` holds, the results of shrinking.
std::set<std::string> shrunk(const rules::Rules& rules,
                             FunctionRef<bool(const std::vector<Datum>&)> fails) {
  Budget budget;
  InputMaker maker(rules);
  const auto any_fails = [&](const ValidInput& input) {
    return std::ranges::any_of(input.values.cases,
                               [&](const auto& one) { return fails(one.values); });
  };
  std::set<std::string> results;
  for (const std::uint64_t seed : {1, 2, 3}) {
    Random random(seed);
    const ValidInput first = maker.largest(random, budget);
    EXPECT_TRUE(any_fails(first));
    std::string last = first.text;
    const auto keeps = [&](const ValidInput& input) {
      accepted(rules, input.text);
      if (any_fails(input)) last = input.text;
      return any_fails(input);
    };
    shrink(first, maker, keeps, budget);
    results.insert(last);
  }
  return results;
}

using Results = std::set<std::string>;

TEST(Shrinking, DropsCasesAndItemsAndLowersValues) {
  const rules::Rules rules =
      problem_with("N in 1..200, A[N] in 1..1e9, B[N] in -9..9", "cases T in 1..5: N, A, B");
  const auto overflows = [](const std::vector<Datum>& values) {
    Integer sum;
    for (const Datum& item : values[1].items()) sum += item.number();
    return values[1].size() > 1 && sum > 12345;
  };
  for (const std::string& text : shrunk(rules, overflows)) {
    const std::vector<Datum> values = accepted(rules, text).cases.at(0).values;
    EXPECT_TRUE(text.starts_with("1\n2\n") && text.ends_with("\n0 0\n")) << text;
    EXPECT_EQ(values[1][0].number() + values[1][1].number(), 12346);
  }
}

TEST(Shrinking, KeepsATreeATree) {
  const rules::Rules rules =
      problem_with("N in 2..200, E[N - 1][2] in 1..N", "cases T in 1..2: N, E\nrequire tree(N, E)");
  const auto forks = [](const std::vector<Datum>& values) {
    std::map<Datum, int> degrees;
    return std::ranges::any_of(values[1].items(), [&](const Datum& edge) {
      return ++degrees[edge[0]] > 2 || ++degrees[edge[1]] > 2;
    });
  };
  EXPECT_EQ(shrunk(rules, forks), Results{"1\n4\n1 2\n1 3\n1 4\n"});
}

TEST(Shrinking, KeepsAPermutationOne) {
  const rules::Rules rules =
      problem_with("N in 1..200, A[N] in 1..N", "cases T in 1..2: N, A\nrequire permutation(A)");
  const auto falls_twice = [](const std::vector<Datum>& values) {
    const Datum& list = values[1];
    for (std::size_t i = 2; i < list.size(); ++i) {
      if (list[i - 2] > list[i - 1] && list[i - 1] > list[i]) return true;
    }
    return false;
  };
  EXPECT_EQ(shrunk(rules, falls_twice), Results{"1\n3\n3 2 1\n"});
}

TEST(Shrinking, CutsListsOfWords) {
  const rules::Rules rules = problem_with("W[1..30][1..30] in 'a'..'c'", "cases T in 1..2: W");
  const auto has_cb = [](const std::vector<Datum>& values) {
    return std::ranges::any_of(values[0].items(), [](const Datum& word) {
      return word.text().find("cb") != std::string::npos;
    });
  };
  EXPECT_EQ(shrunk(rules, has_cb), Results{"1\n1\ncb\n"});
}

}  // namespace
}  // namespace whowins::stress
