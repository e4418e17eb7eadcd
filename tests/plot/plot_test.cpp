#include <gtest/gtest.h>
#include <stb_image.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "plot/drawing.hpp"
#include "rules/catalogue.hpp"
#include "support/program.hpp"
#include "support/terminal.hpp"

namespace whowins::test {
namespace {

using plot::Kind;

plot::Chart chart_of(const std::string& game, const std::vector<std::string>& words,
                     plot::Room room, Engine engine = Engine::automatic,
                     solve::Value value = solve::Value::outcome) {
  Budget budget;
  const rules::Rules rules = rules::load_rules(game);
  solve::Solver solver(rules, engine, 2);
  return plot::make_chart(solver, solve::parse_ranges(rules, words, budget), value, room, budget);
}

TEST(Plot, MarksEachDotOfALargeBoardThatHoldsALoss) {
  constexpr double phi = 1.618033988749895;
  // Cell by cell, from a list of the losses, and by counting them in each dot.
  for (const auto& [side, engine] :
       {std::pair(60, Engine::reference), {100'000, Engine::search}, {100'000, Engine::formula}}) {
    const std::string last = std::to_string(side);
    const plot::Chart chart =
        chart_of("cow-checkers", {"x=7.." + last, "y=3.." + last}, {23, 17}, engine);
    std::set<std::pair<int, int>> expected;
    for (int d = 0; d * phi * phi < side + 1; ++d) {
      const int low = static_cast<int>(d * phi);
      for (const auto& [x, y] : {std::pair(low, low + d), {low + d, low}}) {
        if (x >= 7 && y >= 3) expected.emplace(chart.across.dot_of(x), chart.row_of(y));
      }
    }
    for (int row = 0; row < chart.up.dots(); ++row) {
      for (int column = 0; column < chart.across.dots(); ++column) {
        EXPECT_EQ(chart.at(column, row).kind,
                  expected.contains({column, row}) ? Kind::lose : Kind::win);
      }
    }
  }
}

TEST(Plot, ADotOfManyValuesShowsTheOneThatStandsOut) {
  const plot::Chart grundy =
      chart_of("nim-3", {"3..5", "0..5", "0"}, {1, 2}, Engine::reference, solve::Value::grundy);
  EXPECT_TRUE(grundy.lowest == 0 && grundy.highest == 1);
  const plot::Chart turns =
      chart_of("cow-checkers", {"0..3", "0..5"}, {1, 2}, Engine::reference, solve::Value::turns);
  EXPECT_TRUE(turns.lowest == 3 && turns.highest == 4);
}

TEST(Plot, DrawsParametersAndWhatLiesOutOfRange) {
  EXPECT_EQ(run_whowins({"plot", "stones", "N=2..4", "K=2", "L=1"}).out,
            "stones K=2 L=1: outcome for the player to move\n"
            "M\n"
            "4 | / / =\n"
            "3 | / # =\n"
            "2 | . . .\n"
            "1 | # # #\n"
            "  +-+---- N\n"
            "    2\n"
            "# lose   . win   = draw   / out of range\n");
}

TEST(Plot, ShowsWhatIsUnknownAndSaysSo) {
  const Scratch scratch;
  const std::string game = scratch.write("away.game", "position n\nmove (n + isqrt(n)) if n > 1\n");
  const Finished run = run_whowins({"plot", game, "n=0..3", "--engine", "search", "--time", "0.3"});
  EXPECT_EQ(run.exit, 3);
  EXPECT_NE(run.out.find("| # # ? ?\n"), std::string::npos) << run.out << run.err;
}

TEST(Plot, FitsATerminalAndIsInColourThere) {
  std::string shown = Terminal({"plot", "cow-checkers", "0..70", "0..30"}).type("");
  EXPECT_NE(shown.find("\033[48;5;"), std::string::npos);
  for (std::size_t at = 0; (at = shown.find('\033', at)) != std::string::npos;) {
    shown.erase(at, shown.find('m', at) + 1 - at);
  }
  EXPECT_LT(lines_of(shown).size(), 20);
  for (const std::string& line : lines_of(shown)) {
    if (!line.starts_with("A dot covers")) {
      EXPECT_LE(line.size(), 60) << line;
    }
  }
}

TEST(Plot, APictureHoldsTheBoardAndItsLabels) {
  const Scratch scratch;
  const std::string path = scratch.path("board.png");
  ASSERT_EQ(run_whowins({"plot", "cow-checkers", "0..2", "0..2", "-o", path}).exit, 0);
  int width = 0, height = 0, channels = 0;
  unsigned char* bytes = stbi_load(path.c_str(), &width, &height, &channels, 3);
  ASSERT_NE(bytes, nullptr);
  const auto* first = reinterpret_cast<const plot::Colour*>(bytes);
  const std::vector pixels(first, first + static_cast<std::ptrdiff_t>(width) * height);
  stbi_image_free(bytes);

  const auto is_board = [](const plot::Colour& colour) {
    return colour == plot::colour_of({Kind::win}) || colour == plot::colour_of({Kind::lose});
  };
  const auto corner = std::ranges::find_if(pixels, is_board);
  constexpr std::ptrdiff_t dot = 40;
  std::string board;
  for (int i = 0; i < 9; ++i) {
    const plot::Colour& middle = corner[(i / 3 * dot + dot / 2) * width + i % 3 * dot + dot / 2];
    board += middle == plot::colour_of({Kind::lose}) ? '#' : is_board(middle) ? '.' : '?';
  }
  EXPECT_EQ(board, ".#...##..");
  const auto is_dark = [](const plot::Colour& colour) { return colour[0] < 128; };
  EXPECT_GT(std::count_if(pixels.begin(), pixels.begin() + dot * width, is_dark), 300) << "title";
}

TEST(Plot, TakesAGameWithAnyBytesInItsName) {
  const Scratch scratch;
  for (const char* name : {"caf\xC3\xA9.game", "caf\xE9.game"}) {
    const std::string game = scratch.write(name, "position n\nmove (n - 1)\n");
    EXPECT_EQ(run_whowins({"plot", game, "0..9", "-o", scratch.path("a.png")}).exit, 0);
  }
}

TEST(Plot, OutcomesDifferInLightnessAndNotOnlyInHue) {
  const auto luminance = [](Kind kind) {
    const plot::Colour colour = plot::colour_of({kind});
    const auto linear = [&](int i) { return std::pow(colour[i] / 255.0, 2.2); };
    return 0.05 + 0.2126 * linear(0) + 0.7152 * linear(1) + 0.0722 * linear(2);
  };
  EXPECT_GT(luminance(Kind::draw) / luminance(Kind::lose), 4.5);
  EXPECT_GT(luminance(Kind::win) / luminance(Kind::draw), 1.8);
}

TEST(Plot, RefusesClearlyAndKeepsTheOldFile) {
  const Scratch scratch;
  const std::string path = scratch.write("old.png", "old");
  const std::vector<std::pair<std::vector<std::string>, std::string>> slips{
      {{"plot", "nim-3", "0..1", "0..1", "0..1", "-o", path}, "one or two ranges, not 3"},
      {{"plot", "nim", "4", "-o", path}, "needs one or two ranges"},
      {{"plot", "nim", "0..4", "--size", "9", "-o", path}, "--size takes"},
      {{"plot", "misere-wythoff", "0..4", "0..4", "--value", "grundy", "-o", path}, "Grundy"},
      {{"plot", "nim", "0..4", "-o", scratch.path("a.jpg")}, "ends in .png"}};
  for (const auto& [words, message] : slips) {
    const Finished run = run_whowins(words);
    EXPECT_EQ(run.exit, 2);
    EXPECT_NE(run.err.find(message), std::string::npos) << run.err;
  }
  EXPECT_EQ(file_text(path), "old");
}

}  // namespace
}  // namespace whowins::test
