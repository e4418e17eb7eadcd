// Real problems with published answers, from ../shared/corpus.
#include <gtest/gtest.h>

#include <map>

#include "solve/asking.hpp"

namespace whowins::test {
namespace {

using Fields = std::vector<std::string>;

std::vector<Fields> rows_of(const std::string& file) {
  std::vector<Fields> rows;
  for (const std::string& line : lines_of(file_text(shared_path("corpus/" + file)))) {
    rows.push_back(split_at('\t', line));
  }
  return rows;
}

std::string corpus_game(const std::string& name) {
  return file_text(shared_path("corpus/games/" + name + ".game"));
}

/// The value of `key` in a line of JSON, without its quotes.
std::string json_value(const std::string& line, const std::string& key) {
  const std::size_t found = line.find('"' + key + "\": ");
  if (found == std::string::npos) return "absent";
  const std::size_t start = line.find_first_not_of('"', found + key.size() + 4);
  return line.substr(start, line.find_first_of("\",}", start) - start);
}

/// Solves rows of one game and one kind of value, and counts those left unknown.
int unknown_among(const std::vector<Fields>& rows, const std::string& options) {
  const std::string& value = rows[0][2];
  std::string queries;
  for (const Fields& row : rows) queries += row[1] + "\n";
  const Finished run = ask_about(corpus_game(rows[0][0]),
                                 "solve GAME --batch - --format json " +
                                     (value == "outcome" ? "" : "--" + value + " ") + options,
                                 queries);
  const std::vector<std::string> answers = lines_of(run.out);
  EXPECT_EQ(answers.size(), rows.size()) << rows[0][0] << ": " << run.err;
  int unknown = 0;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const std::string found = json_value(answers[i], value);
    unknown += found == "unknown" ? 1 : 0;
    EXPECT_TRUE(found == "unknown" || found == rows[i][3])
        << rows[i][0] << " " << rows[i][1] << " gave " << found;
  }
  return unknown;
}

TEST(Corpus, GivesEverySmallCaseItsPublishedAnswer) {
  SKIP_WITHOUT_SHARED("corpus");
  std::map<std::string, std::vector<Fields>> batches;
  for (const Fields& row : rows_of("cases.tsv")) {
    if (row.at(4) == "small") batches[row[0] + " " + row[2]].push_back(row);
  }
  ASSERT_FALSE(batches.empty());
  for (const auto& [name, rows] : batches) EXPECT_EQ(unknown_among(rows, ""), 0) << name;
}

TEST(Corpus, GivesEverySmallCountItsPublishedAnswer) {
  SKIP_WITHOUT_SHARED("corpus");
  int counted = 0;
  for (const Fields& row : rows_of("counts.tsv")) {
    if (row.at(3) != "small") continue;
    EXPECT_EQ(output_of(ask_about(corpus_game(row[0]), "table GAME " + row[1])), row[2] + "\n")
        << row[1];
    ++counted;
  }
  EXPECT_GT(counted, 0);
}

TEST(Corpus, AnswersEpsteinsGameRightlyOrNotAtAll) {
  SKIP_WITHOUT_SHARED("corpus");
  std::vector<Fields> rows = rows_of("cases.tsv");
  std::erase_if(rows, [](const Fields& row) { return row[0] != "epstein"; });
  ASSERT_FALSE(rows.empty());
  EXPECT_LT(unknown_among(rows, "--engine search --memory 8M"), std::ssize(rows) / 2);
}

}  // namespace
}  // namespace whowins::test
