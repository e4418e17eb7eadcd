#pragma once

#include <string>

#include "rules/rules.hpp"

namespace whowins::rules {

/// In the rule language, with only the brackets that are needed.
std::string to_text(const Expr& expr, const Rules& rules);
std::string to_text(const MoveRule& move, const Rules& rules);
/// A value as a query may give it: 3, 'a', [1, 2] or "ab". Past `most_items` it ends in "...".
std::string to_text(const Datum& value, Type type, std::int64_t most_items = max_list_items);
/// "1..N", "0.." or "..".
std::string range_text(const Declaration& declared, const Rules& rules);
/// The rules as they were read, one statement a line: no comments, `let` names written out, and
/// bound parameters put in. Texts that differ only in layout give the same result.
std::string to_text(const Rules& rules);

/// "(3, 5)", without `player`; parts are joined by " + ".
std::string to_text(const Position& position, const Rules& rules);
std::string to_text(const Parts& parts, const Rules& rules);

/// "K=2 x=3 y=5", for messages: the bound scalar parameters, then the position.
std::string named_values(const Rules& rules, const Position& position);

}  // namespace whowins::rules
