#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "discover/study.hpp"

namespace whowins::discover {

/// The solved states of a box, with the symbolic parameters as its first axes.
struct SampleTable {
  struct Axis {
    /// Offsets are counted from here, and `low` <= 0 <= `high`.
    Integer centre;
    int low = 0;
    int high = 0;
    /// Whether the declared range goes on past that side.
    bool cut_low = false;
    bool cut_high = false;

    [[nodiscard]] int size() const { return high - low + 1; }
  };
  using Offsets = std::vector<int>;

  /// A label is one of these, a Grundy value, or an `Outcome`.
  static constexpr std::int32_t outside = -1;
  static constexpr std::int32_t unknown = -2;

  std::vector<Axis> axes;
  std::vector<std::int32_t> labels;  // The last axis changes fastest.

  [[nodiscard]] Offsets offsets_of(std::size_t cell) const;
  [[nodiscard]] check::State state_of(std::size_t cell) const;
  /// Whether it holds the whole game.
  [[nodiscard]] bool is_complete() const;
  /// "K in 1..30, n in 0..29".
  [[nodiscard]] std::string region(const Study& subject) const;
};

constexpr std::int32_t label_of(Outcome outcome) { return static_cast<std::int32_t>(outcome); }
std::int32_t label_of(const Verdict& verdict, check::Value value);

/// The state nearest to 0 that the ends of the ranges allow, where they are numbers.
check::State nearest_corner(const Study& subject);

/// Searches the widest box around `centre` with at most `cells` cells and this `radius`.
SampleTable tabulate(const Study& subject, check::Value value, const check::State& centre,
                     double cells, int radius, Budget& budget);

/// The same with a radius for each axis.
SampleTable tabulate(const Study& subject, check::Value value, const check::State& centre,
                     const std::vector<int>& radii, Budget& budget);

/// A table of the size that suits an effort of `Task`, which throws `OutOfSteps` if it is too slow.
SampleTable tabulate(const Study& subject, check::Value value, const check::State& centre,
                     int effort, const Budget& budget);

/// The same, or the largest smaller table that is not too slow.
SampleTable tabulate_what_fits(const Study& subject, check::Value value, const check::State& centre,
                               int effort, Budget& budget);
/// The same for outcomes of a linear game whose play always ends, from its least states. It uses
/// the linear reading, which is much faster than a search. Throws as `Study::natural` for other
/// games.
SampleTable tabulate_linear(Study& subject, int effort, Budget& budget);

}  // namespace whowins::discover
