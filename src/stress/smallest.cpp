// Deals an excess of 0, 1, 2 and so on among the numbers and lengths, in every way.
// Tested in tests/stress/inputs_test.cpp.
#include "stress/smallest.hpp"

#include <algorithm>

#include "stress/distance.hpp"

namespace whowins::stress {
namespace {

class Enumerator {
 public:
  Enumerator(InputMaker& maker, std::size_t count, Budget& budget)
      : maker_(maker),
        count_(count),
        budget_(budget),
        names_(maker.rules(), budget),
        input_{maker.blank(true), {maker.blank(false)}} {}

  void deal(std::size_t index, std::int64_t excess) {
    if (index == maker_.fields().size()) return excess == 0 ? keep() : void();
    const Demands& field = maker_.fields()[index];
    const Room room = maker_.room_of(field, names_);
    if (room.is_empty() || room.fewest_items() > most_items) return;
    const auto go_on = [&](const Datum& value, std::int64_t left) {
      (field.is_in_header ? input_.header : input_.cases[0]).values[field.place] = value;
      names_.set(*field.field, value);
      if (std::ranges::all_of(field.conditions, [&](const auto& one) { return may_hold(one); })) {
        deal(index + 1, left);
      }
    };
    if (!field.is_count) return each_value(room, 0, 0, excess, go_on);
    copies_ = room.numbers(0).nearest(1).word();
    if (0 < copies_ && copies_ <= most_items) go_on(Integer(copies_), excess);
  }

  std::vector<ValidInput> found;

 private:
  /// It recurses for each.
  static constexpr std::int64_t most_items = 100;
  using Visitor = FunctionRef<void(const Datum&, std::int64_t left)>;

  bool may_hold(const Condition& condition) {
    const auto is_total = [](const rules::Node& node) { return node.op == rules::Op::total; };
    return any_node(condition.expr, is_total) ||
           distance_from(condition.expr, names_.evaluator) == 0;
  }

  void each_value(const Room& room, std::size_t level, std::size_t place, std::int64_t excess,
                  Visitor visit) {
    const Domain& domain = level == room.depth() ? room.numbers(place) : room.length(level);
    for (std::int64_t rank = 0; rank <= excess && found.size() < count_; ++rank) {
      budget_.tick(100);
      const std::optional<Integer> value = domain.nth(rank);
      if (!value) return;
      if (level == room.depth()) {
        visit(*value, excess - rank);
      } else {
        std::vector<Datum> items(static_cast<std::size_t>(value->word()));
        each_list(room, level, items, 0, excess - rank, visit);
      }
    }
  }

  void each_list(const Room& room, std::size_t level, std::vector<Datum>& items, std::size_t place,
                 std::int64_t excess, Visitor visit) {
    if (place == items.size()) return visit(Datum(items), excess);
    each_value(room, level + 1, place, excess, [&](const Datum& item, std::int64_t left) {
      items[place] = item;
      each_list(room, level, items, place + 1, left, visit);
    });
  }

  void keep() {
    problem::Input input = input_;
    input.cases.resize(static_cast<std::size_t>(copies_), input_.cases[0]);
    if (auto valid = maker_.checked(std::move(input), budget_)) found.push_back(std::move(*valid));
  }

  InputMaker& maker_;
  std::size_t count_;
  Budget& budget_;
  problem::Names names_;
  problem::Input input_;
  std::int64_t copies_ = 1;
};

}  // namespace

std::vector<ValidInput> smallest_inputs(InputMaker& maker, std::size_t count, Budget budget) {
  constexpr std::int64_t most_excess = 200;
  Enumerator all(maker, count, budget);
  try {
    for (std::int64_t excess = 0; excess <= most_excess && all.found.size() < count; ++excess) {
      all.deal(0, excess);
    }
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::interrupted) throw;
  }
  return std::move(all.found);
}

}  // namespace whowins::stress
