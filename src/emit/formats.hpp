#pragma once

#include "emit/writer.hpp"

/// The parts of a program that meet the judge.
namespace whowins::emit {

/// Statements that read these fields from words.
std::string reading(const std::vector<rules::Field>& fields, const Model& model, Writer& writer);

/// Statements that print the answer of a case, or that return it from a method. `written` is the
/// problem as it was read.
std::string answering(const Model& model, Writer& writer);

/// The type that a method returns.
std::string returned_type(const rules::Method& method);

/// The judge's class, whose method calls `answer()` in the namespace `home`, and a `main` to try
/// it.
std::string judges_class(const Model& model, const std::string& home, Writer& writer);

}  // namespace whowins::emit
