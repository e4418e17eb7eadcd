#pragma once

#include <set>
#include <string>
#include <string_view>

/// Names from the rules stay between marks until the program is whole. Only then is it known which
/// words the program needs for itself.
namespace whowins::emit {

std::string marked(std::string_view name);
inline std::string unmarked(const std::string& name) { return name.substr(1, name.size() - 2); }

/// The identifiers of C++ text, but for marked names and what is in comments or quotes.
std::set<std::string> words_in(std::string_view code);

/// Whether it is a keyword, or could be a macro or a name of the compiler's.
bool is_reserved(const std::string& name);

/// Without the marks. A name is changed if it is reserved, is `taken`, or is a word of the code.
std::string with_safe_names(std::string_view code, std::set<std::string> taken);

/// Indents by the braces that end and begin lines, and breaks long lines.
std::string laid_out(std::string_view code);

}  // namespace whowins::emit
