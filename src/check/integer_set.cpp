#include "check/integer_set.hpp"

#include <isl/aff.h>
#include <isl/ctx.h>
#include <isl/ilp.h>
#include <isl/mat.h>
#include <isl/space.h>
#include <isl/val_gmp.h>

#include <new>
#include <utility>

#include "check/isl_support.hpp"
#include "core/error.hpp"

namespace whowins::check {
namespace {

unsigned as_unsigned(std::size_t n) { return static_cast<unsigned>(n); }
int as_int(std::size_t n) { return static_cast<int>(n); }

/// One row for each of `rows`: the constant, then `variables` coefficients.
isl_mat* to_matrix(SetContext& context, const std::vector<Affine>& rows, std::size_t variables) {
  isl_mat* matrix =
      isl_mat_alloc(context.raw(), as_unsigned(rows.size()), as_unsigned(variables + 1));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const auto set = [&](std::size_t column, const Integer& value) {
      matrix = isl_mat_set_element_val(matrix, as_int(row), as_int(column), to_isl(context, value));
    };
    set(0, rows[row].constant);
    for (std::size_t i = 0; i < variables; ++i) set(i + 1, rows[row].at(i));
  }
  return matrix;
}

std::vector<Affine> from_matrix(SetContext& context, isl_mat* taken) {
  const Owned<isl_mat, isl_mat_free> matrix(taken);
  context.require_sound();
  std::vector<Affine> rows(static_cast<std::size_t>(isl_mat_rows(taken)));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const auto at = [&](int column) {
      return from_isl(context, isl_mat_get_element_val(taken, as_int(row), column)).value();
    };
    rows[row].constant = at(0);
    for (int i = 1; i < isl_mat_cols(taken); ++i) rows[row].coefficients.push_back(at(i));
  }
  return rows;
}

}  // namespace

isl_val* to_isl(SetContext& context, const Integer& value) {
  if (value.is_word()) return isl_val_int_from_si(context.raw(), value.word());
  return isl_val_int_from_gmp(context.raw(), value.to_mpz().get_mpz_t());
}

std::optional<Integer> from_isl(SetContext& context, isl_val* value) {
  const Owned<isl_val, isl_val_free> owned(value);
  context.require_sound();
  if (isl_val_is_int(value) != isl_bool_true) return std::nullopt;
  mpz_class number;
  isl_val_get_num_gmp(value, number.get_mpz_t());
  return Integer(number);
}

Conjunction constraints_of(SetContext& context, isl_basic_set* piece) {
  const auto rows = [&](const auto& matrix_of) {
    return from_matrix(context,
                       matrix_of(piece, isl_dim_cst, isl_dim_param, isl_dim_set, isl_dim_div));
  };
  return {.hidden = static_cast<std::size_t>(isl_basic_set_dim(piece, isl_dim_div)),
          .zero = rows(isl_basic_set_equalities_matrix),
          .non_negative = rows(isl_basic_set_inequalities_matrix)};
}

void for_each_piece(const IntegerSet& set, FunctionRef<void(isl_basic_set*)> visit) {
  const Owned<isl_basic_set_list, isl_basic_set_list_free> list(
      isl_set_get_basic_set_list(set.raw()));
  set.context()->require_sound();
  for (int i = 0; i < isl_basic_set_list_size(list.get()); ++i) {
    visit(Owned<isl_basic_set, isl_basic_set_free>(isl_basic_set_list_get_at(list.get(), i)).get());
  }
}

IntegerSet::IntegerSet(Context context, FunctionRef<isl_set*()> make)
    : context_(std::move(context)) {
  context_->run(
      [&] { raw_.reset(make(), [owner = context_](isl_set* set) { isl_set_free(set); }); });
  if (raw() == nullptr) throw over_limit("the linear reasoning failed in isl");
  context_->admit(static_cast<double>(piece_count()), variables());
}

IntegerSet IntegerSet::of(const Context& context, std::size_t variables, const Conjunction& piece) {
  const std::size_t all = variables + piece.hidden;
  const auto lifted = [&] {
    return isl_set_from_basic_set(isl_basic_set_from_constraint_matrices(
        isl_space_set_alloc(context->raw(), 0, as_unsigned(all)),
        to_matrix(*context, piece.zero, all), to_matrix(*context, piece.non_negative, all),
        isl_dim_cst, isl_dim_param, isl_dim_set, isl_dim_div));
  };
  return IntegerSet(context, lifted).without(variables, piece.hidden);
}

isl_set* IntegerSet::copy() const { return isl_set_copy(raw()); }

std::size_t IntegerSet::variables() const {
  return static_cast<std::size_t>(isl_set_dim(raw(), isl_dim_set));
}

IntegerSet IntegerSet::none() const {
  return {context_, [&] { return isl_set_empty(isl_set_get_space(raw())); }};
}

IntegerSet IntegerSet::where(const Conjunction& piece) const {
  return *this & of(context_, variables(), piece);
}

IntegerSet IntegerSet::operator&(const IntegerSet& other) const {
  return {context_, [&] { return isl_set_intersect(copy(), other.copy()); }};
}

IntegerSet IntegerSet::operator|(const IntegerSet& other) const {
  return {context_, [&] { return isl_set_union(copy(), other.copy()); }};
}

IntegerSet IntegerSet::operator-(const IntegerSet& other) const {
  return {context_, [&] { return isl_set_subtract(copy(), other.copy()); }};
}

IntegerSet IntegerSet::without(std::size_t first, std::size_t count) const {
  if (count == 0) return *this;
  return {context_, [&] { return isl_set_project_out(copy(), isl_dim_set, first, count); }};
}

IntegerSet IntegerSet::with_free(std::size_t first, std::size_t count) const {
  if (count == 0) return *this;
  return {context_, [&] { return isl_set_insert_dims(copy(), isl_dim_set, first, count); }};
}

IntegerSet IntegerSet::after(const Position& values) const {
  Conjunction fixed;
  for (std::size_t i = 0; i < values.size(); ++i) fixed.zero.push_back(term(i, -1, values[i]));
  return where(fixed).without(0, values.size());
}

IntegerSet IntegerSet::preimage(const std::vector<Affine>& image) const {
  const auto make = [&] {
    isl_multi_aff* forms = isl_multi_aff_zero(isl_space_map_from_set(isl_set_get_space(raw())));
    for (std::size_t i = 0; i < image.size(); ++i) {
      isl_aff* form = isl_multi_aff_get_at(forms, as_int(i));
      form = isl_aff_set_constant_val(form, to_isl(*context_, image[i].constant));
      for (const int k : image[i].variables()) {
        form = isl_aff_set_coefficient_val(form, isl_dim_in, k, to_isl(*context_, image[i].at(k)));
      }
      forms = isl_multi_aff_set_at(forms, as_int(i), form);
    }
    return isl_set_preimage_multi_aff(copy(), forms);
  };
  return {context_, make};
}

IntegerSet IntegerSet::shifted(std::size_t variable, const Affine& amount) const {
  std::vector<Affine> image(variables());
  for (std::size_t i = 0; i < image.size(); ++i) image[i] = term(i);
  image[variable] = image[variable] - amount;
  return preimage(image);
}

IntegerSet IntegerSet::simplified() const {
  if (piece_count() < 2) return *this;
  // Before isl 0.27, coalescing can add points. So it only makes a suggestion, and from pieces of
  // its own, which renaming makes: it edits shared ones in place.
  const IntegerSet merged(context_, [&] {
    return isl_set_coalesce(isl_set_reset_tuple_id(isl_set_set_tuple_name(copy(), "own")));
  });
  // Testing it costs more than a few spare pieces would.
  const bool pays = 4 * merged.piece_count() <= 3 * piece_count();
  return pays && merged.is_subset_of(*this) && is_subset_of(merged) ? merged : *this;
}

bool IntegerSet::is_empty() const {
  isl_bool answer = isl_bool_error;
  context_->run([&] { answer = isl_set_is_empty(raw()); });
  return answer == isl_bool_true;
}

bool IntegerSet::is_subset_of(const IntegerSet& other) const {
  isl_bool answer = isl_bool_error;
  context_->run([&] { answer = isl_set_is_subset(raw(), other.raw()); });
  return answer == isl_bool_true;
}

std::optional<Integer> IntegerSet::lowest(std::size_t variable) const {
  return extreme(variable, -1);
}

std::optional<Integer> IntegerSet::highest(std::size_t variable) const {
  return extreme(variable, 1);
}

std::optional<Integer> IntegerSet::extreme(std::size_t variable, int sign) const {
  // Piece by piece, since isl 0.25 counts a first piece that has no integer point as the value 0.
  std::optional<Integer> best;
  bool is_bounded = true;
  for_each_piece(*this, [&](isl_basic_set* one) {
    const IntegerSet piece(context_,
                           [&] { return isl_set_from_basic_set(isl_basic_set_copy(one)); });
    const auto end_of = sign > 0 ? isl_set_dim_max_val : isl_set_dim_min_val;
    Owned<isl_val, isl_val_free> value;
    context_->run([&] { value.reset(end_of(piece.copy(), as_int(variable))); });
    const std::optional<Integer> end = from_isl(*context_, value.release());
    is_bounded = is_bounded && (end || piece.is_empty());
    if (end && (!best || *end * sign > *best * sign)) best = end;
  });
  if (!is_bounded || !best) return std::nullopt;
  if (!where({.non_negative = {term(variable, sign, *best * -sign - 1)}}).is_empty()) {
    throw over_limit("the linear reasoning failed: isl gave a wrong bound");
  }
  return best;
}

std::optional<Position> IntegerSet::smallest_point() const {
  // Variable 0 is the sum of the hidden ones, each of which is at least an absolute value.
  const std::size_t count = variables();
  Conjunction sizes{.hidden = count, .zero = {term(0, -1)}};
  for (std::size_t i = 1; i <= count; ++i) {
    sizes.zero[0] = sizes.zero[0] + term(count + i);
    for (const int sign : {1, -1}) sizes.non_negative.push_back(term(count + i) + term(i, sign));
  }
  IntegerSet rest = with_free(0, 1).where(sizes);
  Position point;
  for (std::size_t i = 0; i <= count; ++i) {
    const std::optional<Integer> least = rest.lowest(0);
    if (!least) return std::nullopt;
    if (i > 0) point.push_back(*least);
    rest = rest.after({*least});
  }
  return point;
}

std::size_t IntegerSet::piece_count() const {
  return static_cast<std::size_t>(isl_set_n_basic_set(raw()));
}

std::vector<Conjunction> IntegerSet::pieces() const {
  std::vector<Conjunction> all;
  for_each_piece(*this, [&](isl_basic_set* one) { all.push_back(constraints_of(*context_, one)); });
  return all;
}

}  // namespace whowins::check
