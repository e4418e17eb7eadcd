#include "proof/set_queries.hpp"

#include <isl/aff.h>
#include <isl/point.h>

#include "check/isl_support.hpp"

namespace whowins::proof {
namespace {

using check::Conjunction;
using check::IntegerSet;
using check::Owned;
using check::SetContext;

Conjunction::Quotient quotient_of(SetContext& context, isl_basic_set* piece, int index) {
  Owned<isl_aff, isl_aff_free> form(isl_basic_set_get_div(piece, index));
  const auto whole = [&](isl_val* value) { return from_isl(context, value).value(); };
  Conjunction::Quotient quotient{.dividend{},
                                 .divisor = whole(isl_aff_get_denominator_val(form.get()))};
  const auto scaled = [&](isl_val* value) {
    return whole(isl_val_mul(value, to_isl(context, quotient.divisor)));
  };
  quotient.dividend.constant = scaled(isl_aff_get_constant_val(form.get()));
  for (const isl_dim_type kind : {isl_dim_in, isl_dim_div}) {
    for (int i = 0; i < isl_aff_dim(form.get(), kind); ++i) {
      quotient.dividend.coefficients.push_back(
          scaled(isl_aff_get_coefficient_val(form.get(), kind, i)));
    }
  }
  return quotient;
}

Position to_position(const IntegerSet& set, isl_point* point) {
  Position values;
  for (int i = 0; i < static_cast<int>(set.variables()); ++i) {
    values.push_back(
        from_isl(*set.context(), isl_point_get_coordinate_val(point, isl_dim_set, i)).value());
  }
  return values;
}

}  // namespace

std::optional<Position> any_point(const IntegerSet& set) {
  Owned<isl_point, isl_point_free> point;
  set.context()->run([&] { point.reset(isl_set_sample_point(set.copy())); });
  if (isl_point_is_void(point.get()) == isl_bool_true) return std::nullopt;
  return to_position(set, point.get());
}

Next for_each_point(const IntegerSet& set, FunctionRef<Next(const Position&)> visit) {
  // The points come in ever longer lists, so that isl never calls the visitor itself.
  struct Listing {
    std::size_t wanted = 1;
    std::vector<Owned<isl_point, isl_point_free>> points;
  } listing;
  const auto add = [](isl_point* point, void* user) {
    auto& [wanted, points] = *static_cast<Listing*>(user);
    points.emplace_back(point);
    return points.size() < wanted ? isl_stat_ok : isl_stat_error;
  };
  for (std::size_t done = 0;; listing.wanted *= 8) {
    listing.points.reserve(listing.wanted);
    set.context()->run([&] {
      listing.points.clear();
      isl_set_foreach_point(set.raw(), add, &listing);
    });
    for (; done < listing.points.size(); ++done) {
      if (visit(to_position(set, listing.points[done].get())) == Next::stop) return Next::stop;
    }
    if (done < listing.wanted) return Next::proceed;
  }
}

Integer count_points(const IntegerSet& set) {
  Owned<isl_val, isl_val_free> count;
  set.context()->run([&] { count.reset(isl_set_count_val(set.raw())); });
  return from_isl(*set.context(), count.release()).value();
}

IntegerSet given(const IntegerSet& set, const IntegerSet& known) {
  return {set.context(), [&] { return isl_set_gist(set.copy(), known.copy()); }};
}

std::vector<Conjunction> explicit_pieces(const IntegerSet& set) {
  std::vector<Conjunction> all;
  const IntegerSet defined(set.context(), [&] { return isl_set_compute_divs(set.copy()); });
  for_each_piece(defined, [&](isl_basic_set* piece) {
    Conjunction& plain = all.emplace_back(constraints_of(*set.context(), piece));
    for (int k = 0; k < static_cast<int>(plain.hidden); ++k) {
      plain.quotients.push_back(quotient_of(*set.context(), piece, k));
    }
  });
  return all;
}

}  // namespace whowins::proof
