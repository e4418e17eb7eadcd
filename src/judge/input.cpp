#include "judge/input.hpp"

#include <array>

#include "core/error.hpp"
#include "judge/cow_checkers.hpp"
#include "judge/number_reader.hpp"
#include "judge/stones.hpp"

namespace whowins::judge {
namespace {

Integer read_at_least(NumberReader& reader, const char* name, int least) {
  Integer value;
  if (!reader.read(value)) {
    throw reader.error_at(reader.line(), fmt::format("the input ends before {}", name));
  }
  if (value < least) {
    throw reader.error_at(
        reader.line(), fmt::format("{} is {}, and must be at least {}", name, shown(value), least));
  }
  return value;
}

Error off_the_board(const NumberReader& reader, const char* name, const Integer& value,
                    const Integer& size) {
  return reader.error_at(reader.line(),
                         fmt::format("the piece is off the board: {} = {} is outside 0..{}", name,
                                     shown(value), shown(size - 1)));
}

}  // namespace

std::vector<Outcome> answer_cow_checkers_file(const std::string& path) {
  NumberReader reader(path);
  const Integer width = read_at_least(reader, "the board's width M", 1);
  const Integer height = read_at_least(reader, "the board's height N", 1);
  const Integer games = read_at_least(reader, "the number of games T", 0);

  // As for the judge, lines do not matter when the count is right. When it is wrong, the first
  // game that is spread over two lines is the likely place.
  std::int64_t first_broken_line = 0;
  const auto wrong_count = [&](const char* how, const std::string& detail) {
    std::string cause = fmt::format("too {} numbers for T = {}: {}", how, shown(games), detail);
    if (first_broken_line != 0)
      cause += fmt::format(" (line {} has an X and no Y)", first_broken_line);
    return reader.error_at(reader.line(), cause);
  };

  std::vector<Outcome> outcomes;
  Integer x;
  Integer y;
  for (std::int64_t game = 1; game <= games.word(); ++game) {
    if (!reader.read(x)) throw wrong_count("few", fmt::format("game {} is missing", game));
    if (x.word() < 0 || x >= width) throw off_the_board(reader, "X", x, width);
    const std::int64_t x_line = reader.line();
    if (!reader.read(y)) throw wrong_count("few", fmt::format("game {} has no Y", game));
    if (y.word() < 0 || y >= height) throw off_the_board(reader, "Y", y, height);
    if (reader.line() != x_line && first_broken_line == 0) first_broken_line = x_line;
    outcomes.push_back(cow_checkers_outcome(x, y));
  }
  if (reader.read(x)) throw wrong_count("many", fmt::format("{} is left over", shown(x)));
  return outcomes;
}

std::vector<Outcome> answer_stones_file(const std::string& path) {
  NumberReader reader(path);
  std::vector<Outcome> outcomes;
  std::array<Integer, 4> numbers;
  std::int64_t first_line = 0;  // Of the case before, until the next one starts.
  std::int64_t last_line = 0;
  while (reader.read(numbers[0])) {
    // No count guards this format, so a short or long line would shift every later case. Cases may
    // share a line, and a case may be spread over lines, but not both at once.
    const bool shares_a_line = reader.line() == last_line;
    if (shares_a_line && first_line != last_line) {
      throw reader.error_at(first_line, "too few numbers: a case is N M K L");
    }
    first_line = reader.line();
    std::size_t count = 1;
    while (count < numbers.size() && reader.read(numbers[count])) ++count;
    last_line = reader.line();
    if (count < numbers.size() || (shares_a_line && first_line != last_line)) {
      throw reader.error_at(first_line, shares_a_line ? "too many numbers: a case is N M K L"
                                                      : "too few numbers: a case is N M K L");
    }
    try {
      outcomes.push_back(stones_outcome(numbers[0], numbers[1], numbers[2], numbers[3]));
    } catch (const Error& error) {
      if (first_line == last_line) throw reader.error_at(first_line, error.what());
      throw reader.error_at(
          first_line, fmt::format("{} (this case runs on to line {})", error.what(), last_line));
    }
  }
  return outcomes;
}

}  // namespace whowins::judge
