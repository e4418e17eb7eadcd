#pragma once

#include "emit/writer.hpp"

/// What a program would take on the largest inputs.
namespace whowins::emit {

/// A table larger than this makes a far lookup wait for memory.
constexpr double cache_bytes = 4e6;

struct Estimate {
  double nanoseconds = 0;
  double bytes = 0;
};

/// One way for an input to be large: few long cases, say, or many short ones.
struct Scenario {
  Facts input;
  double cases = 1;
  /// The positions that each case asks about.
  double queries = 1;
};

std::vector<Scenario> scenarios_of(const Model& model, Budget& budget);

/// What the values that a writer has derived cost, for so many cases.
double cost_of_derived(const Writer& writer, double cases);

/// Code that runs at each position.
struct Load {
  double positions = 0;  // Counting only their numbers, and not their lists.
  Work each{};
  double derived = 0;
};

/// Averages over samples of the positions within `bounds`, or over the `samples`, which hold each
/// number of a position and each list's length.
Load load_of(const Model& model, const Scenario& scenario, const std::vector<Shape>& bounds,
             FunctionRef<void(Writer&)> write, std::span<const std::vector<Integer>> samples = {});

}  // namespace whowins::emit
