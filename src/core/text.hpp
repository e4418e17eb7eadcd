#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/budget.hpp"

namespace whowins {

/// All of a file, or of standard input when `path` is "-". Throws `Error` when it cannot be read
/// or is longer than `max_bytes`.
std::string read_file(const std::string& path, std::size_t max_bytes);
/// The same within a budget, which also ends the wait for a slow pipe. The text is charged only
/// while it is read.
std::string read_file(const std::string& path, std::size_t max_bytes, Budget& budget);

/// `text` without its UTF-8 byte-order mark. Throws `Error`, naming `source`, on UTF-16.
std::string_view without_byte_order_mark(std::string_view text, std::string_view source);

/// A user's word in quotes for an error message: shortened, and with control characters escaped.
std::string quote(std::string_view word);

/// Without spaces and tabs at its ends.
std::string_view trimmed(std::string_view text);
/// The words of `text`, with one space between them.
std::string words_only(std::string_view text);

}  // namespace whowins
