// What each row comes to: its folds, its counts and its items. Tested in tests/infer/.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "infer/rows.hpp"
#include "rules/print.hpp"

namespace whowins::infer {
namespace {

struct Fold {
  const char* name;
  int cost;
  bool is_extreme;
  std::int64_t (*step)(std::int64_t, std::int64_t);
};

constexpr auto folds = std::to_array<Fold>({
    {"sum", 1, false, [](std::int64_t a, std::int64_t b) { return a + b; }},
    {"xor", 1, false, [](std::int64_t a, std::int64_t b) { return a ^ b; }},
    {"max", 1, true, [](std::int64_t a, std::int64_t b) { return std::max(a, b); }},
    {"min", 1, true, [](std::int64_t a, std::int64_t b) { return std::min(a, b); }},
    {"gcd", 2, false, [](std::int64_t a, std::int64_t b) { return std::gcd(a, b); }},
});

class RowReader {
 public:
  RowReader(const Row& row, const std::vector<Term>& amounts, Terms& terms, Budget& budget)
      : row_(row), amounts_(amounts), terms_(terms), budget_(budget) {
    for (std::size_t e = 0; e < row.ends.size(); ++e)
      shortest_ = std::min(shortest_, row.in(e).size());
  }

  void run() {
    if (!row_.name.empty())
      add("len", 1, "len(" + row_.whole + ")",
          [](Items items, std::size_t) { return std::ssize(items); });
    add_counts();
    add_items();
    if (row_.is_given) add_patterns();
    if (row_.is_text) return;
    add_folds();
    add_alternate_folds();
    if (!row_.is_given) return;
    add_bit_columns();
    add_least_missing();
  }

 private:
  void add(std::string_view way, int cost, const std::string& text,
           FunctionRef<std::int64_t(Items, std::size_t example)> value_of, bool is_test = false) {
    budget_.tick(std::ssize(row_.items));
    terms_.add(
        row_.cost + cost, [&](std::size_t e) { return value_of(row_.in(e), e); },
        [&] { return text; }, kind_after(row_.kind, way), is_test);
  }

  [[nodiscard]] bool is_plain() const { return row_.clauses.ends_with(" in " + row_.whole); }
  [[nodiscard]] std::string places() const {
    return fmt::format("{} for {} in 0..{} - 1", row_.lets, row_.names.place, row_.length);
  }

  void add_folds() {
    const std::string all = is_plain() ? row_.whole : row_.item + " " + row_.clauses;
    for (const Fold& fold : folds) {
      if (fold.cost > 1 && row_.cost > 3) continue;
      const char* otherwise = fold.is_extreme && shortest_ == 0 ? ", default = 0" : "";
      add(fold.name, fold.cost, fmt::format("{}({}{})", fold.name, all, otherwise),
          [&](Items items, std::size_t) {
            const std::int64_t first = fold.is_extreme && !items.empty() ? items[0] : 0;
            return std::accumulate(items.begin(), items.end(), first, fold.step);
          });
      if (!fold.is_extreme || row_.cost > 3) continue;
      // Its name is that of no loop in the row, which has at most one at each depth.
      const std::string best = row_.names.list + row_.names.item;
      add(fmt::format("count {}", fold.name), 3,
          fmt::format("sum({} == {} let {} = {}({}{}) {})", row_.item, best, best, fold.name, all,
                      otherwise, row_.clauses),
          [&](Items items, std::size_t) -> std::int64_t {
            if (items.empty()) return 0;
            return std::ranges::count(items, std::accumulate(items.begin(), items.end(),
                                                             std::int64_t{items[0]}, fold.step));
          });
      if (!row_.is_given) continue;
      add(fmt::format("place of {}", fold.name), 3,
          fmt::format("min({0} let {1} = {2}({3}{4}) {5} if {6} == {1}{4})", row_.names.place, best,
                      fold.name, all, otherwise, places(), row_.at),
          [&](Items items, std::size_t) -> std::int64_t {
            if (items.empty()) return 0;
            const std::int64_t extreme =
                std::accumulate(items.begin(), items.end(), std::int64_t{items[0]}, fold.step);
            return std::ranges::find(items, extreme) - items.begin();
          });
    }
  }

  /// Over every other item, counted from either end.
  void add_alternate_folds() {
    const std::string& i = row_.names.place;
    for (const Fold& fold : std::span(folds).first(row_.is_given ? 4 : 2)) {
      for (const bool is_from_end : {false, true}) {
        for (const std::size_t skipped : {0, 1}) {
          const std::string first = !is_from_end   ? std::to_string(skipped)
                                    : skipped == 1 ? row_.length + " % 2"
                                                   : "(" + row_.length + " + 1) % 2";
          add(fmt::format("alternate {} {}", fold.name, is_from_end),
              2 + is_from_end + 3 * fold.is_extreme,
              fmt::format("{}({} {} for {} in {}..{} - 1 step 2{})", fold.name, row_.at, row_.lets,
                          i, first, row_.length, fold.is_extreme ? ", default = 0" : ""),
              [&](Items items, std::size_t) {
                const std::size_t start = (is_from_end ? items.size() + 1 + skipped : skipped) % 2;
                std::int64_t result = fold.is_extreme && start < items.size() ? items[start] : 0;
                for (std::size_t k = start; k < items.size(); k += 2)
                  result = fold.step(result, items[k]);
                return result;
              });
        }
      }
    }
    if (row_.cost > 2) return;
    add("half", 4,
        fmt::format("sum({} {} for {} in 0..{} / 2 - 1)", row_.at, row_.lets, i, row_.length),
        [](Items items, std::size_t) {
          return std::accumulate(items.begin(), items.begin() + std::ssize(items) / 2,
                                 std::int64_t{0});
        });
  }

  void add_counts() {
    const auto count = [&](std::string_view way, int cost, const std::string& test, auto holds) {
      add(way, cost, fmt::format("sum({} {} {})", row_.item, test, row_.clauses),
          [&](Items items, std::size_t e) {
            return std::ranges::count_if(items, [&](std::int32_t item) { return holds(item, e); });
          });
    };
    for (const std::int32_t letter : row_.letters) {
      count("count", row_.is_text ? 1 : 2, "== " + row_.spelled(letter),
            [&](std::int32_t item, std::size_t) { return item == letter; });
      if (row_.cost > 2) continue;
      add("leading", 3,
          fmt::format("min({} {} if {} != {}, default = len({}))", row_.names.place, places(),
                      row_.at, row_.spelled(letter), row_.whole),
          [&](Items items, std::size_t) {
            return std::ranges::find_if(items, [&](std::int32_t item) { return item != letter; }) -
                   items.begin();
          });
    }
    if (row_.is_text) return;
    count("positive", 2, "> 0", [](std::int32_t item, std::size_t) { return item > 0; });
    count("large", 2, "> 1", [](std::int32_t item, std::size_t) { return item > 1; });
    count("odd", 3, "% 2", [](std::int32_t item, std::size_t) { return item % 2 != 0; });
    for (const Term& amount : amounts_) {
      if (amount.cost > 1 || (amount.kind == 0 && row_.cost > 2)) continue;
      const Column& at = amount.values;
      count("at least", 2, ">= " + amount.text,
            [&](std::int32_t item, std::size_t e) { return item >= at[e]; });
      if (row_.cost > 2) continue;
      count("just", 2, "== " + amount.text,
            [&](std::int32_t item, std::size_t e) { return item == at[e]; });
      count("above", 2, "> " + amount.text,
            [&](std::int32_t item, std::size_t e) { return item > at[e]; });
    }
  }

  /// Those at the ends and in the middle. One that is not there counts as 0.
  void add_items() {
    if (row_.name.empty()) return;
    const std::string length = "len(" + unsorted() + ")";
    const auto item = [&](int cost, std::size_t needed, const std::string& place, auto place_in) {
      const std::string text = fmt::format("{}[{}]", row_.whole, place);
      add(fmt::format("item {} {}", cost, needed), cost + (shortest_ < needed),
          shortest_ >= needed ? text : fmt::format("({} >= {} ? {} : 0)", length, needed, text),
          [&](Items items, std::size_t) -> std::int64_t {
            return items.size() < needed ? 0 : items[place_in(items.size())];
          });
    };
    item(1, 1, "0", [](std::size_t) { return std::size_t{0}; });
    item(1, 1, length + " - 1", [](std::size_t size) { return size - 1; });
    item(2, 2, "1", [](std::size_t) { return std::size_t{1}; });
    item(2, 2, length + " - 2", [](std::size_t size) { return size - 2; });
    item(3, 1, length + " / 2", [](std::size_t size) { return size / 2; });
    item(3, 1, "(" + length + " - 1) / 2", [](std::size_t size) { return (size - 1) / 2; });
    if (shortest_ < 2 || row_.is_text) return;
    add("first step", 2, fmt::format("({0}[1] - {0}[0])", row_.whole),
        [](Items items, std::size_t) { return items[1] - items[0]; });
    add("last step", 2, fmt::format("({0}[{1} - 1] - {0}[{1} - 2])", row_.whole, length),
        [](Items items, std::size_t) { return items.back() - items[items.size() - 2]; });
  }

  [[nodiscard]] std::string unsorted() const {
    constexpr std::string_view call = "sorted";
    return row_.whole.starts_with(call) && row_.whole[call.size()] == '('
               ? row_.whole.substr(call.size())
               : row_.whole;
  }

  void add_patterns() {
    const std::string& list = row_.whole;
    const std::string& i = row_.names.place;
    add(
        "palindrome", 2, fmt::format("({0} == reversed({0}))", list),
        [](Items items, std::size_t) {
          return std::equal(items.begin(), items.end(), items.rbegin());
        },
        true);
    add(
        "in order", 2, fmt::format("({0} == sorted({0}))", list),
        [](Items items, std::size_t) { return std::ranges::is_sorted(items); }, true);
    add("unlike", 4,
        fmt::format("sum({0}[{1}] != {0}[len({0}) - 1 - {1}] for {1} in 0..len({0}) / 2 - 1)", list,
                    i),
        [](Items items, std::size_t) {
          std::int64_t count = 0;
          for (std::size_t k = 0; k < items.size() / 2; ++k)
            count += items[k] != items[items.size() - 1 - k];
          return count;
        });
    const auto window = [&](const Column& word) {
      std::vector<Datum> letters;
      for (const std::int32_t letter : word) letters.emplace_back(Integer(letter));
      add(fmt::format("window {}", word.size()), static_cast<int>(word.size()),
          fmt::format("sum({0}[{1}..{1} + {2}] == {3} for {1} in 0..len({0}) - {4})", list, i,
                      word.size() - 1, rules::to_text(Datum(letters), {1, row_.is_text}),
                      word.size()),
          [&](Items items, std::size_t) {
            std::int64_t count = 0;
            for (std::size_t k = 0; k + word.size() <= items.size(); ++k)
              count += std::ranges::equal(items.subspan(k, word.size()), word);
            return count;
          });
    };
    for (const std::int32_t a : row_.letters) {
      for (const std::int32_t b : row_.letters) {
        window({a, b});
        window({a, b, a});
      }
    }
  }

  void add_least_missing() {
    for (const std::int32_t first : {0, 1}) {
      add("missing", 3,
          fmt::format("min({0} for {0} in {1}..len({2}) + 1 if {0} not in {2})", row_.item, first,
                      row_.whole),
          [&](Items items, std::size_t) {
            std::int32_t missing = first;
            while (std::ranges::find(items, missing) != items.end()) ++missing;
            return missing;
          });
    }
  }

  /// Addition without carries, as xor is, but modulo other numbers. It is 0 if each column's sum
  /// is.
  void add_bit_columns() {
    if (row_.items.empty() || std::ranges::min(row_.items) < 0) return;
    for (const Term& amount : amounts_) {
      if (std::ranges::min(amount.values) < 1) continue;
      add("bit columns", 3 + amount.cost,
          fmt::format("max(sum({0} >> {1} & 1 {2}) % {3} for {1} in 0..bitlength(max({4}{5})))",
                      row_.item, row_.names.place, row_.clauses, amount.text, row_.whole,
                      shortest_ == 0 ? ", default = 0" : ""),
          [&](Items items, std::size_t e) {
            std::int64_t most = 0;
            for (std::int64_t bit = 1; bit <= largest_learned; bit *= 2) {
              const auto has_it = [&](std::int32_t item) { return (item & bit) != 0; };
              most = std::max<std::int64_t>(
                  most, std::ranges::count_if(items, has_it) % amount.values[e]);
            }
            return most;
          });
    }
  }

  const Row& row_;
  const std::vector<Term>& amounts_;
  Terms& terms_;
  Budget& budget_;
  std::size_t shortest_ = SIZE_MAX;
};

}  // namespace

void add_list_terms(const Lesson& lesson, Terms& terms, Budget& budget) {
  const std::vector<Row> rows = rows_of(lesson, budget);
  const std::vector<Term> amounts = amounts_of(lesson);
  for (const Row& row : rows) RowReader(row, amounts, terms, budget).run();
  std::vector<Term> simplest;
  std::ranges::copy_if(terms.all(), std::back_inserter(simplest),
                       [](const Term& term) { return term.cost <= 2; });
  for (const Row& row : rows) {
    if (!row.is_given || row.is_text) continue;
    for (const Term& term : simplest) {
      terms.add(
          term.cost + 2,
          [&](std::size_t e) { return std::ranges::count(row.in(e), term.values[e]) > 0; },
          [&] { return fmt::format("({} in {})", term.text, row.whole); }, 0, true);
    }
  }
}

}  // namespace whowins::infer
