#pragma once

#include <string>

#include "discover/study.hpp"

namespace whowins::discover {

/// Lines with the first lost positions, and perhaps Grundy values, as one would type them into the
/// search box of the OEIS. Each begins with a line break. Empty if a brief search finds none.
std::string first_terms(const Study& subject, check::Value value, Budget& budget);

}  // namespace whowins::discover
