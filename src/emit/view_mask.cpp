// Bit p says whether the list has item p of a universe: the start's list if it only loses items,
// and else all the numbers that it may hold. A loop over its items, or over its places, becomes one
// over the bits that are set. A number that moves in step with its sum is worked out from it.
#include "emit/linear.hpp"
#include "emit/views.hpp"

namespace whowins::emit {
namespace {

constexpr int most_bits = 62;

class Masker {
 public:
  /// With no `items`, the universe is `count` numbers from `lowest` on.
  Masker(Model& model, Declaration list, Expr items, Expr lowest, Expr count, Budget& budget)
      : model_(model),
        list_(std::move(list)),
        items_(std::move(items)),
        lowest_(std::move(lowest)),
        count_(std::move(count)),
        facts_(model.about_input(budget)) {}

  [[nodiscard]] Expr all_bits() const { return minus(bit(count_), one_); }
  [[nodiscard]] const Declaration& mask() const { return mask_; }
  /// Whether all the uses so far are ones that a mask can serve.
  [[nodiscard]] bool fits() const {
    return fits_ && !(uses_order_ && shuffles_ && !list_.is_sorted);
  }

  Expr over_bits(const Expr& expr) {
    const Op op = expr->op;
    const std::vector<Expr>& operands = expr->operands;
    if (op == Op::length && mentions(operands[0], list_.slot)) return length(operands[0]);
    if (op == Op::item && is_list(operands[0]) && bit_for(operands[1], places_))
      return item_at(bit_for(operands[1], places_));
    if (op == Op::member && is_list(operands[1])) return has(over_bits(operands[0]));
    if (is_comparison(op) && bit_for(operands[0], places_) && bit_for(operands[1], places_))
      return op_of(op, {bit_for(operands[0], places_), bit_for(operands[1], places_)});
    fits_ &= !is_list(expr);
    if (expr->clauses.empty())
      return map_children(expr, [&](const Expr& part) { return over_bits(part); });
    uses_order_ |= op == Op::comprehension && mentions(expr, list_.slot);
    rules::Node node = *expr;
    node.clauses = over_bits(node.clauses);
    for (Expr& operand : node.operands) operand = over_bits(operand);
    return make(std::move(node));
  }

  /// For each part, it gives what is added to the sum of the items, and to their number.
  std::vector<std::array<LinearForm, 2>> over_bits(rules::MoveRule& move, std::size_t coordinate) {
    const std::vector<Clause> written = std::exchange(move.clauses, {});
    move.clauses = over_bits(written);
    std::vector<std::array<LinearForm, 2>> changes;
    for (std::vector<Expr>& part : move.parts) {
      Edit edit{name_of(mask_)};
      fits_ &= follow(part[coordinate], written, move.clauses, edit);
      part[coordinate] = edit.mask;
      for (Expr& value : part) value = over_bits(value);
      changes.push_back({edit.sum, edit.length});
    }
    if (move.gain) move.gain = over_bits(move.gain);
    for (Expr& count : move.counts) count = over_bits(count);
    return changes;
  }

  /// The sum of the items or their number, less that at the start.
  Expr change_since_start(bool is_of_sum) {
    const Clause loop = loop_over_bits(rules::number(0), minus(count_, one_));
    const Expr is_set = is_bit_set(name_of(loop));
    const Expr sum = rules::make(
        {.op = Op::sum_over,
         .operands = {is_of_sum ? item_at(name_of(loop)) : one_},
         .clauses = {loop, only_if(items_ ? op_of(Op::logical_not, {is_set}) : is_set)}});
    return items_ ? op_of(Op::negate, {sum}) : sum;
  }

 private:
  using Bits = std::map<Slot, Expr>;
  struct Edit {
    Expr mask;
    LinearForm sum{};
    LinearForm length{};
    std::vector<Expr> cleared{};
  };

  [[nodiscard]] bool is_list(const Expr& expr) const { return is_name(expr, list_.slot); }
  [[nodiscard]] Expr bit(const Expr& place) const { return op_of(Op::shift_left, {one_, place}); }
  [[nodiscard]] Expr is_bit_set(const Expr& place) const {
    return op_of(Op::bit_and, {op_of(Op::shift_right, {name_of(mask_), place}), one_});
  }
  [[nodiscard]] Expr item_at(const Expr& place) const {
    return items_ ? op_of(Op::item, {items_, place}, list_.type().item())
                  : collected(op_of(Op::add, {lowest_, place}));
  }
  static Expr bit_for(const Expr& name, const Bits& bits) {
    return is_name(name) && bits.contains(name->slot) ? bits.at(name->slot) : nullptr;
  }
  Clause loop_over_bits(const Expr& first, const Expr& last) {
    return {Clause::Kind::loop, model_.new_name("bit"), op_of(Op::range, {first, last, one_}, {1})};
  }

  Expr length(const Expr& list) {
    const std::vector<Expr>& operands = list->operands;
    if (is_list(list)) return op_of(Op::popcount, {name_of(mask_)});
    if (list->op == Op::sorted) return length(operands[0]);
    if (list->op == Op::join) return op_of(Op::add, {length(operands[0]), length(operands[1])});
    return length_of(over_bits(list));
  }

  Expr has(const Expr& item) {
    if (!items_) {
      const Expr place = collected(minus(item, lowest_));
      const Expr is_inside = op_of(
          Op::logical_and, {at_most(rules::number(0), place), op_of(Op::less, {place, count_})});
      return op_of(Op::logical_and, {is_inside, is_bit_set(place)});
    }
    const Clause loop = loop_over_bits(rules::number(0), minus(count_, one_));
    std::vector<Expr> sides{item_at(name_of(loop)), item};
    if (item->type.is_list()) sides = {op_of(Op::order, sides), rules::number(0)};
    return rules::make({.op = Op::any_over,
                        .operands = {op_of(Op::equal, sides)},
                        .clauses = {loop, only_if(is_bit_set(name_of(loop)))}});
  }

  /// The name of a place in `name + offset`.
  [[nodiscard]] Expr bit_at_offset(const Expr& index, const Integer& offset) const {
    return bit_for(readable(LinearForm(index) + -offset), places_);
  }

  /// A range of bits that holds those of a range of places, if that lies inside the list.
  [[nodiscard]] std::optional<std::array<Expr, 2>> bits_of_places(const Expr& source) const {
    if (source->op != Op::range || !is_number(source->operands[2], 1)) return std::nullopt;
    const Expr after = bit_at_offset(source->operands[0], 1);
    const Expr before = bit_at_offset(source->operands[1], -1);
    const LinearForm spare =
        LinearForm(length_of(name_of(list_))) - LinearForm(source->operands[1]);
    if ((!after && !is_number(source->operands[0], 0)) ||
        (!before && (!spare.is_constant() || spare.constant() < 1)))
      return std::nullopt;
    return {{after ? op_of(Op::add, {after, one_}) : rules::number(0),
             minus(before ? before : count_, one_)}};
  }

  std::vector<Clause> over_bits(const std::vector<Clause>& written) {
    std::vector<Clause> clauses;
    for (Clause clause : written) {
      if (clause.kind != Clause::Kind::condition) {
        places_.erase(clause.slot);
        items_by_name_.erase(clause.slot);
      }
      const bool is_of_items = is_loop(clause) && is_list(clause.expr);
      const auto ends = !is_loop(clause) ? std::nullopt
                        : is_of_items
                            ? std::optional(std::array{rules::number(0), minus(count_, one_)})
                            : bits_of_places(clause.expr);
      if (!ends) {
        clause.expr = over_bits(clause.expr);
        clauses.push_back(clause);
        continue;
      }
      const Expr place = name_of(clauses.emplace_back(loop_over_bits((*ends)[0], (*ends)[1])));
      (is_of_items ? items_by_name_ : places_)[clause.slot] = place;
      uses_order_ |= !is_of_items;
      const Expr below = op_of(Op::bit_and, {name_of(mask_), minus(bit(place), one_)});
      clauses.push_back(only_if(is_bit_set(place)));
      clauses.push_back({Clause::Kind::binding, clause.slot,
                         is_of_items ? item_at(place) : op_of(Op::popcount, {below})});
      if (is_of_items || bit_at_offset(clause.expr->operands[1], -1)) continue;
      const Expr& last = clause.expr->operands[1];
      if (LinearForm(last) + 1 != LinearForm(length_of(name_of(list_))))
        clauses.push_back(only_if(at_most(rules::variable(clause.slot), over_bits(last))));
    }
    return clauses;
  }

  /// The bit that `remove` or `without` clears, after those that are cleared already.
  Expr bit_to_clear(const Expr& edit, const std::vector<Expr>& cleared, Facts& facts) {
    const auto is_below = [&](const Expr& a, const Expr& b) {
      return facts.proves(op_of(Op::less, {a, b}));
    };
    for (const auto& [name, place] : edit->op == Op::without ? items_by_name_ : places_) {
      std::int64_t below = 0;
      const bool is_apart = std::ranges::all_of(cleared, [&](const Expr& other) {
        below += is_below(other, place);
        return is_below(other, place) || is_below(place, other);
      });
      const bool is_it = edit->op == Op::without
                             ? is_name(edit->operands[1], name)
                             : is_name(readable(LinearForm(edit->operands[1]) + below), name);
      if (is_apart && is_it) return place;
    }
    return nullptr;
  }

  /// False unless the target is the list with items taken away, or with new ones added.
  bool follow(const Expr& target, const std::vector<Clause>& written,
              const std::vector<Clause>& clauses, Edit& edit) {
    if (is_list(target)) return true;
    const std::vector<Expr>& operands = target->operands;
    if (target->op == Op::join) {
      const bool is_first = is_list(operands[0]);
      const Expr added = operands[is_first ? 1 : 0];
      if (items_ || !is_list(operands[is_first ? 0 : 1]) || added->op != Op::list ||
          added->operands.size() != 1)
        return false;
      const Expr is_new =
          op_of(Op::logical_not, {op_of(Op::member, {added->operands[0], name_of(list_)})});
      const Expr item = over_bits(added->operands[0]);
      edit = {op_of(Op::bit_or, {edit.mask, bit(collected(minus(item, lowest_)))}),
              LinearForm(item), LinearForm(1)};
      shuffles_ = true;
      return std::ranges::any_of(written, [&](const Clause& clause) {
        return clause.kind == Clause::Kind::condition && same_tree(clause.expr, is_new);
      });
    }
    if ((target->op != Op::remove && target->op != Op::without) || operands[0]->op == Op::join ||
        !follow(operands[0], written, clauses, edit))
      return false;
    Facts facts = facts_;
    for (const Clause& clause : clauses) facts.enter(clause);
    const Expr place = bit_to_clear(target, edit.cleared, facts);
    if (!place) return false;
    // `without` takes the first of equal items, whichever the loop stands at.
    shuffles_ |= target->op == Op::without;
    edit.mask = op_of(Op::bit_xor, {edit.mask, bit(place)});
    if (list_.depth() == 1) edit.sum = edit.sum - LinearForm(item_at(place));
    edit.length = edit.length + -1;
    edit.cleared.push_back(place);
    return true;
  }

  Model& model_;
  Declaration list_;
  Expr items_;
  Expr lowest_;
  Expr count_;
  Facts facts_;
  Expr one_ = rules::number(1);
  Declaration mask_ = new_coordinate(model_, list_, "bits_of_", rules::number(0), all_bits());
  // The bit at which each loop's name stands.
  Bits places_;
  Bits items_by_name_;
  bool fits_ = true;
  bool uses_order_ = false;
  bool shuffles_ = false;  // The list's order may not be that of its bits.
};

using Changes = std::vector<std::vector<std::array<LinearForm, 2>>>;

/// The number that a measure of the list is multiplied by, in every move's change to a coordinate.
std::optional<Integer> pace_of(const Model& model, std::size_t coordinate, const Changes& changes,
                               std::size_t measure) {
  std::optional<Integer> pace;
  const LinearForm own(name_of(model.rules.coordinates[coordinate]));
  for (std::size_t m = 0; m < changes.size(); ++m) {
    const rules::MoveRule& move = model.rules.moves[m];
    const rules::Substitution lets = lets_of(move.clauses);
    for (std::size_t part = 0; part < move.parts.size(); ++part) {
      const LinearForm change = LinearForm(substitute(move.parts[part][coordinate], lets)) - own;
      const LinearForm of_list(substitute(changes[m][part][measure].to_expr(), lets));
      for (const int tried : {1, -1}) {
        if (!pace && change != LinearForm() && change == of_list * tried) pace = tried;
      }
      if (change != of_list * pace.value_or(0) || (!pace && of_list != LinearForm()))
        return std::nullopt;
    }
  }
  return pace;
}

void drop_followers(Model& model, Masker& masker, const Changes& changes) {
  for (std::size_t i = model.rules.named_coordinates(); i-- > 0;) {
    const Declaration name = model.rules.coordinates[i];
    const Expr first =
        name.is_list() || name.slot == masker.mask().slot ? nullptr : fixed_start(model, i);
    for (std::size_t measure = 0; first && measure < 2; ++measure) {
      const std::optional<Integer> pace = pace_of(model, i, changes, measure);
      if (!pace) continue;
      for (rules::MoveRule& move : model.rules.moves) {
        for (std::vector<Expr>& part : move.parts)
          part.erase(part.begin() + static_cast<std::ptrdiff_t>(i));
      }
      replace_coordinate(model, i, {}, {});
      const Expr value =
          readable(LinearForm(first) + LinearForm(masker.change_since_start(measure == 0)) * *pace);
      model.rules.change_expressions(
          [&](const Expr& expr) { return substitute(expr, {{name.slot, value}}); });
      return;
    }
  }
}

}  // namespace

std::optional<Model> with_mask(Model model, std::size_t coordinate, Budget& budget) {
  const Expr first = fixed_start(model, coordinate);
  if (!first) return std::nullopt;
  expose_edits(model, coordinate);
  const Declaration list = model.rules.coordinates[coordinate];
  Facts input = model.about_input(budget);
  const Integer longest = input.shape(first).lengths[0].high;
  const bool grows = longest == 0;
  const Range& numbers = model.closed[coordinate].numbers;
  if (grows ? list.depth() > 1 || numbers.size() > most_bits : longest > most_bits)
    return std::nullopt;
  Masker masker(model, list, grows ? nullptr : first, rules::number(numbers.low),
                grows ? rules::number(numbers.high - numbers.low + 1) : length_of(first), budget);
  for (rules::Ending& ending : model.rules.endings)
    ending.change_expressions([&](const Expr& expr) { return masker.over_bits(expr); });
  Changes changes;
  for (rules::MoveRule& move : model.rules.moves)
    changes.push_back(masker.over_bits(move, coordinate));
  if (!masker.fits()) return std::nullopt;
  replace_coordinate(model, coordinate, {masker.mask()},
                     {grows ? rules::number(0) : masker.all_bits()});
  drop_followers(model, masker, changes);
  return model;
}

}  // namespace whowins::emit
