// Hill climbing. Most changes are by just the distance that is left, which settles a linear
// condition at once, so a long list needs only a few. Tested in tests/stress/inputs_test.cpp.
#include "stress/repair.hpp"

#include <algorithm>

namespace whowins::stress {

bool Repairer::repair(Datum& value, std::size_t level, std::size_t place, Distance distance) {
  constexpr std::int64_t items_to_try = 20'000;
  const Datum wanted = value;
  const auto tries = static_cast<std::size_t>(
      std::clamp<std::int64_t>(items_to_try / (value.weight() + 1), 4 * ways, 60 * ways));
  Integer gap = distance(value);
  for (std::size_t turn = 0; gap > 0 && turn < tries; ++turn) {
    budget_.tick(20 * (value.weight() + 10));
    Datum other = varied(value, level, place, turn / ways % 2 == 0 ? -gap : gap, Way(turn % ways));
    if (other == value) continue;
    if (Integer left = distance(other); left <= gap) {
      value = std::move(other);
      gap = std::move(left);
    }
  }
  if (gap > 0 || value.is_list() || level > 0) return gap == 0;
  // A number that stands alone may be a size, so it goes back as far as it can.
  for (Integer refused = wanted.number(); abs(refused - value.number()) > 1;) {
    const Integer middle = (refused + value.number()) / 2;
    if (room_.numbers(place).nearest(middle) == middle && distance(middle) == 0) {
      value = middle;
    } else {
      refused = middle;
    }
  }
  return true;
}

Datum Repairer::varied(const Datum& value, std::size_t level, std::size_t place,
                       const Integer& step, Way way) {
  if (const std::vector<Datum>& named = constants_[level]; way == Way::constant && !named.empty()) {
    return room_.fitted(named[random_.below(named.size())], level, place);
  }
  if (!value.is_list()) return varied_number(value.number(), room_.numbers(place), step);
  if (const Domain& lengths = room_.length(level);
      way == Way::length && lengths.low < lengths.high) {
    return resized(value, level, step + std::ssize(value.items()));
  }
  if (value.size() == 0) return value;
  if (way == Way::whole_sum) return with_sum_changed(value, level, step);
  if (way == Way::cap && level + 1 == room_.depth()) return capped(value, step);
  if (way == Way::recount) return recounted(value, level, step);
  std::vector<Datum> items = items_of(value);
  // Conditions often single out an end.
  const std::size_t i =
      random_.below(3) == 0 ? random_.below(2) * (items.size() - 1) : random_.below(items.size());
  if (way == Way::swap) {
    std::swap(items[i], items[random_.below(items.size())]);
    return room_.fitted(Datum(std::move(items)), level);
  }
  items[i] =
      varied(items[i], level + 1, i, step, way == Way::constant ? way : Way(random_.below(ways)));
  return Datum(std::move(items));
}

Integer Repairer::varied_number(const Integer& value, const Domain& domain, const Integer& step) {
  constexpr std::size_t near = 40;
  Integer moved = domain.nearest(value + step);
  const int sign = step < 0 ? -1 : 1;
  switch (random_.below(7)) {
    case 0: return domain.nearest(value + sign);
    case 1: return domain.nearest(value + sign * static_cast<int>(random_.below(near)));
    case 2: return domain.nearest(value + random_.of_any_length(domain.high - domain.low) * sign);
    case 3: return domain.nearest(value ^ abs(step));
    case 4:
      return domain.nearest(step < 0 ? random_.between(domain.low, moved)
                                     : random_.between(moved, domain.high));
    default: return moved;
  }
}

/// Of its numbers, or of the lengths of its lists. Each takes a share in step with its slack.
Datum Repairer::with_sum_changed(const Datum& list, std::size_t level, const Integer& step) {
  const bool has_numbers = level + 1 == room_.depth();
  const auto amount = [&](std::size_t i) {
    return has_numbers ? list[i].number() : std::ssize(list[i].items());
  };
  const auto slack_of = [&](std::size_t i) {
    const Domain& domain = has_numbers ? room_.numbers(i) : room_.length(level + 1);
    return step < 0 ? amount(i) - domain.low : domain.high - amount(i);
  };
  Integer slack;
  for (std::size_t i = 0; i < list.size(); ++i) slack += slack_of(i);
  Integer left =
      std::min(abs(step), has_numbers ? slack : std::min(slack, Integer(max_list_items)));
  std::vector<Datum> items = items_of(list);
  for (std::size_t i = 0; i < items.size() && left > 0; ++i) {
    const Integer share = (left * slack_of(i) + random_.quickly_between(0, slack - 1)) / slack;
    const Integer changed = amount(i) + (step < 0 ? -share : share);
    items[i] =
        has_numbers ? room_.numbers(i).nearest(changed) : resized(list[i], level + 1, changed);
    left -= share;
    slack -= slack_of(i);
  }
  return Datum(std::move(items));
}

/// With its greatest number lowered, or its least raised, and those in between moved as far.
Datum Repairer::capped(const Datum& list, const Integer& step) {
  const auto [least, greatest] = std::ranges::minmax(list.items());
  const Integer cap = (step < 0 ? greatest : least).number() + step;
  std::vector<Datum> items = items_of(list);
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (step < 0 ? items[i].number() <= cap : items[i].number() >= cap) continue;
    const Domain& domain = room_.numbers(i);
    const Integer end = domain.nearest(cap);
    items[i] = domain.nearest(step < 0 ? random_.quickly_between(domain.low, end)
                                       : random_.quickly_between(end, domain.high));
  }
  return Datum(std::move(items));
}

/// With so many more, or fewer, of one value.
Datum Repairer::recounted(const Datum& list, std::size_t level, const Integer& step) {
  const std::vector<Datum>& named = constants_[level + 1];
  const Datum counted = !named.empty() && random_.below(3) > 0 ? named[random_.below(named.size())]
                                                               : list[random_.below(list.size())];
  std::vector<std::size_t> from;
  std::vector<std::size_t> others;
  for (std::size_t i = 0; i < list.size(); ++i)
    ((list[i] == counted) == (step < 0) ? from : others).push_back(i);
  if (step < 0 && others.empty()) return list;
  random_.shuffle(from);
  from.resize(std::min(from.size(), static_cast<std::size_t>(abs(step).word())));
  std::vector<Datum> items = items_of(list);
  for (const std::size_t i : from)
    items[i] = step < 0 ? list[others[random_.below(others.size())]] : counted;
  return room_.fitted(Datum(std::move(items)), level);
}

Datum Repairer::resized(const Datum& list, std::size_t level, const Integer& length) {
  constexpr std::int64_t most_new_items = Room::open_length;
  const Integer most = std::ssize(list.items()) +
                       most_new_items / (list.weight() / (std::ssize(list.items()) + 1) + 1);
  const auto size =
      static_cast<std::size_t>(room_.length(level).nearest(std::min(length, most)).word());
  std::vector<Datum> items = items_of(list);
  while (items.size() < size) {
    const Datum model = list.size() > 0 ? list[random_.below(list.size())] : Datum();
    items.push_back(room_.fitted(model, level + 1, items.size()));
  }
  items.resize(size);
  return Datum(std::move(items));
}

}  // namespace whowins::stress
