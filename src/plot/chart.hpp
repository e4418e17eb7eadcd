#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/integer.hpp"
#include "whowins/solver.hpp"

namespace whowins::plot {

/// What a dot shows. The first are those of `Blocks::Kind`; `mixed` is several outcomes, none of
/// them rare; `point` and `blank` make up a graph of values.
enum class Kind : std::uint8_t {
  win,
  lose,
  draw,
  not_lost,
  value,
  none,
  unknown,
  mixed,
  outside,
  point,
  blank
};

constexpr std::size_t most_swatches = 12;

struct Dot {
  Kind kind = Kind::blank;
  /// For a `value`, its place from the chart's lowest (0) to its highest (1). For `mixed`, the
  /// share that is lost.
  float level = 0;
  /// For `mixed`, the share that is drawn.
  float drawn = 0;
  /// For a value with a colour of its own, its place in `Chart::swatches`.
  std::optional<std::uint8_t> swatch{};
};

/// One direction of a chart: dot i stands for the `step` numbers from `first + i * step`.
struct Scale {
  std::string name{};
  Integer first{};
  Integer last{};
  Integer step = 1;

  [[nodiscard]] int dots() const { return dot_of(last) + 1; }
  [[nodiscard]] int dot_of(const Integer& number) const {
    return static_cast<int>(((number - first) / step).word());
  }
  /// Round numbers to label, at least `gap` dots apart.
  [[nodiscard]] std::vector<Integer> ticks(double gap) const;
  /// The length of the longest label.
  [[nodiscard]] int label_length() const;
};

/// A picture, ready to draw.
struct Chart {
  std::string title;
  Scale across;
  Scale up;
  /// One range, folded into rows like text: `up` then runs downward and gives each row's start.
  bool is_folded = false;
  /// Row by row, from the first number of `up`.
  std::vector<Dot> dots;
  std::string value_name;
  Integer lowest;
  Integer highest;
  /// The values with a colour of their own: 0, and after it all the others if they are few.
  std::vector<Integer> swatches;
  /// What a dot means where it stands for several positions.
  std::vector<std::string> notes;
  /// Why some dots are unknown, if any are.
  std::string shortfall;

  /// `row` counts from the top of the picture.
  [[nodiscard]] const Dot& at(int column, int row) const;
  [[nodiscard]] int row_of(const Integer& number) const;
  [[nodiscard]] bool shows(Kind kind) const;
  [[nodiscard]] std::string meaning_of(Kind kind) const;
  /// The kinds that it shows and a reader must be told, with their meanings.
  [[nodiscard]] std::vector<std::pair<Kind, std::string>> legend() const;
};

/// The most dots that a picture has room for.
struct Room {
  int columns;
  int rows;
};

/// Solves every cell of one or two ranges. Where they outnumber the room, a dot stands for several
/// and sums them all up, so that no cell is passed over.
Chart make_chart(Solver& solver, const Ranges& ranges, Value value, Room room);

}  // namespace whowins::plot
