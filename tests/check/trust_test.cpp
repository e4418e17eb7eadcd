// docs/checker.md must name each call to isl that could decide a proof.

#include <gtest/gtest.h>

#include <regex>

#include "support/files.hpp"

namespace whowins::test {
namespace {

TEST(TrustedCalls, AreAllListedInTheManual) {
  const std::string page = file_text(project_path("docs/checker.md"));
  const std::regex call(R"(\bisl_(set|basic_set|pw_aff|aff|map)_\w+)");
  const std::regex plumbing(
      R"(.*_(copy|free|dim|list|list_size|list_get_at|get_space|n_basic_set)|isl_aff_set_.*)");
  int calls = 0;
  for (const std::string& path : files_in(project_path("src/check"), ".cpp")) {
    const std::string code = file_text(path);
    for (std::sregex_iterator found(code.begin(), code.end(), call), end; found != end; ++found) {
      if (std::regex_match(found->str(), plumbing)) continue;
      ++calls;
      EXPECT_NE(page.find("`" + found->str() + "`"), std::string::npos) << found->str();
    }
  }
  EXPECT_GT(calls, 30);
}

}  // namespace
}  // namespace whowins::test
