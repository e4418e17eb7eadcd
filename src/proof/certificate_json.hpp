#pragma once

#include "proof/solution_json.hpp"

/// The parts of a certificate file that all methods share.
namespace whowins::proof {

/// The members that say what it is and what it is about.
Json heading_of(const rules::Rules& unbound, const rules::Arguments& arguments);
/// The value, the method, its proof and the ranking.
Json content_of(const check::Subject& subject, const check::Certificate& certificate);
std::string file_text(const Json& file);

/// `memory` is charged for the text and for what is returned.
Json read_envelope(std::string_view text, const std::string& source, Reservation& memory,
                   Budget& budget);
/// Throws `check::Rejected` unless the file was made for `rules`.
rules::Arguments read_arguments(const Json& file, const rules::Rules& rules);
check::Certificate read_content(const Json& content, bool has_witnesses, check::Subject& subject,
                                Budget& budget);
/// As `rejecting_bad_input`, and also for the errors of the JSON library.
void rejecting_bad_json(FunctionRef<void()> work);

}  // namespace whowins::proof
