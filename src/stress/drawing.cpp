// Builds a value in the shape that its demands name, item by item, and leaves the rest to a repair.
// The time is about linear in its size. Tested in tests/stress/inputs_test.cpp.
#include "stress/drawing.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <set>

#include "stress/distance.hpp"
#include "stress/repair.hpp"

namespace whowins::stress {
namespace {

/// The lists that the conditions name, and their numbers, by the level at which they could stand.
std::vector<std::vector<Datum>> constants_in(const Demands& demands) {
  const int depth = demands.declared().depth();
  std::vector<std::vector<Datum>> constants(static_cast<std::size_t>(depth) + 1);
  const auto add = [&](const auto& self, const Datum& value, int level) -> void {
    if (level >= 0) constants[static_cast<std::size_t>(level)].push_back(value);
    if (!value.is_list()) return;
    for (const Datum& item : value.items()) self(self, item, level + 1);
  };
  for (const Condition& condition : demands.conditions) {
    any_node(condition.expr, [&](const rules::Node& node) {
      if (node.op == rules::Op::number) add(add, node.value, depth);
      if (node.op == rules::Op::data) add(add, node.data, depth - node.type.depth);
      return false;
    });
  }
  return constants;
}

class Drawer {
 public:
  Drawer(const Demands& demands, const Room& room, Reach reach, Style style, problem::Names& names,
         Random& random, Budget& budget)
      : demands_(demands),
        room_(room),
        reach_(std::move(reach)),
        is_full_(style != Style::varied),
        names_(names),
        random_(random),
        budget_(budget),
        repairer_(room, constants_in(demands), random, budget),
        pattern_(pattern_for(style)),
        favourites_(1 + random.below(3)) {}

  std::optional<Datum> run(std::int64_t most_items, const Condition*& unmet) {
    Datum value = room_.depth() == 0 ? lone_number() : list(most_items);
    std::vector<int> misses(demands_.conditions.size());
    const auto distance = [&](const Datum& tried) {
      // A list's index makes `x in A` quick.
      names_.set(*demands_.field, tried.is_list() ? Datum::indexed(items_of(tried)) : tried);
      Integer sum;
      for (std::size_t i = 0; i < misses.size(); ++i) {
        const Integer one = distance_from(demands_.conditions[i].expr, names_.evaluator);
        misses[i] += one > 0;
        sum += one;
      }
      return sum;
    };
    if (!misses.empty() && !repairer_.repair(value, 0, 0, distance)) {
      unmet = &demands_.conditions[std::ranges::max_element(misses) - misses.begin()];
      return std::nullopt;
    }
    if (value.is_list()) value = Datum::indexed(items_of(value));
    names_.set(*demands_.field, value);
    return value;
  }

 private:
  enum class Pattern : std::uint8_t { even, any_length, ends, high, few, highest, lowest };

  Pattern pattern_for(Style style) {
    using enum Pattern;
    constexpr std::array mix{even, even, any_length, ends, high, few};
    if (style == Style::varied) return mix[random_.below(mix.size())];
    if (style == Style::full) return even;
    return style == Style::lowest ? lowest : demands_.is_distinct ? high : highest;
  }

  Integer number(const Domain& whole, const Integer& reach, Pattern pattern) {
    budget_.tick(30);
    const Domain domain = whole.within(reach);
    if (!domain.letters.empty()) {
      const Integer rank = number({0, std::ssize(domain.letters) - 1}, reach, pattern);
      return *domain.nth(rank.word());
    }
    const Integer width = domain.high - domain.low;
    const auto little = [&] { return std::min(width, Integer(random_.below(3) == 0)); };
    switch (pattern) {
      case Pattern::any_length: {
        const Integer size = random_.of_any_length(width);
        const bool is_negative = domain.high <= 0 || (domain.low < 0 && random_.below(2) == 0);
        return domain.nearest(domain.simplest() + (is_negative ? -size : size));
      }
      case Pattern::ends:
        return random_.below(2) == 0 ? domain.low + little() : domain.high - little();
      case Pattern::high: return domain.high - random_.quickly_between(0, width / 16);
      case Pattern::highest: return domain.high;
      case Pattern::lowest: return domain.low;
      case Pattern::few:
        if (drawn_.size() >= favourites_) return domain.nearest(drawn_[random_.below(favourites_)]);
        return drawn_.emplace_back(random_.quickly_between(domain.low, domain.high));
      default: return random_.quickly_between(domain.low, domain.high);
    }
  }

  Integer size(const Domain& domain, const Integer& reach) {
    Integer top = domain.within(reach).high;
    if (is_full_ || random_.below(3) == 0) return top;
    return random_.quickly_between(random_.below(3) == 0 ? domain.low : (domain.low + top) / 2,
                                   top);
  }

  Datum lone_number() {
    const Domain& domain = room_.numbers(0);
    if (domain.letters.empty() && (demands_.is_size || (demands_.is_limit && is_full_))) {
      return size(domain, reach_.numbers);
    }
    const rules::Expr& highest = demands_.declared().highest;
    const bool is_free = domain.letters.empty() && (!highest || is_number(highest));
    return number(domain, reach_.numbers,
                  is_full_ && is_free && pattern_ == Pattern::even ? Pattern::high : pattern_);
  }

  Datum part(std::size_t level, std::size_t place, std::int64_t most_items) {
    if (level == room_.depth()) return number(room_.numbers(place), reach_.numbers, pattern_);
    const Domain lengths = room_.length(level).within(std::min(reach_.length, Integer(most_items)));
    const bool can_be_full =
        is_full_ && lengths.high == room_.length(level).high && !demands_.is_distinct;
    const Integer length =
        can_be_full ? lengths.high : random_.quickly_between(lengths.low, lengths.high);
    std::vector<Datum> items(static_cast<std::size_t>(length.word()));
    for (std::size_t i = 0; i < items.size(); ++i) {
      items[i] = part(level + 1, i, most_items / std::ssize(items));
    }
    return Datum(std::move(items));
  }

  Datum list(std::int64_t most_items) {
    const std::int64_t length = size(room_.length(0), reach_.length).word();
    if (demands_.is_distinct) reach_.numbers = std::max(reach_.numbers, Integer(length));
    if (demands_.is_permutation) pattern_ = Pattern::even;
    for (const rules::Slot slot : demands_.apart_from) {
      for (const Datum& item : names_.value(slot).items()) seen_.insert(item);
    }
    // Enough for a list that must hold every value there is.
    spare_tries_ =
        200 +
        3 * length * static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(length)));
    items_.reserve(static_cast<std::size_t>(length));
    const std::int64_t each = std::max<std::int64_t>(most_items / (length + 1), 1);
    const bool is_built = demands_.is_permutation || demands_.is_tree;
    while (std::ssize(items_) < length) {
      items_.push_back(is_built ? part(1, items_.size(), each) : next_item(each));
    }
    if (demands_.is_tree) make_tree();
    const bool may_sort = demands_.item_rules.empty() && demands_.declared().columns.empty();
    if (!is_full_ && may_sort && random_.below(6) == 0) {
      std::ranges::sort(items_);
      if (random_.below(2) == 0) std::ranges::reverse(items_);
    }
    return in_shape(Datum(std::move(items_)), demands_);
  }

  /// How far `item` is from being fit to come next.
  Integer misfit(const Datum& item) {
    rules::Evaluator& evaluator = names_.evaluator;
    Integer sum;
    for (const ItemRule& rule : demands_.item_rules) {
      if (rule.index && items_.size() + 1 < rule.window) continue;
      if (rule.item) evaluator.set(*rule.item, item);
      if (rule.index) evaluator.set(*rule.index, Integer(std::ssize(items_)) - rule.lead);
      if (rule.window > 0) {
        const auto older = std::span(items_).last(std::min(rule.window - 1, items_.size()));
        std::vector<Datum> newest(older.begin(), older.end());
        newest.push_back(item);
        evaluator.set(demands_.declared().slot, Datum(std::move(newest)));
      }
      sum += distance_from(rule.condition, evaluator);
    }
    return sum;
  }

  Datum key_of(const Datum& item) {
    if (!demands_.key) return item;
    names_.evaluator.set(demands_.key_item, item);
    return names_.evaluator.datum(demands_.key);
  }

  Datum next_item(std::int64_t most_items) {
    constexpr int tries_by_chance = 3;
    const std::size_t place = items_.size();
    for (int tries = 1;; ++tries) {
      Datum item = part(1, place, most_items);
      if (spare_tries_ <= 0) return item;
      bool fits = misfit(item) == 0;
      if (!fits && tries >= tries_by_chance) {
        fits = repairer_.repair(item, 1, place, [&](const Datum& tried) { return misfit(tried); });
        if (!fits) spare_tries_ = spare_tries_ / 2;
      }
      if (fits && (!demands_.is_distinct || seen_.insert(key_of(item)).second)) return item;
      --spare_tries_;
      if (!fits || tries < 4 * tries_by_chance) continue;
      // The values within reach are running out.
      pattern_ = Pattern::even;
      if (std::has_single_bit(static_cast<unsigned>(tries))) {
        const Domain& domain = room_.numbers(place);
        reach_.numbers =
            std::max(reach_.numbers, std::min(reach_.numbers * 2 + 1, domain.high - domain.low));
        reach_.length += 1;
        ++most_items;
      }
    }
  }

  /// Puts the edges in the first two columns: a path, a star, a binary tree, a deep or a bushy one.
  void make_tree() {
    if (items_.empty() || room_.length(1).low < 2) return;
    std::vector<Integer> labels(items_.size() + 1);
    const int first = first_label(demands_.declared());
    for (std::size_t v = 0; v < labels.size(); ++v)
      labels[v] = static_cast<std::int64_t>(v) + first;
    const bool is_relabelled = is_full_ || random_.below(4) > 0;
    if (is_relabelled) random_.shuffle(labels);
    const std::size_t kind = is_full_ ? 3 + random_.below(2) : random_.below(6);
    std::vector<Datum> edges = std::exchange(items_, {});
    for (std::size_t v = 1; v < labels.size(); ++v) {
      const std::size_t parent = kind == 0   ? v - 1
                                 : kind == 1 ? 0
                                 : kind == 2 ? (v - 1) / 2
                                 : kind == 3 ? v - 1 - random_.below(std::min<std::size_t>(v, 3))
                                             : random_.below(v);
      std::vector<Datum> edge = items_of(edges[v - 1]);
      edge[0] = labels[parent];
      edge[1] = labels[v];
      if (is_relabelled && random_.below(2) == 0) std::swap(edge[0], edge[1]);
      if (!demands_.item_rules.empty() && misfit(Datum(edge)) > 0) std::swap(edge[0], edge[1]);
      items_.emplace_back(std::move(edge));
    }
    if (is_relabelled) random_.shuffle(items_);
  }

  const Demands& demands_;
  const Room& room_;
  Reach reach_;
  bool is_full_;
  problem::Names& names_;
  Random& random_;
  Budget& budget_;
  Repairer repairer_;
  Pattern pattern_;
  std::size_t favourites_;
  std::vector<Integer> drawn_;
  std::vector<Datum> items_;
  std::set<Datum> seen_;
  std::int64_t spare_tries_ = 0;
};

}  // namespace

std::optional<Datum> draw_value(const Demands& demands, const Room& room, const Reach& reach,
                                Style style, std::int64_t most_items, problem::Names& names,
                                Random& random, Budget& budget, const Condition*& unmet) {
  return Drawer(demands, room, reach, style, names, random, budget).run(most_items, unmet);
}

Datum in_shape(const Datum& list, const Demands& demands) {
  if (!list.is_list()) return list;
  std::vector<Datum> items = items_of(list);
  if (demands.is_permutation) {
    std::vector<std::size_t> places(items.size());
    std::iota(places.begin(), places.end(), 0);
    std::ranges::stable_sort(places, {}, [&](std::size_t i) -> const Datum& { return list[i]; });
    std::int64_t rank = 0;
    for (const std::size_t i : places) items[i] = Integer(++rank);
  }
  if (demands.rises || demands.falls) std::ranges::sort(items);
  if (demands.falls) std::ranges::reverse(items);
  if (demands.is_palindrome) std::copy_n(items.begin(), items.size() / 2, items.rbegin());
  return Datum(std::move(items));
}

}  // namespace whowins::stress
