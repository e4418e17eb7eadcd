#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/declaration.hpp"

/// What turns a game into a problem with a judge's format.
namespace whowins::rules {

/// One name of `input`, `cases` or `method`.
struct Field {
  enum class Role : std::uint8_t { skipped, parameter, coordinate, count };
  Role role;
  /// With the limits that hold for the input, which for a coordinate may be its own.
  Declaration declared;
  /// For each level of a list, outermost first: whether its length stands before it in the input.
  /// Never in a `method`, nor for text, which is one word.
  std::vector<bool> has_length_first{};
  /// Whether its limits use only names that are known when it is read.
  bool has_known_limits = true;
};

struct Method {
  enum class Returns : std::uint8_t { boolean, int32, int64, text };
  Returns returns;
  std::string class_name;
  std::string name;
};

/// A `require` statement.
struct Promise {
  Place place;
  Expr condition;
};

/// An `output` statement: one line for each choice of its clauses.
struct Output {
  Place place;
  std::vector<Expr> values;
  std::vector<Clause> clauses{};
};

struct Problem {
  /// What is read once. It ends with the count of `cases T in 1..9:`, and holds a method's
  /// arguments.
  std::vector<Field> header;
  /// What is read for each case. If it is empty, there is one case.
  std::vector<Field> each_case;
  /// The name that tells how many cases there are. Without it they go on to the end.
  std::optional<Slot> case_count;
  std::optional<Method> method;
  std::vector<Promise> promises;
  /// At least one, and under a `method` just one, with one value.
  std::vector<Output> outputs;
};

}  // namespace whowins::rules
