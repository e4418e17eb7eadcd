#pragma once

#include "proof/proof.hpp"

namespace whowins::proof {

/// As `Proof::for_each_move_to`, for the moves of one statement that is not linear. `next` becomes
/// what the visitor last said.
bool for_each_enclosed_move(const Proof& proof, const check::Enclosure& moves,
                            const check::State& from, const Goal& goal, rules::MoveVisitor visit,
                            Next& next, Budget& budget);

/// The same for any statement, by listing its moves. It gives up if they are many.
bool for_each_listed_move(const Proof& proof, const rules::MoveRule& move, const check::State& from,
                          const Goal& goal, rules::MoveVisitor visit, Next& next, Budget& budget);

}  // namespace whowins::proof
