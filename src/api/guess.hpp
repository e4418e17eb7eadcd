#pragma once

#include "infer/guess.hpp"
#include "present/export.hpp"
#include "whowins/solver.hpp"

/// What `prove` says where there is no proof.
namespace whowins {

/// Whether `check::Subject` takes these rules, so that the provers of plain rules can read them.
bool has_plain_subject(const rules::Rules& unbound, const rules::Arguments& arguments,
                       Budget& budget);

/// A formula for every position, or else for the inputs of a problem: see `Guess::is_of_problem`.
infer::Guess guess_formula(const rules::Rules& unbound, const rules::Arguments& arguments,
                           Value value, Budget& budget);

/// Tests a claim about every position, which may have lists and scores.
infer::Guess judge_claim(const rules::Rules& unbound, const rules::Arguments& arguments,
                         const Claim& claim, Budget& budget);

Proof as_proof(const infer::Guess& guess);

/// The program for a plain game that reads in this layout, if a formula is found.
std::optional<std::string> export_guess(const check::Subject& subject,
                                        const present::InputLayout& layout,
                                        const ExportOptions& options, Budget& budget);

}  // namespace whowins
