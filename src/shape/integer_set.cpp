#include "shape/integer_set.hpp"

#include <isl/aff.h>
#include <isl/ctx.h>
#include <isl/ilp.h>
#include <isl/mat.h>
#include <isl/options.h>
#include <isl/point.h>
#include <isl/space.h>
#include <isl/val_gmp.h>

#include <condition_variable>
#include <exception>
#include <mutex>
#include <new>
#include <utility>

#include "core/error.hpp"
#include "shape/isl_support.hpp"

namespace whowins::shape {
namespace {

constexpr std::chrono::milliseconds between_looks{10};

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
    const std::vector<Integer>& coefficients = rows[row].coefficients;
    set(0, rows[row].constant);
    for (std::size_t i = 0; i < variables; ++i) {
      set(i + 1, i < coefficients.size() ? coefficients[i] : 0);
    }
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

Point to_point(SetContext& context, isl_point* point, std::size_t variables) {
  Point values;
  for (std::size_t i = 0; i < variables; ++i) {
    values.push_back(
        from_isl(context, isl_point_get_coordinate_val(point, isl_dim_set, as_int(i))).value());
  }
  return values;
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

SetContext::SetContext() : raw_(isl_ctx_alloc()) {
  if (raw_ == nullptr) throw std::bad_alloc();
  isl_options_set_on_error(raw_, ISL_ON_ERROR_CONTINUE);
}

SetContext::~SetContext() { isl_ctx_free(raw_); }

void SetContext::require_sound() {
  if (isl_ctx_last_error(raw_) == isl_error_none) return;
  const char* message = isl_ctx_last_error_msg(raw_);
  const std::string cause = message != nullptr ? message : "no reason given";
  isl_ctx_reset_error(raw_);
  if (watch_ != nullptr) watch_->budget_.check();
  // A stop inside isl often surfaces as some later error, so the first cause is not known.
  throw OutOfSteps(fmt::format("the linear reasoning did not finish ({})", cause));
}

SetContext::Watch::Watch(SetContext& context, const Budget& budget, std::uint64_t operations)
    : context_(context), budget_(budget), operations_(operations), outer_(context.watch_) {
  budget_.check();
  guard_ = std::jthread([this](const std::stop_token& done) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any wake;
    while (!wake.wait_for(lock, done, between_looks, [&] { return done.stop_requested(); })) {
      if (budget_.must_stop()) isl_ctx_abort(context_.raw_);
    }
  });
  arm();
}

void SetContext::Watch::arm() {
  context_.watch_ = this;
  isl_ctx_reset_operations(context_.raw_);
  isl_ctx_set_max_operations(context_.raw_, operations_);
}

SetContext::Watch::~Watch() {
  guard_ = {};
  isl_ctx_resume(context_.raw_);
  isl_ctx_reset_error(context_.raw_);
  isl_ctx_set_max_operations(context_.raw_, 0);
  context_.watch_ = nullptr;
  if (outer_ != nullptr) outer_->arm();
}

IntegerSet::IntegerSet(Context context, isl_set* raw)
    : context_(std::move(context)),
      raw_(raw, [owner = context_](isl_set* set) { isl_set_free(set); }) {
  context_->require_sound();
  if (raw == nullptr) throw OutOfSteps("the linear reasoning did not finish");
}

IntegerSet IntegerSet::of(const Context& context, std::size_t variables, const Conjunction& piece) {
  const std::size_t all = variables + piece.hidden;
  isl_basic_set* lifted = isl_basic_set_from_constraint_matrices(
      isl_space_set_alloc(context->raw(), 0, as_unsigned(all)),
      to_matrix(*context, piece.zero, all), to_matrix(*context, piece.non_negative, all),
      isl_dim_cst, isl_dim_param, isl_dim_set, isl_dim_div);
  return IntegerSet(context, isl_set_from_basic_set(lifted)).without(variables, piece.hidden);
}

isl_set* IntegerSet::copy() const { return isl_set_copy(raw_.get()); }

std::size_t IntegerSet::variables() const {
  return static_cast<std::size_t>(isl_set_dim(raw_.get(), isl_dim_set));
}

IntegerSet IntegerSet::none() const { return wrap(isl_set_empty(isl_set_get_space(raw_.get()))); }

IntegerSet IntegerSet::where(const Conjunction& piece) const {
  return *this & of(context_, variables(), piece);
}

IntegerSet IntegerSet::operator&(const IntegerSet& other) const {
  return wrap(isl_set_intersect(copy(), other.copy()));
}

IntegerSet IntegerSet::operator|(const IntegerSet& other) const {
  return wrap(isl_set_union(copy(), other.copy()));
}

IntegerSet IntegerSet::operator-(const IntegerSet& other) const {
  return wrap(isl_set_subtract(copy(), other.copy()));
}

IntegerSet IntegerSet::without(std::size_t first, std::size_t count) const {
  if (count == 0) return *this;
  return wrap(isl_set_project_out(copy(), isl_dim_set, as_unsigned(first), as_unsigned(count)));
}

IntegerSet IntegerSet::with_free(std::size_t first, std::size_t count) const {
  if (count == 0) return *this;
  return wrap(isl_set_insert_dims(copy(), isl_dim_set, as_unsigned(first), as_unsigned(count)));
}

IntegerSet IntegerSet::after(const Point& values) const {
  isl_set* fixed = copy();
  for (std::size_t i = 0; i < values.size(); ++i) {
    fixed = isl_set_fix_val(fixed, isl_dim_set, as_unsigned(i), to_isl(*context_, values[i]));
  }
  return wrap(fixed).without(0, values.size());
}

IntegerSet IntegerSet::preimage(const std::vector<Affine>& image) const {
  isl_space* space = isl_set_get_space(raw_.get());
  isl_multi_aff* forms = isl_multi_aff_zero(isl_space_map_from_set(space));
  for (std::size_t i = 0; i < image.size(); ++i) {
    isl_aff* form = isl_multi_aff_get_at(forms, static_cast<int>(i));
    form = isl_aff_set_constant_val(form, to_isl(*context_, image[i].constant));
    for (std::size_t k = 0; k < image[i].coefficients.size(); ++k) {
      form = isl_aff_set_coefficient_val(form, isl_dim_in, static_cast<int>(k),
                                         to_isl(*context_, image[i].coefficients[k]));
    }
    forms = isl_multi_aff_set_at(forms, static_cast<int>(i), form);
  }
  return wrap(isl_set_preimage_multi_aff(copy(), forms));
}

IntegerSet IntegerSet::shifted(std::size_t variable, const Integer& amount) const {
  std::vector<Affine> image(variables());
  for (std::size_t i = 0; i < image.size(); ++i) image[i] = term(i, 1, i == variable ? -amount : 0);
  return preimage(image);
}

Integer IntegerSet::count() const {
  const std::optional<Integer> points = from_isl(*context_, isl_set_count_val(raw_.get()));
  if (!points) throw OutOfSteps("the linear reasoning did not finish");
  return *points;
}

IntegerSet IntegerSet::simplified() const { return wrap(isl_set_coalesce(copy())); }

IntegerSet IntegerSet::given(const IntegerSet& known) const {
  return wrap(isl_set_gist(copy(), known.copy()));
}

bool IntegerSet::is_empty() const {
  const isl_bool answer = isl_set_is_empty(raw_.get());
  context_->require_sound();
  return answer == isl_bool_true;
}

bool IntegerSet::is_subset_of(const IntegerSet& other) const {
  const isl_bool answer = isl_set_is_subset(raw_.get(), other.raw_.get());
  context_->require_sound();
  return answer == isl_bool_true;
}

std::optional<Point> IntegerSet::any_point() const {
  const Owned<isl_point, isl_point_free> point(isl_set_sample_point(copy()));
  context_->require_sound();
  if (isl_point_is_void(point.get()) == isl_bool_true) return std::nullopt;
  return to_point(*context_, point.get(), variables());
}

std::optional<Point> IntegerSet::smallest_point() const {
  // Variable 0 is the sum of the hidden ones, each of which is at least an absolute value.
  const std::size_t count = variables();
  Conjunction sizes{.hidden = count, .zero = {term(0, -1)}};
  for (std::size_t i = 1; i <= count; ++i) {
    sizes.zero[0] = sizes.zero[0] + term(count + i);
    for (const int sign : {1, -1}) sizes.non_negative.push_back(term(count + i) + term(i, sign));
  }
  IntegerSet rest = with_free(0, 1).where(sizes);
  Point point;
  for (std::size_t i = 0; i <= count; ++i) {
    const std::optional<Integer> least = rest.lowest(0);
    if (!least) return std::nullopt;
    if (i > 0) point.push_back(*least);
    rest = rest.after({*least});
  }
  return point;
}

std::optional<Integer> IntegerSet::lowest(std::size_t variable) const {
  return extreme(variable, false);
}

std::optional<Integer> IntegerSet::highest(std::size_t variable) const {
  return extreme(variable, true);
}

std::optional<Integer> IntegerSet::extreme(std::size_t variable, bool greatest) const {
  // Piece by piece, since isl 0.25 counts a first piece that has no integer point as the value 0.
  const Owned<isl_basic_set_list, isl_basic_set_list_free> list(
      isl_set_get_basic_set_list(raw_.get()));
  context_->require_sound();
  std::optional<Integer> best;
  for (int i = 0; i < isl_basic_set_list_size(list.get()); ++i) {
    const IntegerSet piece = wrap(isl_set_from_basic_set(isl_basic_set_list_get_at(list.get(), i)));
    const auto end_of = greatest ? isl_set_dim_max_val : isl_set_dim_min_val;
    const std::optional<Integer> end = from_isl(*context_, end_of(piece.copy(), as_int(variable)));
    if (!end && !piece.is_empty()) return std::nullopt;
    if (end && (!best || (*end > *best) == greatest)) best = end;
  }
  return best;
}

Next IntegerSet::for_each_point(FunctionRef<Next(const Point&)> visit) const {
  Next next = Next::proceed;
  std::exception_ptr failure;  // An exception must not pass through C.
  auto step = [&](isl_point* taken) {
    const Owned<isl_point, isl_point_free> point(taken);
    try {
      next = visit(to_point(*context_, taken, variables()));
    } catch (...) {
      failure = std::current_exception();
    }
    return next == Next::stop || failure ? isl_stat_error : isl_stat_ok;
  };
  const auto call = [](isl_point* point, void* user) {
    return (*static_cast<decltype(step)*>(user))(point);
  };
  const isl_stat status = isl_set_foreach_point(raw_.get(), call, &step);
  if (failure) std::rethrow_exception(failure);
  context_->require_sound();
  if (status != isl_stat_ok && next != Next::stop) throw over_limit("a set could not be listed");
  return next;
}

std::size_t IntegerSet::piece_count() const {
  return static_cast<std::size_t>(isl_set_n_basic_set(raw_.get()));
}

std::vector<Conjunction> IntegerSet::pieces() const { return list_pieces(false); }

std::vector<Conjunction> IntegerSet::explicit_pieces() const {
  return wrap(isl_set_compute_divs(copy())).list_pieces(true);
}

std::vector<Conjunction> IntegerSet::list_pieces(bool with_quotients) const {
  const Owned<isl_basic_set_list, isl_basic_set_list_free> list(
      isl_set_get_basic_set_list(raw_.get()));
  context_->require_sound();
  std::vector<Conjunction> result;
  for (int i = 0; i < isl_basic_set_list_size(list.get()); ++i) {
    const Owned<isl_basic_set, isl_basic_set_free> piece(isl_basic_set_list_get_at(list.get(), i));
    Conjunction& plain = result.emplace_back(constraints_of(*context_, piece.get()));
    for (int k = 0; with_quotients && k < as_int(plain.hidden); ++k) {
      plain.quotients.push_back(quotient_of(*context_, piece.get(), k));
    }
  }
  return result;
}

Affine term(std::size_t variable, Integer factor, Integer constant) {
  Affine result{std::vector<Integer>(variable + 1), std::move(constant)};
  result.coefficients.back() = std::move(factor);
  return result;
}

Affine operator+(Affine a, const Affine& b) {
  if (a.coefficients.size() < b.coefficients.size()) a.coefficients.resize(b.coefficients.size());
  for (std::size_t i = 0; i < b.coefficients.size(); ++i) a.coefficients[i] += b.coefficients[i];
  a.constant += b.constant;
  return a;
}

Affine operator*(const Integer& factor, Affine a) {
  for (Integer& coefficient : a.coefficients) coefficient *= factor;
  a.constant *= factor;
  return a;
}

}  // namespace whowins::shape
