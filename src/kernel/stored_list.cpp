// Tested through the engines, in tests/search/list_games_test.cpp.
#include "kernel/stored_list.hpp"

#include <algorithm>
#include <numeric>

#include "core/list_index.hpp"

namespace whowins::kernel {
namespace {

/// By trial division, which for one small number is far quicker than starting `is_prime`.
std::int64_t prime_from(std::int64_t least) {
  for (std::int64_t divisor = 2; divisor * divisor <= least; ++divisor) {
    if (least % divisor == 0) return prime_from(least + 1);
  }
  return least;
}

}  // namespace

StoredList::StoredList(const Datum& list, int depth)
    : levels_(static_cast<std::size_t>(depth) - 1) {
  const auto is_like_the_first = [&](const Datum& row) { return row.size() == list[0].size(); };
  if (depth == 2 && list.size() > 0 && std::ranges::all_of(list.items(), is_like_the_first)) {
    levels_[0] = {std::ssize(list[0].items()), {}};
    numbers_.reserve(list.size() * list[0].size());
    for (const Datum& row : list.items()) add(row, 1);
    return;
  }
  numbers_.reserve(static_cast<std::size_t>(list.weight()) - (depth > 1 ? list.size() : 0));
  if (depth > 1) levels_.back().starts.reserve(list.size() + 1);
  add(list, depth);
  for (Level& level : levels_) {
    const Array& starts = level.starts;
    const std::int64_t width = starts.size() > 1 ? starts[1] : 0;
    const auto differs = [&](std::int64_t start, std::int64_t end) { return end - start != width; };
    if (std::ranges::adjacent_find(starts, differs) == starts.end()) level = {width, {}};
  }
}

void StoredList::add(const Datum& list, int depth) {
  for (const Datum& item : list.items()) {
    if (depth == 1) {
      const Integer number = item.number();
      fits_in_words_ &= number.is_word();
      numbers_.push_back(number.word());
    } else {
      Array& starts = levels_[static_cast<std::size_t>(depth) - 2].starts;
      starts.push_back(starts.back() + std::ssize(item.items()));
      add(item, depth - 1);
    }
  }
}

std::shared_ptr<StoredList> StoredList::of(const Datum& list, int depth) {
  const auto make = [&] { return std::make_shared<StoredList>(list, depth); };
  const ListIndex* index = list.index();
  if (index == nullptr || !index->is_whole(list.items())) return make();
  return std::static_pointer_cast<StoredList>(index->compiled(make));
}

const Array& StoredList::prefix_sums() {
  const std::lock_guard lock(mutex_);
  if (prefix_sums_) return *prefix_sums_;
  Array sums(numbers_.size() + 1);
  for (std::size_t i = 0; i < numbers_.size(); ++i) {
    if (__builtin_add_overflow(sums[i], numbers_[i], &sums[i + 1])) return prefix_sums_.emplace();
  }
  return prefix_sums_.emplace(std::move(sums));
}

const StoredList::Extremes& StoredList::extremes(bool is_least) {
  const std::lock_guard lock(mutex_);
  if (extremes_.contains(is_least)) return extremes_[is_least];
  const auto better = [&](std::int64_t a, std::int64_t b) { return (a < b) == is_least ? a : b; };
  // Blocks keep the table of a long list about as small as the list.
  const std::int64_t block_bits = numbers_.size() > 1 << 16 ? 4 : 0;
  const std::size_t blocks = numbers_.size() >> block_bits;
  Array table;
  for (auto block = numbers_.begin(); table.size() < blocks; block += 1 << block_bits) {
    table.push_back(std::accumulate(block, block + (1 << block_bits), *block, better));
  }
  for (std::size_t half = 1; 2 * half <= blocks; half *= 2) {
    const std::size_t below = table.size() - blocks;
    for (std::size_t i = 0; i < blocks; ++i)
      table.push_back(better(table[below + i], table[below + std::min(i + half, blocks - 1)]));
  }
  return extremes_[is_least] = {block_bits, static_cast<std::int64_t>(blocks), std::move(table)};
}

const StoredList::Buckets& StoredList::buckets(std::int64_t width, const Keys& keys) {
  const std::lock_guard lock(mutex_);
  if (const auto made = buckets_.find({width, keys}); made != buckets_.end()) return made->second;
  const std::int64_t row_count = std::ssize(numbers_) / width;
  // With a prime, neighbouring numbers get neighbouring buckets, and no round step collides.
  std::int64_t wanted = row_count * std::ssize(keys);
  if (keys[0].size() == 1) {
    const auto [least, greatest] = std::ranges::minmax(numbers_);
    wanted = std::min<Integer>(wanted, Integer(greatest) - least).word();
  }
  Buckets made{.count = prime_from(wanted + 2), .starts = {}, .rows = {}};
  made.multiplier = made.count * 618'034 / 1'000'000;  // The golden ratio spreads a grid evenly.
  const auto wrapped = [count = made.count](std::int64_t number) {
    return 0 <= number && number < count ? number
                                         : number % count + (number % count < 0 ? count : 0);
  };
  const auto bucket_of = [&](std::int64_t row, const std::vector<std::int64_t>& columns) {
    const std::int64_t* numbers = numbers_.data() + row * width;
    std::int64_t bucket = wrapped(numbers[columns[0]]);
    for (const std::int64_t column : std::span(columns).subspan(1))
      bucket = wrapped(bucket * made.multiplier + wrapped(numbers[column]));
    return bucket;
  };
  const auto for_each_entry = [&](const auto& visit) {
    for (std::int64_t row = row_count; row-- > 0;) {
      for (auto key = keys.begin(); key != keys.end(); ++key) {
        const std::int64_t bucket = bucket_of(row, *key);
        const auto shares_it = [&](const auto& other) { return bucket_of(row, other) == bucket; };
        if (key == keys.begin() || std::none_of(keys.begin(), key, shares_it))
          visit(static_cast<std::size_t>(bucket), row);
      }
    }
  };
  made.starts.resize(static_cast<std::size_t>(made.count) + 1);
  for_each_entry([&](std::size_t bucket, std::int64_t) { ++made.starts[bucket]; });
  std::partial_sum(made.starts.begin(), made.starts.end(), made.starts.begin());
  made.rows.resize(static_cast<std::size_t>(made.starts.back()));
  for_each_entry([&](std::size_t bucket, std::int64_t row) {
    made.rows[static_cast<std::size_t>(--made.starts[bucket])] = row;
  });
  return buckets_[{width, keys}] = std::move(made);
}

StoredList& StoredList::rows_by_bucket(std::int64_t width, const Keys& keys) {
  const Array& rows = buckets(width, keys).rows;
  const std::lock_guard lock(mutex_);
  std::shared_ptr<StoredList>& kept = buckets_[{width, keys}].copies;
  if (kept) return *kept;
  auto table = std::make_shared<StoredList>(Datum(std::vector<Datum>()), 2);
  table->levels_[0] = {width, {}};
  table->numbers_.resize(rows.size() * static_cast<std::size_t>(width));
  std::int64_t* next = table->numbers_.data();
  for (const std::int64_t row : rows) {
    for (const std::int64_t number : std::span(numbers_.data() + row * width, std::size_t(width)))
      *next++ = number;
  }
  return *(kept = std::move(table));
}

}  // namespace whowins::kernel
