#include <gtest/gtest.h>
#include <stb_image.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "plot/drawing.hpp"
#include "support/program.hpp"
#include "support/terminal.hpp"

namespace whowins::test {
namespace {

using plot::Kind;

plot::Chart chart_of(const std::string& game, const std::vector<std::string>& words,
                     plot::Room room, Engine engine = Engine::automatic,
                     Value value = Value::outcome) {
  Solver solver(Game::load(game), {engine, 2});
  return plot::make_chart(solver, Ranges::parse(solver.game(), words), value, room);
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
  const plot::Chart rare =
      chart_of("nim-3", {"0..15", "0..15", "0"}, {4, 4}, Engine::reference, Value::grundy);
  EXPECT_TRUE(rare.lowest == 0 && rare.highest == 12);
  // Here both dots hold a zero, and their means are 1.5.
  const plot::Chart common =
      chart_of("nim-3", {"0..3", "0..3", "0"}, {1, 2}, Engine::reference, Value::grundy);
  EXPECT_TRUE(common.lowest == 2 && common.highest == 2);
  EXPECT_TRUE(common.notes.at(0).ends_with("their mean, rounded up."));
  const plot::Chart turns =
      chart_of("cow-checkers", {"0..3", "0..5"}, {1, 2}, Engine::reference, Value::turns);
  EXPECT_TRUE(turns.lowest == 3 && turns.highest == 4);
}

TEST(Plot, ShadesByShareWhereNoOutcomeIsRare) {
  // Losses are 2 in 7, and then 1 in 50: few, but in every dot.
  for (const auto& [moves, share] : {std::pair("S=1,3,4", 2.0 / 7), {"S=1..49", 0.02}}) {
    for (const Engine engine : {Engine::search, Engine::formula}) {
      const plot::Chart chart = chart_of("subtraction", {moves, "n=0..199999"}, {10, 10}, engine);
      for (const plot::Dot& dot : chart.dots) {
        EXPECT_EQ(dot.kind, Kind::mixed);
        EXPECT_NEAR(dot.level, share, 0.002);
      }
    }
  }
  const std::string text = run_whowins({"plot", "subtraction", "S=1,3,4", "n=0..99999"}).out;
  EXPECT_NE(text.find("2222"), std::string::npos) << text;
  EXPECT_NE(text.find("0 to 9: whole tenths that lose\n"), std::string::npos) << text;
  EXPECT_TRUE(text.ends_with("each outcome's share.\nIn all: 29% lose, 71% win.\n")) << text;
}

/// The least distance in CIELAB, as seen with full colour vision and with each kind of cone missing
/// (the matrices of Machado, Oliveira and Fernandes, 2009).
double distance_for_any_eyes(const plot::Colour& a, const plot::Colour& b) {
  using Matrix = std::array<double, 9>;
  using Vector = std::array<double, 3>;
  const auto times = [](const Matrix& m, const Vector& v) {
    Vector product{};
    for (std::size_t i = 0; i < m.size(); ++i) product[i / 3] += m[i] * v[i % 3];
    for (double& part : product) part = std::clamp(part, 0.0, 1.0);
    return product;
  };
  const auto seen = [&](const plot::Colour& colour, const Matrix& eye) {
    Vector light{};
    for (std::size_t i = 0; i < 3; ++i) light[i] = std::pow(colour[i] / 255.0, 2.2);
    Vector xyz = times({.434, .376, .190, .213, .715, .072, .018, .109, .873}, times(eye, light));
    for (double& part : xyz) part = part > 0.008856 ? std::cbrt(part) : 7.787 * part + 16 / 116.0;
    return Vector{116 * xyz[1], 500 * (xyz[0] - xyz[1]), 200 * (xyz[1] - xyz[2])};
  };
  double least = 1000;
  for (const Matrix& eye : {Matrix{1, 0, 0, 0, 1, 0, 0, 0, 1},
                            Matrix{.152, 1.053, -.205, .115, .786, .099, -.004, -.048, 1.052},
                            Matrix{.367, .861, -.228, .280, .673, .047, -.012, .043, .969},
                            Matrix{1.256, -.077, -.179, -.078, .931, .148, .005, .691, .304}}) {
    const Vector x = seen(a, eye);
    const Vector y = seen(b, eye);
    least = std::min(least, std::hypot(x[0] - y[0], x[1] - y[1], x[2] - y[2]));
  }
  return least;
}

TEST(Plot, ZeroStandsOutAndAFewValuesStayApartForAnyEyes) {
  for (const int highest : {3, 11, 12, 199}) {
    const plot::Chart chart = chart_of("nim-3", {"0.." + std::to_string(highest), "0..1", "0"},
                                       {200, 2}, Engine::search, Value::grundy);
    std::vector<plot::Colour> colours{plot::colour_of({Kind::none})};
    for (int value = 1; value <= highest; ++value) {
      const plot::Colour colour = plot::colour_of(chart.dots[value]);
      EXPECT_GT(distance_for_any_eyes(colour, plot::colour_of(chart.dots[0])), 38) << value;
      if (highest >= 12) continue;
      for (const plot::Colour& other : colours) {
        EXPECT_GT(distance_for_any_eyes(colour, other), 13) << value;
      }
      colours.push_back(colour);
    }
  }
  const std::string text =
      run_whowins({"plot", "nim-3", "0..49", "0..1", "0", "--value", "grundy"}).out;
  EXPECT_NE(text.find("0 |#00001"), std::string::npos) << text;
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
