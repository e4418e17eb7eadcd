#pragma once

#include <array>
#include <map>

#include "check/list_terms.hpp"

namespace whowins::check {

constexpr std::size_t most_picks = 3;

/// What stands for a list once a move has picked some items from it.
struct ListNames {
  /// Adds the names to `rules`.
  explicit ListNames(rules::Rules& rules);

  /// The picked items, in the order of the list, and their places.
  std::array<Slot, most_picks> picked{};
  std::array<Slot, most_picks> places{};
  Slot length;
  /// The list of the other items. It is only ever read as `sum(TERM for each in rest)`.
  Slot rest;
  /// One of those, its place, and whether it is in the move's subset.
  Slot each;
  Slot each_place;
  Slot is_chosen;

  [[nodiscard]] Expr sum_of_rest(const Expr& term) const;
  [[nodiscard]] bool is_sum_of_rest(const rules::Node& node) const;
};

/// A value that is in a list where `is_kept` holds.
struct Entry {
  Expr value;
  Expr is_kept = rules::number(1);
};

/// Reads expressions about a list of any length, of which a few items are picked. The list is a
/// stretch of unknown items, a picked one, another stretch, and so on. All throw `NotLinear` where
/// the result would depend on more than the picked items and sums over the rest.
class ListReader {
 public:
  /// One item, or one for each item of a stretch.
  struct Piece : Entry {
    /// The piece of the position's list that it comes from: 0 for the first stretch, 1 for the
    /// first pick, and so on.
    std::optional<std::size_t> origin{};

    [[nodiscard]] bool is_stretch() const { return origin && *origin % 2 == 0; }
  };
  struct Sequence {
    std::vector<Piece> pieces{};
    /// False once the places of its items are not known, and once not even their order is.
    bool has_places = true;
    bool has_order = true;
  };

  /// `length_name` is a parameter that equals the length.
  ListReader(const ListNames& names, Slot list, std::optional<Slot> length_name, std::size_t picks,
             Budget& budget);

  /// A number, or a list that is not made from the position's.
  Expr value(const Expr& expr);
  /// Whether it is a list that is made from the position's, or from its places.
  bool is_derived(const Expr& list);
  Sequence sequence(const Expr& list);
  Expr size(const Sequence& list, const rules::Node& user) const;
  /// What all the stretches of `list` hold, which must be the same.
  Entry rest_of(const Sequence& list, const rules::Node& user) const;

  void let(Slot slot, const Expr& expr);
  void set(Slot slot, const Expr& value) { values_[slot] = value; }
  void set(Slot slot, Sequence list) { lists_[slot] = std::move(list); }
  /// A value without the length's name. No place may be left in it.
  [[nodiscard]] Expr finished(const Expr& value) const;

 private:
  [[nodiscard]] std::optional<Affine> form_of(const Expr& expr) const;
  [[nodiscard]] Expr expr_of(const Affine& form) const;
  [[nodiscard]] bool is_never_negative(const Affine& form) const;
  [[nodiscard]] Expr compared(Op op, const Expr& a, const Expr& b) const;
  [[nodiscard]] Affine first_place(std::size_t origin) const;
  /// The place of each piece's first item, and then the length.
  [[nodiscard]] std::vector<Affine> starts(const Sequence& list, const rules::Node& user) const;
  [[nodiscard]] Affine place_of(const Piece& piece, const Affine& start) const;
  std::size_t piece_at(const Sequence& list, const Expr& index, bool may_be_stretch);
  std::optional<Sequence> places_in(const rules::Node& range);
  Sequence sliced(const rules::Node& slice);
  Sequence chosen(const rules::Node& choice);
  void collect(const rules::Node& node, std::size_t clause, const Piece& outer, Sequence& list);
  Expr sum(const Sequence& list, FunctionRef<Expr(const Expr&)> term,
           const rules::Node& user) const;
  Expr membership(const rules::Node& node);
  Expr comparison(const rules::Node& node);
  Expr with_extreme(Op op, const rules::Node& extreme, const Expr& other);
  bool loops_over_list(const rules::Node& node);

  const ListNames& names_;
  Slot list_;
  std::size_t picks_;
  Budget& budget_;
  std::map<Slot, Expr> values_;
  std::map<Slot, Sequence> lists_;
  /// The origin of the stretch that `each` is in, inside a loop over one.
  std::optional<std::size_t> stretch_;
};

[[noreturn]] void cannot_follow(const rules::Node& node);

}  // namespace whowins::check
