#include "present/latex.hpp"

#include <gtest/gtest.h>

#include "proof/proving.hpp"
#include "support/program.hpp"

namespace whowins::test {
namespace {

std::string typeset(const std::string& sentence) {
  Budget budget;
  discover::Study subject(rules_of("position a, n, top_row\nmove (a - 1, n, top_row)\n"), {},
                          budget);
  subject.parse("any(i for i in 0..1)", "test");
  return lines_of(present::to_latex("every position", sentence, subject)).at(2);
}

TEST(Latex, TypesetsFormulasAndLeavesTheProse) {
  for (
      const auto& [sentence, expected] : std::vector<std::pair<std::string, std::string>>{
          {"It is (a + isqrt(5*n**2)) / 2.",
           R"(It is $\lfloor (a + \lfloor \sqrt{5 \cdot n^{2}} \rfloor) / 2 \rfloor$.)"},
          {"when a xor n + 1 == 2*n % 3;", R"(when $a \oplus (n + 1) = (2n) \bmod 3$;)"},
          {"a - (n - 1) != abs(-a)", R"($a - (n - 1) \ne \lvert -a \rvert$)"},
          {"top_row in [1, 2] or a > 0 and n <= 1",
           R"($\mathit{top\_row} \in \{1, 2\} \text{ or } (a > 0 \text{ and } n \le 1)$)"},
          {"n == 0 ? 1 : n % 2 == 1 ? a : 2",
           R"($\begin{cases} 1 & \text{if } n = 0 \\ a & \text{else if } n \bmod 2 = 1 \\ 2 & )"
           R"(\text{otherwise} \end{cases}$)"},
          {"all(n >> i & 1 == 0 for i in 0..a)",
           R"($\lfloor n / 2^{i} \rfloor \mathbin{\&} 1 = 0 \text{ for all } i \in \{0, \dots, a\}$)"},
          {"(a / 2, n), in either order, is a pair",
           R"($(\lfloor a / 2 \rfloor, n)$, in either order, is a pair)"},
          {"the xor of a, n is 0.", "the xor of $a$, $n$ is $0$."},
          {"0 (accepts): 01 -> 2", R"($0$ (accepts): $01 \to  2$)"},
          {"odd\\input{x}%$#^", R"(odd\symbol{92}input\{x\}\%\$\#\symbol{94})"}}) {
    EXPECT_EQ(typeset(sentence), expected);
  }
}

TEST(Latex, IsATheoremOnlyWhenItIsProved) {
  const Finished proved = run_whowins({"prove", "cow-checkers", "--format", "latex"});
  EXPECT_EQ(proved.exit, 0);
  EXPECT_TRUE(proved.out.starts_with("\\begin{theorem}\n"));
  EXPECT_NE(proved.out.find(R"($\varphi  = (1 + \sqrt{5})/2$)"), std::string::npos) << proved.out;
  const Finished refuted = run_whowins({"prove", "nim", "--lose", "n < 2", "--format", "latex"});
  EXPECT_EQ(refuted.exit, 1);
  EXPECT_EQ(refuted.out, "% refuted\n% The claim is false at n=1, where it says lose.\n");
}

}  // namespace
}  // namespace whowins::test
