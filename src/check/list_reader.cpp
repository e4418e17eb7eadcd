// A list is a sequence of pieces, and an index is a sum of the picks' places and the length, so
// `remove(A, i)`, `A[..i - 1] + A[i + 1..]` and `[A[j] for j in 0..len(A) - 1 if j != i]` all come
// out as the same two stretches. Tested in tests/proof/lists_test.cpp, against the reference.

#include "check/list_reader.hpp"

#include <algorithm>
#include <utility>

namespace whowins::check {
namespace {

// The variables of a form, after the places of the picks.
constexpr std::size_t place_of_each = most_picks;
constexpr std::size_t whole_length = most_picks + 1;

/// An expression may hold several copies of another, and so grow fast.
constexpr std::int64_t most_nodes = 10'000;

Expr is_true(const Expr& value) { return combined(Op::logical_and, rules::number(1), value); }

Op mirrored(Op comparison) {
  switch (comparison) {
    case Op::less: return Op::greater;
    case Op::less_equal: return Op::greater_equal;
    case Op::greater: return Op::less;
    case Op::greater_equal: return Op::less_equal;
    default: return comparison;
  }
}

}  // namespace

void cannot_follow(const rules::Node& node) {
  throw NotLinear(node.place.describe("note", "a proof for every length cannot follow this"));
}

ListNames::ListNames(rules::Rules& rules)
    : length(new_variable(rules, "length")),
      rest(new_variable(rules, "rest")),
      each(new_variable(rules, "item")),
      each_place(new_variable(rules, "place")),
      is_chosen(new_variable(rules, "is_chosen")) {
  for (Slot& slot : picked) slot = new_variable(rules, "heap");
  for (Slot& slot : places) slot = new_variable(rules, "place");
}

Expr ListNames::sum_of_rest(const Expr& term) const {
  if (is_the_number(term, 0)) return term;
  return over_items(Op::sum_over, term, each, rules::variable(rest, {}, {1}));
}

bool ListNames::is_sum_of_rest(const rules::Node& node) const {
  return node.op == Op::sum_over && !node.clauses.empty() && node.clauses[0].slot == each;
}

ListReader::ListReader(const ListNames& names, Slot list, std::optional<Slot> length_name,
                       std::size_t picks, Budget& budget)
    : names_(names), list_(list), picks_(picks), budget_(budget) {
  for (std::size_t origin = 0; origin <= 2 * picks; ++origin) {
    const Slot item = origin % 2 == 0 ? names.each : names.picked.at(origin / 2);
    lists_[list].pieces.push_back({{rules::variable(item)}, origin});
  }
  if (length_name) values_[*length_name] = rules::variable(names.length);
}

void ListReader::let(Slot slot, const Expr& expr) {
  values_.erase(slot);
  lists_.erase(slot);
  is_derived(expr) ? set(slot, sequence(expr)) : set(slot, value(expr));
}

Expr ListReader::finished(const Expr& value) const {
  const auto is_in_it = [&](Slot slot) { return mentions(value, slot); };
  if (is_in_it(names_.each_place) || std::ranges::any_of(names_.places, is_in_it))
    cannot_follow(*value);
  const Expr length = combined(Op::add, names_.sum_of_rest(rules::number(1)),
                               rules::number(static_cast<int>(picks_)));
  return substitute(value, {{names_.length, length}});
}

std::optional<Affine> ListReader::form_of(const Expr& expr) const {
  if (rules::is_number(expr)) return Affine::number(expr->value);
  if (expr->op == Op::variable) {
    for (std::size_t i = 0; i < picks_; ++i) {
      if (expr->slot == names_.places[i]) return term(i);
    }
    if (stretch_ && expr->slot == names_.each_place) return term(place_of_each);
    return expr->slot == names_.length ? std::optional(term(whole_length)) : std::nullopt;
  }
  if (expr->op != Op::add && expr->op != Op::subtract) return std::nullopt;
  const std::optional<Affine> a = form_of(expr->operands[0]);
  const std::optional<Affine> b = a ? form_of(expr->operands[1]) : std::nullopt;
  if (!b) return std::nullopt;
  return expr->op == Op::add ? *a + *b : *a - *b;
}

Expr ListReader::expr_of(const Affine& form) const {
  Expr sum = rules::number(form.constant);
  for (const int i : form.variables()) {
    const auto index = static_cast<std::size_t>(i);
    const Slot slot = index == whole_length    ? names_.length
                      : index == place_of_each ? names_.each_place
                                               : names_.places.at(index);
    for (Integer left = abs(form.at(index)); left > 0; left -= 1)
      sum = combined(form.at(index) > 0 ? Op::add : Op::subtract, sum, rules::variable(slot));
  }
  return sum;
}

/// Each place is past the one before by 1 and a gap, which may be any number from 0.
bool ListReader::is_never_negative(const Affine& form) const {
  std::vector<std::size_t> rising;
  for (std::size_t origin = 0; origin <= 2 * picks_; ++origin) {
    if (origin == stretch_) rising.push_back(place_of_each);
    if (origin % 2 == 1) rising.push_back(origin / 2);
  }
  rising.push_back(whole_length);
  Integer least = form.constant;
  Integer for_a_gap = 0;
  for (std::size_t i = rising.size(); i-- > 0;) {
    least += form.at(rising[i]) * static_cast<int>(i);
    for_a_gap += form.at(rising[i]);
    if (for_a_gap < 0) return false;
  }
  return least >= 0;
}

Expr ListReader::compared(Op op, const Expr& a, const Expr& b) const {
  const std::optional<Affine> excess =
      same_tree(a, b) ? Affine() : form_of(make(Op::subtract, {a, b}));
  if (!excess) return combined(op, a, b);
  const int least_sign = is_never_negative(*excess - 1) ? 1 : is_never_negative(*excess) ? 0 : -1;
  const Affine lack = -1 * *excess;
  const int most_sign = is_never_negative(lack - 1) ? -1 : is_never_negative(lack) ? 0 : 1;
  const auto with = [&](int sign) { return combined(op, rules::number(sign), rules::number(0)); };
  for (int sign = least_sign; sign < most_sign; ++sign) {
    if (with(sign)->value != with(most_sign)->value) return combined(op, a, b);
  }
  return with(most_sign);
}

Affine ListReader::first_place(std::size_t origin) const {
  if (origin == 0) return {};
  if (origin > 2 * picks_) return term(whole_length);
  return term((origin - 1) / 2, 1, origin % 2 == 0 ? 1 : 0);
}

std::vector<Affine> ListReader::starts(const Sequence& list, const rules::Node& user) const {
  std::vector<Affine> all(1);
  for (const Piece& piece : list.pieces) {
    if (!list.has_places || !is_the_number(piece.is_kept, 1)) cannot_follow(user);
    all.push_back(piece.is_stretch()
                      ? all.back() + first_place(*piece.origin + 1) - first_place(*piece.origin)
                      : all.back() + 1);
  }
  return all;
}

Affine ListReader::place_of(const Piece& piece, const Affine& start) const {
  return piece.is_stretch() ? start + term(place_of_each) - first_place(*piece.origin) : start;
}

std::size_t ListReader::piece_at(const Sequence& list, const Expr& index, bool may_be_stretch) {
  const std::optional<Affine> wanted = form_of(value(index));
  const std::vector<Affine> first = starts(list, *index);
  for (std::size_t i = 0; i < list.pieces.size(); ++i) {
    const Piece& piece = list.pieces[i];
    if (piece.is_stretch() && (!may_be_stretch || piece.origin != stretch_)) continue;
    if (place_of(piece, first[i]) == wanted) return i;
  }
  cannot_follow(*index);
}

/// A range as the places of a list's items, counted from any number, if it cannot pass its ends.
std::optional<ListReader::Sequence> ListReader::places_in(const rules::Node& range) {
  if (!is_the_number(range.operands[2], 1)) return std::nullopt;
  const Expr from = value(range.operands[0]);
  const Expr to = value(range.operands[1]);
  const std::optional<Affine> first = form_of(from);
  const std::optional<Affine> last = form_of(to);
  if (!first || !last || last->is_constant()) return std::nullopt;
  if (stretch_) cannot_follow(range);
  Sequence list = lists_.at(list_);
  any_node(range.operands[1], [&](const rules::Node& node) {
    const bool is_length = node.op == Op::length && is_derived(node.operands[0]);
    if (is_length) list = sequence(node.operands[0]);
    return is_length;
  });
  const std::vector<Affine> start = starts(list, range);
  const Affine excess = *last + 1 - start.back();
  const Integer shift = excess.is_constant() ? std::max<Integer>(excess.constant, 0) : 0;
  if (!is_never_negative(*first - shift) || !is_never_negative(-1 * excess + shift))
    return std::nullopt;
  for (std::size_t i = 0; i < list.pieces.size(); ++i) {
    Piece& piece = list.pieces[i];
    if (piece.is_stretch()) stretch_ = piece.origin;
    piece.value = expr_of(place_of(piece, start[i]) + shift);
    piece.is_kept = combined(Op::logical_and, compared(Op::less_equal, from, piece.value),
                             compared(Op::less_equal, piece.value, to));
    stretch_.reset();
  }
  std::erase_if(list.pieces, [](const Piece& piece) { return is_the_number(piece.is_kept, 0); });
  return list;
}

bool ListReader::loops_over_list(const rules::Node& node) {
  return std::ranges::any_of(node.clauses, [&](const Clause& clause) {
    return clause.kind != Clause::Kind::condition && is_derived(clause.expr);
  });
}

bool ListReader::is_derived(const Expr& list) {
  if (list->type.depth != 1) return false;
  if (list->op == Op::list_variable) return lists_.contains(list->slot);
  if (list->op == Op::range) return places_in(*list).has_value();
  return loops_over_list(*list) ||
         std::ranges::any_of(list->operands, [&](const Expr& part) { return is_derived(part); });
}

/// Adds an item for each pass through the node's clauses from this one on.
void ListReader::collect(const rules::Node& node, std::size_t clause, const Piece& outer,
                         Sequence& list) {
  if (is_the_number(outer.is_kept, 0)) return;
  if (clause == node.clauses.size()) {
    if (node.operands[0]->type.is_list()) cannot_follow(node);
    return list.pieces.push_back({{value(node.operands[0]), outer.is_kept}, outer.origin});
  }
  const auto& [kind, slot, expr] = node.clauses[clause];
  Piece inner = outer;
  if (kind != Clause::Kind::loop) {
    if (kind == Clause::Kind::binding) let(slot, expr);
    if (kind == Clause::Kind::condition)
      inner.is_kept = combined(Op::logical_and, outer.is_kept, value(expr));
    collect(node, clause + 1, inner, list);
  } else {
    const Sequence source = sequence(expr);
    list.has_places &= source.has_places;
    list.has_order &= source.has_order;
    const std::optional<std::size_t> outer_stretch = stretch_;
    for (const Piece& piece : source.pieces) {
      if (piece.origin && (outer.origin || outer_stretch)) cannot_follow(node);
      inner.origin = piece.origin ? piece.origin : outer.origin;
      inner.is_kept = combined(Op::logical_and, outer.is_kept, piece.is_kept);
      if (piece.is_stretch()) stretch_ = piece.origin;
      set(slot, piece.value);
      collect(node, clause + 1, inner, list);
      stretch_ = outer_stretch;
    }
    // Two entries for each item of a stretch are not one stretch after another.
    if (outer.is_stretch()) list.has_places = list.has_order = false;
  }
  if (kind == Clause::Kind::condition) return;
  values_.erase(slot);
  lists_.erase(slot);
}

ListReader::Sequence ListReader::sliced(const rules::Node& slice) {
  Sequence list = sequence(slice.operands[0]);
  const std::vector<Affine> start = starts(list, slice);
  const auto border = [&](const Expr& index, int shift) {
    const std::optional<Affine> place = form_of(value(index));
    const auto found = place ? std::ranges::find(start, *place + shift) : start.end();
    if (found == start.end()) cannot_follow(*index);
    return list.pieces.begin() + (found - start.begin());
  };
  const auto first = border(slice.operands[1], 0);
  const auto end = slice.operands.size() > 2 ? border(slice.operands[2], 1) : list.pieces.end();
  if (end < first) cannot_follow(slice);
  return {{first, end}};
}

/// Both branches must have the same stretches, and between those each keeps its own items.
ListReader::Sequence ListReader::chosen(const rules::Node& choice) {
  const Expr test = value(choice.operands[0]);
  if (rules::is_number(test)) return sequence(choice.operands[test->value != 0 ? 1 : 2]);
  const std::array branches{sequence(choice.operands[1]), sequence(choice.operands[2])};
  Sequence list{{}, false, branches[0].has_order && branches[1].has_order};
  for (std::array<std::size_t, 2> next{};; ++next[0], ++next[1]) {
    std::array<const Piece*, 2> stretches{};
    for (const std::size_t side : {0U, 1U}) {
      for (; next[side] < branches[side].pieces.size(); ++next[side]) {
        const Piece& piece = branches[side].pieces[next[side]];
        if (piece.is_stretch()) {
          stretches[side] = &piece;
          break;
        }
        list.pieces.push_back(piece);
        list.pieces.back().is_kept =
            combined(Op::logical_and, side == 0 ? test : negation(test), piece.is_kept);
      }
    }
    const auto [a, b] = stretches;
    if (a == nullptr && b == nullptr) return list;
    if (a == nullptr || b == nullptr || a->origin != b->origin || !same_tree(a->value, b->value) ||
        !same_tree(a->is_kept, b->is_kept)) {
      cannot_follow(choice);
    }
    list.pieces.push_back(*a);
  }
}

ListReader::Sequence ListReader::sequence(const Expr& expr) {
  constexpr std::size_t most_pieces = 64;
  const rules::Node& node = *expr;
  const std::vector<Expr>& operands = node.operands;
  budget_.tick(100);
  if (node.type.depth != 1 || (node.op == Op::data && node.data.size() > most_pieces))
    cannot_follow(node);
  Sequence list;
  switch (node.op) {
    case Op::list_variable:
      if (lists_.contains(node.slot)) return lists_[node.slot];
      if (!values_.contains(node.slot)) cannot_follow(node);
      return sequence(Expr(values_[node.slot]));
    case Op::data: return sequence(written_out(expr));
    case Op::choice: list = chosen(node); break;
    case Op::slice: return sliced(node);
    case Op::comprehension: collect(node, 0, {}, list); break;
    case Op::list:
      for (const Expr& item : operands) list.pieces.push_back({{value(item)}});
      break;
    case Op::range:
      if (std::optional<Sequence> places = places_in(node)) return std::move(*places);
      cannot_follow(node);
    case Op::sorted:
    case Op::reversed: return {sequence(operands[0]).pieces, false, false};
    case Op::join: {
      list = sequence(operands[0]);
      const Sequence more = sequence(operands[1]);
      list.pieces.insert(list.pieces.end(), more.pieces.begin(), more.pieces.end());
      list.has_places &= more.has_places;
      list.has_order &= more.has_order;
      break;
    }
    case Op::replace:
      list = sequence(operands[0]);
      list.pieces[piece_at(list, operands[1], false)].value = value(operands[2]);
      break;
    case Op::remove:
      list = sequence(operands[0]);
      list.pieces.erase(list.pieces.begin() +
                        static_cast<std::ptrdiff_t>(piece_at(list, operands[1], false)));
      break;
    case Op::without: {
      list = sequence(operands[0]);
      const Expr item = value(operands[1]);
      const auto found = std::ranges::find_if(list.pieces, [&](const Piece& piece) {
        return !piece.is_stretch() && is_the_number(piece.is_kept, 1) &&
               same_tree(piece.value, item);
      });
      if (found == list.pieces.end()) cannot_follow(node);
      list.pieces.erase(found);
      list.has_places = false;  // An equal item may stand earlier, and go in its place.
      break;
    }
    default: cannot_follow(node);
  }
  if (list.pieces.size() > most_pieces) cannot_follow(node);
  return list;
}

Entry ListReader::rest_of(const Sequence& list, const rules::Node& user) const {
  std::vector<const Piece*> stretches(picks_ + 1);
  const Piece* last = nullptr;
  for (const Piece& piece : list.pieces) {
    if (!piece.is_stretch()) continue;
    if (std::exchange(stretches[*piece.origin / 2], &piece) != nullptr) cannot_follow(user);
    last = &piece;
  }
  if (last == nullptr) return {rules::number(0), rules::number(0)};
  for (const Piece* other : stretches) {
    if (other == nullptr || !same_tree(other->value, last->value) ||
        !same_tree(other->is_kept, last->is_kept)) {
      cannot_follow(user);
    }
  }
  return {last->value, last->is_kept};
}

Expr ListReader::sum(const Sequence& list, FunctionRef<Expr(const Expr&)> term,
                     const rules::Node& user) const {
  Sequence terms = list;
  Expr total = rules::number(0);
  for (Piece& piece : terms.pieces) {
    // Inside another loop over a stretch, `each` would mean two items.
    if (piece.is_stretch() && stretch_) cannot_follow(user);
    piece.value = either(piece.is_kept, term(piece.value), rules::number(0));
    piece.is_kept = rules::number(1);
    if (piece.value->size > most_nodes) cannot_follow(user);
    if (!piece.is_stretch()) total = combined(Op::add, total, piece.value);
  }
  return combined(Op::add, names_.sum_of_rest(rest_of(terms, user).value), total);
}

Expr ListReader::size(const Sequence& list, const rules::Node& user) const {
  const auto is_whole = [](const Piece& piece) { return is_the_number(piece.is_kept, 1); };
  if (std::ranges::all_of(list.pieces, is_whole))
    return expr_of(starts({list.pieces}, user).back());
  return sum(list, [](const Expr&) { return rules::number(1); }, user);
}

Expr ListReader::membership(const rules::Node& node) {
  const Expr item = value(node.operands[0]);
  const Sequence list = sequence(node.operands[1]);
  // No other item of a stretch has the place of this one.
  if (picks_ == 0 && list.pieces.size() == 1 && form_of(item) == term(place_of_each) &&
      form_of(list.pieces[0].value) == term(place_of_each)) {
    return list.pieces[0].is_kept;
  }
  const auto is_it = [&](const Expr& other) { return compared(Op::equal, other, item); };
  return combined(Op::greater, sum(list, is_it, node), rules::number(0));
}

/// `extreme OP other`, by whether any item reaches `other`, and whether any passes it.
Expr ListReader::with_extreme(Op op, const rules::Node& extreme, const Expr& other) {
  const bool is_max = extreme.op == Op::max_over;
  Sequence list;
  collect(extreme, 0, {}, list);
  const Expr zero = rules::number(0);
  const auto none = [&](Op beyond) {
    const auto is_beyond = [&](const Expr& item) {
      return combined(is_max ? beyond : mirrored(beyond), item, other);
    };
    return combined(Op::equal, sum(list, is_beyond, extreme), zero);
  };
  const Op towards = is_max ? op : mirrored(op);
  Expr test =
      none(towards == Op::less || towards == Op::greater_equal ? Op::greater_equal : Op::greater);
  if (op == Op::equal || op == Op::not_equal)
    test = combined(Op::logical_and, test, negation(none(Op::greater_equal)));
  if (towards == Op::greater || towards == Op::greater_equal || op == Op::not_equal)
    test = negation(test);
  const Expr of_nothing = extreme.operands.size() > 1
                              ? combined(op, value(extreme.operands[1]), other)
                              : make(Op::divide, {zero, zero}, extreme.place);
  return either(compared(Op::greater, size(list, extreme), zero), test, of_nothing);
}

Expr ListReader::comparison(const rules::Node& node) {
  for (const std::size_t side : {0U, 1U}) {
    const rules::Node& own = *node.operands[side];
    const Op op = side == 0 ? node.op : mirrored(node.op);
    if ((own.op == Op::max_over || own.op == Op::min_over) && loops_over_list(own))
      return with_extreme(op, own, value(node.operands[1 - side]));
  }
  const rules::Node& left = *node.operands[0];
  if (left.op == Op::order && is_derived(left.operands[0]) &&
      sequence(left.operands[1]).pieces.empty()) {
    return compared(node.op, size(sequence(left.operands[0]), node), node.operands[1]);
  }
  return compared(node.op, value(node.operands[0]), value(node.operands[1]));
}

Expr ListReader::value(const Expr& expr) {
  const rules::Node& node = *expr;
  const std::vector<Expr>& operands = node.operands;
  budget_.tick(100);
  if (node.op == Op::variable || node.op == Op::list_variable) {
    if (lists_.contains(node.slot)) cannot_follow(node);
    if (!values_.contains(node.slot)) return expr;
    rules::Node meant = *values_[node.slot];
    if (meant.size > most_nodes) cannot_follow(node);
    meant.place = node.place;
    return make(std::move(meant));
  }
  if (rules::is_comparison(node.op)) return comparison(node);
  if (node.op == Op::member && is_derived(operands[1])) return membership(node);
  if (node.op == Op::length && is_derived(operands[0])) return size(sequence(operands[0]), node);
  if ((node.op == Op::item || node.op == Op::unpack) && is_derived(operands[0])) {
    const Sequence list = sequence(operands[0]);
    if (node.op == Op::unpack && !same_tree(size(list, node), operands[2])) cannot_follow(node);
    return list.pieces[piece_at(list, operands[1], true)].value;
  }
  const bool is_test = node.op == Op::any_over || node.op == Op::all_over;
  if ((node.op == Op::sum_over || is_test) && loops_over_list(node)) {
    Sequence list;
    collect(node, 0, {}, list);
    if (!is_test) return sum(list, std::identity(), node);
    const bool is_any = node.op == Op::any_over;
    const auto counts = [&](const Expr& test) { return is_any ? is_true(test) : negation(test); };
    return combined(is_any ? Op::greater : Op::equal, sum(list, counts, node), rules::number(0));
  }
  if (node.op == Op::choice) {
    const Expr test = value(operands[0]);
    if (rules::is_number(test)) return value(operands[test->value != 0 ? 1 : 2]);
  }
  if (node.op == Op::add || node.op == Op::subtract || node.op == Op::multiply)
    return combined(node.op, value(operands[0]), value(operands[1]));
  return folded(map_children(expr, [&](const Expr& child) { return value(child); }));
}

}  // namespace whowins::check
