// Writes Presburger sets in the rule language, as briefly as is cheap. Nothing here is trusted: the
// checker reads the text back. Tested in tests/proof/linear_test.cpp.

#include "discover/condition_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "proof/set_queries.hpp"

namespace whowins::discover {
namespace {

using check::Conjunction;
using check::IntegerSet;

std::size_t term_count(const Affine& sum) {
  return sum.coefficients.size() -
         static_cast<std::size_t>(std::count(sum.coefficients.begin(), sum.coefficients.end(), 0));
}

Integer coefficient(const Affine& sum, std::size_t index) {
  return index < sum.coefficients.size() ? sum.coefficients[index] : 0;
}

/// One test. Where `values` is not empty, it is that `subject` has one of them.
struct Constraint {
  std::string subject;
  std::set<Integer> values{};
  bool operator==(const Constraint&) const = default;

  [[nodiscard]] std::string text() const {
    if (values.empty()) return subject;
    if (values.size() == 1) return subject + " == " + values.begin()->to_string();
    std::string list;
    for (const Integer& value : values) list += (list.empty() ? "" : ", ") + value.to_string();
    return fmt::format("{} in [{}]", subject, list);
  }
};
using Constraints = std::vector<Constraint>;

/// Writes one piece. Its sums are over the variables, then the quotients, then their remainders.
class PieceWriter {
 public:
  PieceWriter(const Conjunction& piece, Names names)
      : piece_(piece), own_(names.size()), names_(std::move(names)) {
    for (const Conjunction::Quotient& one : piece.quotients) {
      names_.push_back(factor_text(one.dividend, names_) + " / " + one.divisor.to_string());
    }
    for (const Conjunction::Quotient& one : piece.quotients) {
      names_.push_back(factor_text(one.dividend, names_) + " % " + one.divisor.to_string());
    }
  }

  Constraints run() {
    for (const Affine& sum : piece_.zero) add(with_remainders(sum), true);
    for (const Affine& sum : piece_.non_negative) add(with_remainders(sum), false);
    return std::move(tests_);
  }

 private:
  /// Puts in a remainder for each quotient, where that leaves no more terms.
  [[nodiscard]] Affine with_remainders(Affine sum) const {
    for (std::size_t k = piece_.hidden; k-- > 0;) {
      const Integer factor = coefficient(sum, own_ + k);
      if (factor == 0) continue;
      const auto& [dividend, divisor] = piece_.quotients[k];
      const Affine nothing = dividend - term(own_ + k, divisor) - term(own_ + piece_.hidden + k);
      const Integer shared = gcd(factor, divisor);
      const Affine other = (divisor / shared) * sum + (factor / shared) * nothing;
      if (term_count(other) <= term_count(sum)) sum = other;
    }
    return sum;
  }

  /// `dividend % modulus == value`, with the smallest coefficients and no constant.
  [[nodiscard]] Constraint congruence(Affine dividend, const Integer& modulus,
                                      Integer value) const {
    value -= std::exchange(dividend.constant, 0);
    Integer sign = 0;
    for (Integer& factor : dividend.coefficients) {
      if (sign == 0 && factor % modulus != 0) sign = 2 * (factor % modulus) > modulus ? -1 : 1;
      factor = sign * factor % modulus;
      if (2 * factor > modulus) factor -= modulus;
    }
    return {factor_text(dividend, names_) + " % " + modulus.to_string(),
            {(sign == 0 ? value : sign * value) % modulus}};
  }

  void add(const Affine& sum, bool is_equality) {
    const auto& factors = sum.coefficients;
    const auto first = std::find_if(factors.begin(), factors.end(), [](auto& f) { return f != 0; });
    if (first == factors.end()) return;
    const auto index = static_cast<std::size_t>(first - factors.begin());
    if (term_count(sum) == 1 && index >= own_ + piece_.hidden) {
      const auto& [dividend, divisor] = piece_.quotients[index - own_ - piece_.hidden];
      const Integer at_last = *first * (divisor - 1) + sum.constant;
      if (!is_equality && sum.constant >= 0 && at_last >= 0) return;
      const Integer root = -sum.constant / *first;
      const bool is_single = is_equality || root == (*first > 0 ? divisor - 1 : 0);
      if (is_single && sum.constant % *first == 0 && root >= 0 && root < divisor) {
        return add(congruence(dividend, divisor, root));
      }
    }
    const Integer sign = *first > 0 ? 1 : -1;
    const auto is_opposed = [&](const Integer& factor) { return sign * factor < 0; };
    if (is_equality && std::ranges::none_of(factors, is_opposed)) {
      return add({sum_text(sign * (sum - sum.constant), names_), {-sign * sum.constant}});
    }
    add({present::comparison_text(sum, !is_equality, names_)});
  }

  void add(Constraint test) {
    if (std::find(tests_.begin(), tests_.end(), test) == tests_.end()) {
      tests_.push_back(std::move(test));
    }
  }

  const Conjunction& piece_;
  std::size_t own_;
  Names names_;
  Constraints tests_;
};

/// Adds `other` to `tests` if the two differ only in the values of one subject.
bool absorb(Constraints& tests, const Constraints& other) {
  if (tests.size() != other.size()) return false;
  const auto [own, theirs] = std::mismatch(tests.begin(), tests.end(), other.begin());
  if (own == tests.end()) return true;
  if (own->subject != theirs->subject || !std::equal(own + 1, tests.end(), theirs + 1))
    return false;
  own->values.insert(theirs->values.begin(), theirs->values.end());
  return true;
}

IntegerSet to_set(Conjunction piece, const IntegerSet& like) {
  const std::size_t own = like.variables();
  for (std::size_t k = 0; k < piece.hidden; ++k) {
    const auto& [dividend, divisor] = piece.quotients[k];
    piece.non_negative.push_back(dividend - term(own + k, divisor));
    piece.non_negative.push_back(term(own + k, divisor, divisor - 1) - dividend);
  }
  return IntegerSet::of(like.context(), own, piece);
}

/// Drops every constraint that is not needed to keep out `unwanted`, the longest first.
void widen(Conjunction& piece, const IntegerSet& unwanted) {
  for (std::vector<Affine>* group : {&piece.non_negative, &piece.zero}) {
    std::stable_sort(group->begin(), group->end(), [](const Affine& a, const Affine& b) {
      return term_count(a) < term_count(b);
    });
    for (auto i = std::ssize(*group); i-- > 0;) {
      const Affine dropped = *(group->begin() + i);
      group->erase(group->begin() + i);
      if (!(to_set(piece, unwanted) & unwanted).is_empty()) {
        group->insert(group->begin() + i, dropped);
      }
    }
  }
}

}  // namespace

std::string factor_text(const Affine& sum, const Names& names) {
  const std::string text = sum_text(sum, names);
  return text.find_first_of(" *") == std::string::npos ? text : "(" + text + ")";
}

check::Alternatives condition_text(const std::vector<Conjunction>& pieces, const Names& names) {
  std::vector<Constraints> merged;
  for (const Conjunction& piece : pieces) {
    const Constraints tests = PieceWriter(piece, names).run();
    if (std::none_of(merged.begin(), merged.end(),
                     [&](Constraints& one) { return absorb(one, tests); })) {
      merged.push_back(tests);
    }
  }
  check::Alternatives alternatives;
  for (const Constraints& tests : merged) {
    std::string text;
    for (const Constraint& test : tests) text += (text.empty() ? "" : " and ") + test.text();
    alternatives.push_back(text.empty() ? check::always : text);
  }
  return alternatives;
}

check::Alternatives condition_text(const IntegerSet& wanted, const IntegerSet& care,
                                   const Names& names) {
  const IntegerSet unwanted = (care - wanted).simplified();
  std::vector<Conjunction> pieces;
  std::vector<IntegerSet> sets;
  IntegerSet covered = wanted.none();
  for (Conjunction& piece : proof::explicit_pieces(wanted)) {
    if (to_set(piece, care).is_subset_of(covered)) continue;
    widen(piece, unwanted);
    covered = covered | sets.emplace_back(to_set(piece, care));
    pieces.push_back(std::move(piece));
  }
  for (std::size_t i = 0; i < pieces.size();) {
    IntegerSet others = wanted.none();
    for (std::size_t k = 0; k < sets.size(); ++k) others = k == i ? others : others | sets[k];
    if ((sets[i] & care).is_subset_of(others)) {
      pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(i));
      sets.erase(sets.begin() + static_cast<std::ptrdiff_t>(i));
    } else {
      ++i;
    }
  }
  return condition_text(pieces, names);
}

}  // namespace whowins::discover
