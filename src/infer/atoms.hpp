#pragma once

#include <span>

#include "infer/terms.hpp"

namespace whowins::infer {

/// A set of examples, 64 to a word.
using Mask = std::vector<std::uint64_t>;

Mask mask_of(std::size_t examples, FunctionRef<bool(std::size_t)> has);
int count_of(const Mask& mask);
inline bool is_in(const Mask& mask, std::size_t example) {
  return (mask[example / 64] >> example % 64 & 1) != 0;
}

/// The simplest conditions on some terms, which must outlive them: one for each way to part the
/// examples, and the cheapest first.
class Atoms {
 public:
  /// About so many `pairs` of terms are compared.
  Atoms(const Lesson& lesson, const std::vector<Term>& terms, std::size_t pairs, Budget& budget);

  [[nodiscard]] std::size_t size() const { return atoms_.size(); }
  [[nodiscard]] int cost(std::size_t atom) const { return atoms_[atom].cost; }
  /// Where it holds.
  [[nodiscard]] std::span<const std::uint64_t> bits(std::size_t atom) const {
    return std::span(bits_).subspan(atom * words_, words_);
  }
  /// The part of `within` where it holds, or does not.
  [[nodiscard]] Mask where(std::size_t atom, bool holds, Mask within) const;
  /// Fit to stand beside `and`.
  [[nodiscard]] std::string text(std::size_t atom, bool holds) const;

 private:
  enum class Form : std::uint8_t { equal, at_most, same, less, same_parity, prime, power_of_two };
  /// Of `first % modulus` if there is a modulus; compared with `constant`, or with `second`.
  struct Atom {
    Form form;
    int cost;
    const Term* first;
    const Term* second = nullptr;
    std::int32_t constant = 0;
    std::int32_t modulus = 0;
  };

  template <typename Test>
  void add(const Atom& atom, Test holds);
  void add_of_one(const Term& term, int spare, const std::set<std::int64_t>& constants);
  void add_of_two(const Term& a, const Term& b, int cost);
  void keep_cheapest();

  std::size_t examples_;
  std::size_t words_;
  Budget& budget_;
  Reservation memory_;
  std::vector<Atom> atoms_;
  std::vector<std::uint64_t> bits_;
};

}  // namespace whowins::infer
