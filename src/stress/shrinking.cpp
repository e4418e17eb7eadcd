// Delta debugging (Zeller and Hildebrandt) that knows the declarations: a size falls together with
// every list and label that depends on it. Tested in tests/stress/inputs_test.cpp.
#include "stress/shrinking.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <unordered_set>

namespace whowins::stress {
namespace {

using NumberChange = FunctionRef<Integer(const Integer&)>;

void each_number(const Datum& value, FunctionRef<void(const Integer&)> visit) {
  if (!value.is_list()) return visit(value.number());
  for (const Datum& item : value.items()) each_number(item, visit);
}

Datum with_numbers(const Datum& value, NumberChange change) {
  if (!value.is_list()) return change(value.number());
  std::vector<Datum> items = items_of(value);
  for (Datum& item : items) item = with_numbers(item, change);
  return Datum(std::move(items));
}

struct Stretch {
  std::int64_t first;
  std::int64_t count;

  /// What becomes of a place when these go. One of these becomes the one before.
  [[nodiscard]] Integer after(const Integer& place) const {
    return place < first ? place : std::max(place - count, Integer(first - 1));
  }
};

/// Without these items of each list at `level`.
Datum without(const Datum& list, std::size_t level, Stretch gone) {
  std::vector<Datum> items;
  for (std::int64_t i = 0; const Datum& item : list.items()) {
    if (level > 0) items.push_back(without(item, level - 1, gone));
    if (level == 0 && (i < gone.first || i >= gone.first + gone.count)) items.push_back(item);
    ++i;
  }
  return Datum(std::move(items));
}

/// Each vertex that goes is merged into a neighbour. Labels start at `base`, and do not change.
Datum contracted(const Datum& tree, const Integer& base, Stretch gone) {
  const auto vertices = std::ssize(tree.items()) + 1;
  std::vector<std::vector<std::pair<std::int64_t, std::size_t>>> edges_at(tree.size() + 1);
  const auto end_of = [&](std::size_t edge, std::size_t side) {
    return std::clamp<std::int64_t>((tree[edge][side].number() - base).word(), 0, vertices - 1);
  };
  for (std::size_t edge = 0; edge < tree.size(); ++edge) {
    if (tree[edge].size() < 2) return tree;
    edges_at[end_of(edge, 0)].emplace_back(end_of(edge, 1), edge);
    edges_at[end_of(edge, 1)].emplace_back(end_of(edge, 0), edge);
  }
  std::vector<std::int64_t> heir(edges_at.size(), -1);
  std::vector<std::int64_t> queue{gone.first > 0 ? 0 : vertices - 1};
  heir[queue[0]] = queue[0];
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const auto& [next, edge] : edges_at[queue[i]]) {
      if (heir[next] >= 0) continue;
      heir[next] = gone.first <= next && next < gone.first + gone.count ? heir[queue[i]] : next;
      queue.push_back(next);
    }
  }
  std::vector<Datum> kept;
  for (std::size_t edge = 0; edge < tree.size(); ++edge) {
    std::vector<Datum> row = items_of(tree[edge]);
    for (const std::size_t side : {0, 1}) row[side] = base + heir[end_of(edge, side)];
    if (row[0] != row[1]) kept.emplace_back(std::move(row));
  }
  return Datum(std::move(kept));
}

class Shrinker {
 public:
  Shrinker(ValidInput input, InputMaker& maker, FunctionRef<bool(const ValidInput&)> keeps,
           Budget& budget)
      : best_(std::move(input)), maker_(maker), keeps_(keeps), budget_(budget) {}

  void run() {
    for (std::string before; std::exchange(before, best_.text) != best_.text;) {
      drop_stretches([&] { return std::ssize(best_.values.cases); },
                     [&](Stretch gone) {
                       problem::Input input = best_.values;
                       const auto first = input.cases.begin() + gone.first;
                       input.cases.erase(first, first + gone.count);
                       return !input.cases.empty() && offer(std::move(input));
                     });
      each_field([&](const Spot& spot) {
        spot.field->is_size && !at(spot).is_list() ? drop_by_size(spot) : drop_items(spot);
      });
      std::vector<Spot> plain;
      each_field([&](const Spot& spot) {
        if (!spot.field->is_size && !spot.field->is_tree) plain.push_back(spot);
      });
      lower_together(plain);
      for (const Spot& spot : plain) {
        if (plain.size() > 1 && at(spot).is_list()) lower_together({spot});
      }
      each_field([&](const Spot& spot) { lower_each(spot); });
    }
  }

 private:
  /// A field in one case, or a part of it.
  struct Spot {
    const Demands* field;
    std::size_t in_case;
    std::vector<std::size_t> path{};

    [[nodiscard]] auto& in(auto& input) const {
      return (field->is_in_header ? input.header : input.cases[in_case]).values[field->place];
    }
    [[nodiscard]] Spot item(std::size_t place) const {
      Spot inner = *this;
      inner.path.push_back(place);
      return inner;
    }
  };

  void each_field(FunctionRef<void(const Spot&)> visit) {
    for (const Demands& field : maker_.fields()) {
      const std::size_t cases = field.is_count       ? 0
                                : field.is_in_header ? 1
                                                     : best_.values.cases.size();
      for (std::size_t one = 0; one < cases; ++one) visit({&field, one});
    }
  }

  /// 0 if it is there no more.
  [[nodiscard]] Datum at(const Spot& spot) const {
    Datum value = spot.in(best_.values);
    for (const std::size_t place : spot.path) {
      if (place >= value.size()) return {};
      value = Datum(value[place]);
    }
    return value;
  }

  static Datum replaced(const Datum& whole, std::span<const std::size_t> path, const Datum& part) {
    if (path.empty()) return part;
    std::vector<Datum> items = items_of(whole);
    if (path[0] < items.size()) items[path[0]] = replaced(whole[path[0]], path.subspan(1), part);
    return Datum(std::move(items));
  }

  bool offer(const Spot& spot, const Datum& part) {
    problem::Input input = best_.values;
    spot.in(input) = replaced(spot.in(input), spot.path, part);
    return offer(std::move(input));
  }

  bool offer(problem::Input input) {
    std::optional<ValidInput> valid = maker_.fitted(std::move(input), budget_);
    if (!valid || !is_smaller_input(*valid, best_)) return false;
    if (!tried_.insert(std::hash<std::string>()(valid->text)).second || !keeps_(*valid))
      return false;
    best_ = std::move(*valid);
    return true;
  }

  /// Long ones first. Where there are very many, it leaves the short ones for a later round.
  static void drop_stretches(FunctionRef<std::int64_t()> length, FunctionRef<bool(Stretch)> drop) {
    constexpr std::int64_t most_stretches = 64;
    auto count = static_cast<std::int64_t>(
        std::bit_floor(static_cast<std::uint64_t>(std::max<std::int64_t>(length(), 0))));
    for (; count > 0; count /= 2) {
      const bool are_many = length() / count > most_stretches;
      const std::int64_t stride = length() <= most_stretches / 4 ? 1 : count;
      for (std::int64_t first = length() - count; first >= 0;) {
        if (drop({first, count})) {
          first = std::min(first, length() - count);
        } else {
          first = are_many ? -1 : first - stride;
        }
      }
    }
  }

  void drop_by_size(const Spot& size) {
    const auto length = [&] { return std::min(at(size).number().word(), max_list_items); };
    drop_stretches(length, [&](Stretch gone) {
      return offer(with_size_cut(size, gone, true)) || offer(with_size_cut(size, gone, false));
    });
  }

  /// With `relabels`, the numbers that the size limits are taken to name the places that it counts.
  [[nodiscard]] problem::Input with_size_cut(const Spot& size, Stretch gone, bool relabels) {
    problem::Input input = best_.values;
    const auto follows = [&](const rules::Expr& end) {
      return depends_on(end, size.field->declared().slot, maker_.rules());
    };
    each_field([&](const Spot& spot) {
      if (!size.field->is_in_header && (spot.field->is_in_header || spot.in_case != size.in_case))
        return;
      const rules::Declaration& declared = spot.field->declared();
      const Integer base = first_label(declared);
      Datum& value = spot.in(input);
      const bool is_contracted = spot.field->is_tree && follows(declared.lengths[0].highest);
      if (is_contracted) value = contracted(value, base, gone);
      for (std::size_t level = 0; level < declared.lengths.size() && !is_contracted; ++level) {
        if (follows(declared.lengths[level].highest)) value = without(value, level, gone);
      }
      if (is_contracted || (relabels && !spot.field->is_size && !spot.field->is_permutation &&
                            follows(declared.highest))) {
        value = with_numbers(value,
                             [&](const Integer& label) { return gone.after(label - base) + base; });
      }
    });
    size.in(input) = at(size).number() - gone.count;
    return input;
  }

  void drop_items(const Spot& spot) {
    const std::vector<rules::Interval>& lengths = spot.field->declared().lengths;
    const auto length = [&] { return at(spot).is_list() ? std::ssize(at(spot).items()) : 0; };
    const auto deeper = std::span(lengths).subspan(spot.path.size());
    if (std::ranges::all_of(deeper, &rules::Interval::is_exact)) return;
    if (!deeper[0].is_exact()) {
      drop_stretches(length, [&](Stretch gone) { return offer(spot, without(at(spot), 0, gone)); });
    }
    for (std::int64_t i = 0; i < length(); ++i) drop_items(spot.item(i));
  }

  /// Moves `value` towards 0, by as much as `lower` takes. Steps of 2 keep a parity.
  static void descend(Integer value, FunctionRef<bool(const Integer&)> lower) {
    const int sign = value < 0 ? -1 : 1;
    for (const int plain : {0, 1, 2, 3}) {
      if (plain < abs(value) && lower(plain * sign)) return;
    }
    if (value < 0 && lower(-value)) return;
    for (std::int64_t bit = value.bit_length(); bit-- > 0;) {
      const Integer step(mpz_class(mpz_class(1) << static_cast<mp_bitcnt_t>(bit)));
      if (step < abs(value) && lower(value - step * sign)) value -= step * sign;
    }
  }

  /// A failure may rest on how some numbers compare, so that none can fall alone.
  void lower_together(const std::vector<Spot>& spots) {
    const auto offer_all = [&](NumberChange change) {
      problem::Input input = best_.values;
      for (const Spot& spot : spots) spot.in(input) = with_numbers(spot.in(input), change);
      return offer(std::move(input));
    };
    const auto counted = [&] {
      std::map<Integer, std::int64_t> counts;
      for (const Spot& spot : spots)
        each_number(at(spot), [&](const Integer& number) { ++counts[number]; });
      return counts;
    };
    std::map<Integer, Integer> ranks;
    for (const auto& [number, count] : counted()) ranks.emplace(number, std::ssize(ranks) + 1);
    offer_all([&](const Integer& number) { return ranks[number]; });
    for (const int shift : {16, 4, 1}) {
      while (offer_all([&](const Integer& number) { return number / (1 << shift); })) {
      }
    }
    constexpr int most_steps = 8;
    for (const int step : {2, 1}) {
      for (int i = 0;
           i < most_steps && offer_all([&](const Integer& number) { return number - step; }); ++i) {
      }
    }
    for (const auto& [number, count] : counted()) {
      if (count < 2) continue;
      Integer now = number;
      descend(now, [&](const Integer& lower) {
        const bool is_kept =
            offer_all([&](const Integer& old) { return old == now ? lower : old; });
        if (is_kept) now = lower;
        return is_kept;
      });
    }
  }

  void lower_each(const Spot& spot) {
    if (!at(spot).is_list()) {
      return descend(at(spot).number(), [&](const Integer& lower) { return offer(spot, lower); });
    }
    for (std::size_t i = 0; at(spot).is_list() && i < at(spot).size(); ++i)
      lower_each(spot.item(i));
    if (!at(spot).is_list()) return;
    offer(spot, in_order(at(spot)));
  }

  ValidInput best_;
  InputMaker& maker_;
  FunctionRef<bool(const ValidInput&)> keeps_;
  Budget& budget_;
  std::unordered_set<std::size_t> tried_;
};

}  // namespace

bool is_smaller_input(const ValidInput& a, const ValidInput& b) {
  const auto key = [](const ValidInput& input) {
    return std::tuple<std::size_t, std::int64_t, const Integer&, std::size_t, const std::string&>(
        input.values.cases.size(), input.items, input.magnitude, input.text.size(), input.text);
  };
  return key(a) < key(b);
}

void shrink(ValidInput input, InputMaker& maker, FunctionRef<bool(const ValidInput&)> keeps,
            Budget budget) {
  try {
    Shrinker(std::move(input), maker, keeps, budget).run();
  } catch (const OutOfSteps&) {
    return;
  }
}

}  // namespace whowins::stress
