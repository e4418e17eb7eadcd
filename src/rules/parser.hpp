#pragma once

#include <string>
#include <string_view>

#include "rules/rules.hpp"

namespace whowins::rules {

constexpr std::size_t max_rules_bytes = 1 << 20;

/// Reads and checks a `.game` text. `name` stands for the file in errors and warnings.
Rules parse_rules(std::string_view text, const std::string& name, Budget& budget);
Rules parse_rules(std::string_view text, const std::string& name);

/// Reads an expression over the parameters, coordinates and `let` names of `rules`, with the
/// values of bound parameters put in. Its clause names become new variables of `rules`, so make
/// evaluators afterwards. `origin`, such as "--where", stands for the file in errors. It is a
/// number, or else of the type that `like` declares.
Expr parse_expression(std::string_view text, const std::string& origin, Rules& rules,
                      Budget& budget, const Declaration& like = {});
Expr parse_expression(std::string_view text, const std::string& origin, Rules& rules);

}  // namespace whowins::rules
