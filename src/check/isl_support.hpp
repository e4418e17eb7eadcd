#pragma once

#include <isl/set.h>
#include <isl/val.h>

#include <memory>

#include "check/integer_set.hpp"

/// For the few files that call isl themselves.
namespace whowins::check {

template <auto free>
struct IslFree {
  void operator()(auto* object) const { free(object); }
};
template <typename Object, auto free>
using Owned = std::unique_ptr<Object, IslFree<free>>;

isl_val* to_isl(SetContext& context, const Integer& value);
/// Consumes `value`. None for an infinity, or for what is not a number.
std::optional<Integer> from_isl(SetContext& context, isl_val* value);

/// The constraints of `piece`, which it only reads.
Conjunction constraints_of(SetContext& context, isl_basic_set* piece);
/// The visitor only reads each piece.
void for_each_piece(const IntegerSet& set, FunctionRef<void(isl_basic_set*)> visit);

}  // namespace whowins::check
