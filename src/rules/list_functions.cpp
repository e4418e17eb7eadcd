#include "rules/list_functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "rules/arithmetic.hpp"

namespace whowins::rules {
namespace {

using Items = std::span<const Datum>;

Datum list_of(std::initializer_list<Items> pieces, Budget& budget) {
  ListBuilder list(budget);
  for (const Items piece : pieces) list.add_all(piece);
  return list.take();
}

Datum slice_of(const Datum& list, const Integer& first, const Integer& last) {
  if (last < first) return list.slice(0, 0);
  const std::size_t start = place_in(first, list.size());
  return list.slice(start, place_in(last, list.size()) - start + 1);
}

std::vector<Datum> sorted_items(const Datum& list, Budget& budget) {
  ListBuilder copy(budget);
  copy.add_all(list.items());
  budget.tick(2 * list.weight() * static_cast<std::int64_t>(std::bit_width(list.size())));
  std::vector<Datum> items = copy.take_items();
  std::sort(items.begin(), items.end());
  return items;
}

Datum runs_of(const Datum& list, Budget& budget) {
  ListBuilder runs(budget);
  for (std::size_t first = 0, end = 1; end <= list.size(); ++end) {
    if (end < list.size() && list[end] == list[first]) continue;
    runs.add(list.slice(first, end - first));
    first = end;
  }
  return runs.take();
}

Datum text_of(const Datum& value, Budget& budget) {
  if (!value.is_list()) {
    budget.tick(4 * value.number().bit_length());
    return Datum::of_text(value.number().to_string());
  }
  for (const Datum& code : value.items()) {
    if (code.number() < 0 || code.number() > 255) {
      throw Fault(fmt::format("{} is not a character's code, which is in 0..255",
                              shortened(code.number())));
    }
  }
  return value;
}

std::span<const Datum> as_pair(const Datum& edge) {
  if (edge.size() != 2) throw Fault(fmt::format("an edge has 2 ends, not {}", edge.size()));
  return edge.items();
}

Datum neighbours_of(const Datum& edges, const Datum& vertex, Budget& budget) {
  ListBuilder ends(budget);
  for (const Datum& edge : edges.items()) {
    if (as_pair(edge)[0] == vertex) {
      ends.add(edge[1]);
    } else if (edge[1] == vertex) {
      ends.add(edge[0]);
    }
  }
  return ends.take();
}

bool is_tree(const Integer& vertices, const Datum& edges) {
  if (vertices != std::ssize(edges.items()) + 1) return false;
  std::vector<std::size_t> leader(edges.size() + 2);
  std::iota(leader.begin(), leader.end(), 0);
  const auto root_of = [&](const Datum& end) {
    auto vertex = static_cast<std::size_t>(end.number().word());
    while (leader[vertex] != vertex) vertex = leader[vertex] = leader[leader[vertex]];
    return vertex;
  };
  const auto is_vertex = [&](const Datum& end) {
    return 1 <= end.number() && end.number() <= vertices;
  };
  return std::ranges::all_of(edges.items(), [&](const Datum& edge) {
    if (!std::ranges::all_of(as_pair(edge), is_vertex)) return false;
    const std::size_t first = root_of(edge[0]);
    const std::size_t second = root_of(edge[1]);
    leader[first] = second;
    return first != second;
  });
}

bool is_increasing(Items items) {
  return std::adjacent_find(items.begin(), items.end(), std::greater_equal<>()) == items.end();
}

bool is_permutation(const Datum& list, Budget& budget) {
  const std::vector<Datum> items = sorted_items(list, budget);
  return items.empty() || (is_increasing(items) && items.front().number() == 1 &&
                           items.back().number() == std::ssize(items));
}

}  // namespace

void ListBuilder::count(const Datum& item) {
  const std::int64_t weight = 1 + item.weight();
  weight_ += weight;
  if (weight_ > max_list_items) {
    throw TooLarge(fmt::format("a list of the rules has more than {} items", max_list_items));
  }
  meter_.add(static_cast<double>(weight) * sizeof(Datum) +
             (item.is_list() ? 0 : extra_bytes(item.number())));
}

void ListBuilder::add(const Datum& item) {
  count(item);
  items_.push_back(item);
}

void ListBuilder::add_all(std::span<const Datum> items) {
  for (const Datum& item : items) count(item);
  items_.insert(items_.end(), items.begin(), items.end());
}

std::vector<Datum> ListBuilder::take_items() {
  constexpr std::int64_t steps_for_a_list = 30;
  budget_.tick(steps_for_a_list);
  return std::move(items_);
}

std::size_t place_in(const Integer& index, std::size_t size) {
  if (index < 0 || index >= static_cast<std::int64_t>(size)) {
    throw Fault(fmt::format("index {} is out of range: the list has {} item{}, from index 0",
                            shortened(index), size, size == 1 ? "" : "s"));
  }
  return static_cast<std::size_t>(index.word());
}

Datum apply_to_lists(Op op, std::span<const Datum> operands, Budget& budget) {
  const Datum& list = operands[0];
  const Datum& last = operands.back();
  if (op != Op::slice && op != Op::unpack) budget.tick(list.weight() + last.weight());
  if (op == Op::text) return text_of(list, budget);
  if (op == Op::tree) return Integer(is_tree(list.number(), last));
  const Items items = list.items();
  switch (op) {
    case Op::join: return list_of({items, last.items()}, budget);
    case Op::order: return Integer(list < last ? -1 : list > last);
    case Op::slice:
      return slice_of(list, operands[1].number(),
                      operands.size() == 3 ? last.number() : std::ssize(items) - 1);
    case Op::unpack:
      if (last.number() != std::ssize(items)) {
        throw Fault(fmt::format("these are {} names, but the list has {} items",
                                last.number().word(), items.size()));
      }
      return items[static_cast<std::size_t>(operands[1].number().word())];
    case Op::sorted: return Datum(sorted_items(list, budget));
    case Op::reversed: {
      ListBuilder copy(budget);
      for (std::size_t i = items.size(); i-- > 0;) copy.add(items[i]);
      return copy.take();
    }
    case Op::replace:
    case Op::remove: {
      const std::size_t place = place_in(operands[1].number(), items.size());
      return list_of({items.first(place), operands.subspan(2), items.subspan(place + 1)}, budget);
    }
    case Op::without: {
      const auto found = std::find(items.begin(), items.end(), last);
      if (found == items.end()) return list;
      return list_of({Items(items.begin(), found), Items(found + 1, items.end())}, budget);
    }
    case Op::runs: return runs_of(list, budget);
    case Op::neighbours: return neighbours_of(list, last, budget);
    case Op::permutation: return Integer(is_permutation(list, budget));
    case Op::distinct: return Integer(is_increasing(sorted_items(list, budget)));
    case Op::increasing: return Integer(is_increasing(items));
    default: throw std::logic_error("apply_to_lists: not a function of lists");
  }
}

Next for_each_subset(const Datum& list, const std::optional<Integer>& count, Budget& budget,
                     FunctionRef<Next(const Datum&)> visit) {
  const std::int64_t size = std::ssize(list.items());
  if (count && (*count < 0 || *count > size)) return Next::proceed;
  for (std::int64_t taken = count ? count->word() : 0; taken <= (count ? *count : size); ++taken) {
    std::vector<std::size_t> places(static_cast<std::size_t>(taken));
    std::iota(places.begin(), places.end(), 0);
    for (bool goes_on = true; goes_on;) {
      ListBuilder subset(budget);
      for (const std::size_t place : places) subset.add(list[place]);
      if (visit(subset.take()) == Next::stop) return Next::stop;
      // The last place that can still move on does so, and those after it follow closely.
      std::size_t moved = places.size();
      while (moved > 0 && places[moved - 1] + places.size() - moved + 1 == list.size()) --moved;
      goes_on = moved > 0;
      if (goes_on) {
        std::iota(places.begin() + static_cast<std::ptrdiff_t>(moved) - 1, places.end(),
                  places[moved - 1] + 1);
      }
    }
  }
  return Next::proceed;
}

}  // namespace whowins::rules
