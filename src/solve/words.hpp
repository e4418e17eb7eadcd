#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/bind.hpp"

/// The pieces of which queries and ranges are made.
namespace whowins::solve {

/// `K=2` has a name; `4` has none.
struct Word {
  std::string_view name;
  std::string_view value;
};
Word split_word(std::string_view word);

/// The trimmed pieces of `text` between any of `separators` that stand outside brackets, and
/// with `has_text` outside quotes.
std::vector<std::string_view> split_outside_brackets(std::string_view text,
                                                     std::string_view separators,
                                                     bool has_text = false);

/// A number or a constant expression, such as `1e9` or `2**64-1`.
Integer parse_scalar(std::string_view text, Budget& budget);
/// A value of that type. A list is `1,3,4`, with or without square brackets, and an item may be a
/// range, as in `1..5,9`. Text needs no quotes. `@FILE` is a list whose items that file holds.
Datum parse_value(std::string_view text, rules::Type type, Budget& budget);

const rules::Declaration* find_declaration(const std::vector<rules::Declaration>& names,
                                           std::string_view name);
/// The error for a name that is no parameter or coordinate; it lists those that are.
Error unknown_name(const rules::Rules& rules, std::string_view name);

/// The memory that they take.
double bytes_of(const std::vector<Integer>& values);
double bytes_of(const rules::Arguments& arguments);

/// Adds `word`, if it names a parameter, to `arguments`.
bool take_argument(const rules::Rules& rules, const Word& word, rules::Arguments& arguments,
                   Budget& budget);
/// Words that each give a parameter, as `prove` and `export` take.
rules::Arguments parse_arguments(const rules::Rules& rules, const std::vector<std::string>& words,
                                 Budget& budget);

}  // namespace whowins::solve
