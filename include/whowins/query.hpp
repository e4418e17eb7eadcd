#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "whowins/game.hpp"

/// What a `Solver` is asked about. docs/commands.md has the forms that each `parse` reads. It takes
/// time in step with its text, and throws `Error` if that is wrong or needs more than the limits.
namespace whowins {

/// "(3, 5)", or "(3) + (4)". For a position that may hold lists, call `Game::to_text`.
std::string to_text(const Sum& position);

/// One position or one sum. Its ranges are checked when it is used.
///
///     Query{{{4, 6}}}                    // one position
///     Query::parse(nim, {"3", "+", "5"}) // {{{3}, {5}}}
struct Query {
  Sum position{};
  int player = 1;  ///< Who is to move: 1 or 2.
  /// Beside those of the game, or in their place.
  Game::Parameters parameters{};
  std::size_t line = 0;  ///< Where a batch's text has it, or 0.

  /// With `is_sum`, numbers beyond one position start the next part. With no position among the
  /// words, it is the rules' `start`.
  static Query parse(const Game& game, const std::vector<std::string>& words, bool is_sum = false,
                     const Limits& limits = {});
};

/// Many queries, held compactly, for `game` and its copies. Copies are cheap.
///
///     Batch::parse(cow_checkers, "x,y\n4,6\n3,5\n")[1].position  // {{3, 5}}
class Batch {
 public:
  Batch(const Game& game, const std::vector<Query>& queries);
  /// One query a line. `source` stands for the file in messages; `words` apply to every line.
  static Batch parse(const Game& game, std::string_view text, const std::string& source = "batch",
                     const std::vector<std::string>& words = {}, bool is_sum = false,
                     const Limits& limits = {});

  [[nodiscard]] std::size_t size() const;
  /// For an index below `size()`.
  Query operator[](std::size_t index) const;
  /// What `parse` passed over: a title, or columns with other names.
  [[nodiscard]] const std::vector<std::string>& notes() const;

 private:
  friend struct Inside;
  struct Data;
  explicit Batch(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

/// A box of positions and parameters, for `game` and its copies. Its cells are numbered from 0,
/// with the last axis changing fastest. Some may lie outside the declared ranges. Copies are cheap.
///
///     Ranges::parse(cow_checkers, {"x=1..9", "y=0..9"}).at(23)  // {3, 3}
class Ranges {
 public:
  /// A name that takes every value from `first` to `last`.
  struct Axis {
    std::string name;
    mpz_class first;
    mpz_class last;
  };

  /// A name that has no value, here or in `game`, and no default, covers its declared range.
  static Ranges parse(const Game& game, const std::vector<std::string>& words,
                      const Limits& limits = {});

  /// In the order declared.
  [[nodiscard]] const std::vector<Axis>& axes() const;
  /// The number of cells.
  [[nodiscard]] mpz_class size() const;
  /// The value of each axis, for a cell below `size()`.
  [[nodiscard]] std::vector<mpz_class> at(std::int64_t cell) const;
  /// The game's name, and each name that has one value: "stones K=2 L=1".
  [[nodiscard]] std::string title() const;
  /// `Game::warnings`, for the last values of the parameters.
  [[nodiscard]] std::vector<std::string> warnings(const Limits& limits = {}) const;

 private:
  friend struct Inside;
  struct Data;
  explicit Ranges(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

}  // namespace whowins
