// The lists that the solutions of games are usually about. Tested in tests/infer/.
#include "infer/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <utility>

#include "rules/evaluator.hpp"
#include "rules/print.hpp"

namespace whowins::infer {
namespace {

/// Appends the items that one example has.
using Fill = FunctionRef<void(std::size_t example, Column& items)>;

void for_each_run(Items items, FunctionRef<void(std::int32_t item, std::int32_t length)> visit) {
  for (std::size_t start = 0, end = 0; start < items.size(); start = end) {
    while (end < items.size() && items[end] == items[start]) ++end;
    visit(items[start], static_cast<std::int32_t>(end - start));
  }
}

std::int32_t small_number(const Datum& value) {
  return static_cast<std::int32_t>(value.number().word());
}

class RowMaker {
 public:
  RowMaker(const Lesson& lesson, Budget& budget)
      : lesson_(lesson), budget_(budget), amounts_(amounts_of(lesson)) {}

  std::vector<Row> run() {
    constexpr std::size_t most_lists = 3;
    std::vector<Row> sources;
    for (std::size_t v = 0; v < lesson_.variables.size(); ++v) {
      const int depth = lesson_.variables[v].declared.depth();
      if (depth == 1) sources.push_back(given(v));
      if (depth == 2) add_parts(v, sources);
    }
    for (const Row& source : sources) keep(source);
    const std::size_t paired = std::min(sources.size(), most_lists);
    for (std::size_t i = 0; i < paired; ++i) {
      for (std::size_t j = 0; j < i; ++j) add_pairs(sources[j], sources[i]);
    }
    for (const Row& source : std::span(sources).first(std::min(sources.size(), 2 * most_lists))) {
      add_letters(source);
      add_shapes(source);
      add_properties_of(source);
      source.is_text ? add_digits(source) : add_images(source);
    }
    return std::move(rows_);
  }

 private:
  [[nodiscard]] LoopNames names_at(std::size_t depth) const {
    const auto name = [&](std::string_view letters) {
      std::size_t skipped = 0;
      for (std::size_t i = 0;; ++i) {
        std::string own(1, letters[i % letters.size()]);
        if (i >= letters.size()) own += std::to_string(i / letters.size());
        if (!lesson_.taken.contains(own) && skipped++ == depth) return own;
      }
    };
    return {name("xyzuvw"), name("ijk"), name("BCD")};
  }

  void fill_in(Row& row, Fill fill) {
    row.items.clear();
    row.ends.clear();
    for (std::size_t e = 0; e < lesson_.size(); ++e) {
      fill(e, row.items);
      row.ends.push_back(row.items.size());
    }
    budget_.tick(4 * (std::ssize(row.items) + std::ssize(row.ends)));
  }

  /// The row whose text is `whole`, which uses the names of lower depths.
  Row listed(const std::string& whole, std::size_t depth, Fill fill) {
    Row row{.whole = whole, .depth = depth, .names = names_at(depth), .letters = {0, 1, 2}};
    row.name = depth == 0 ? whole : row.names.list;
    if (depth > 0) row.lets = fmt::format("let {} = {}", row.name, whole);
    row.item = row.names.item;
    row.clauses = fmt::format("for {} in {}", row.item, whole);
    row.at = fmt::format("{}[{}]", row.name, row.names.place);
    row.length = fmt::format("len({})", row.name);
    fill_in(row, fill);
    return row;
  }

  Row made_of(const Row& from, std::string_view way, int cost, const std::string& whole,
              Fill fill) {
    Row row = listed(whole, from.depth + 1, fill);
    row.cost = from.cost + cost;
    row.kind = kind_after(from.kind, way);
    return row;
  }

  /// The row of `item` for each choice of `clauses`, which use the names of `from`.
  Row looped(const Row& from, std::string_view way, int cost, const std::string& item,
             const std::string& clauses, Fill fill) {
    Row row = made_of(from, way, cost, fmt::format("[{} {}]", item, clauses), fill);
    row.item = item;
    row.clauses = clauses;
    return row;
  }

  /// The row of `at`, for so many places.
  Row by_place(const Row& from, std::string_view way, int cost, const std::string& at,
               const std::string& length, Fill fill) {
    Row row =
        looped(from, way, cost, at,
               fmt::format("{} for {} in 0..{} - 1", from.lets, from.names.place, length), fill);
    row.names.place = from.names.place;
    row.at = at;
    row.lets = from.lets;
    row.length = length;
    row.name.clear();
    return row;
  }

  Row image(const Row& from, const std::string& pattern, std::string_view way, int cost,
            FunctionRef<std::int64_t(std::int64_t item, std::size_t example)> change) {
    const auto of = [&](const std::string& item) {
      return fmt::format(fmt::runtime(pattern), item);
    };
    Row row = looped(from, way, cost, of(from.item), from.clauses, [&](std::size_t e, Column& out) {
      for (const std::int32_t item : from.in(e))
        out.push_back(static_cast<std::int32_t>(change(item, e)));
    });
    row.names.place = from.names.place;
    row.at = of(from.at);
    row.lets = from.lets;
    row.length = from.length;
    row.name.clear();
    return row;
  }

  /// False if one like it is there.
  bool keep(const Row& row) {
    const auto is_alike = [&](const Row& known) {
      return known.cost <= row.cost && known.items == row.items && known.ends == row.ends;
    };
    if (std::ranges::any_of(rows_, is_alike)) return false;
    rows_.push_back(row);
    return true;
  }

  void choose_letters(Row& row, bool is_text) const {
    constexpr std::size_t few = 4;
    row.is_text = is_text;
    std::set<std::int32_t> seen(row.items.begin(), row.items.end());
    if (seen.size() > few && !is_text) return;
    if (seen.size() > few) seen.clear();
    row.letters.assign(seen.begin(), seen.end());
  }

  Row given(std::size_t v) {
    const rules::Declaration& declared = lesson_.variables[v].declared;
    Row row = listed(declared.name, 0, [&](std::size_t e, Column& out) {
      for (const Datum& item : lesson_.examples[e].values[v].items())
        out.push_back(small_number(item));
    });
    row.cost = 1;
    row.kind = 1;
    row.is_given = true;
    choose_letters(row, declared.is_text);
    return row;
  }

  /// Of a list of lists: the columns where its rows are short and alike, and what each row comes
  /// to.
  void add_parts(std::size_t v, std::vector<Row>& sources) {
    constexpr std::int64_t widest = 3;
    const rules::Declaration& declared = lesson_.variables[v].declared;
    const Row outer = listed(declared.name, 0, [](std::size_t, Column&) {});
    const auto each = [&](const std::string& pattern, int cost, auto value_of) {
      const auto of = [&](const std::string& row) {
        return fmt::format(fmt::runtime(pattern), row);
      };
      return looped(outer, "part", cost, of(outer.item), outer.clauses,
                    [&](std::size_t e, Column& out) {
                      for (const Datum& row : lesson_.examples[e].values[v].items())
                        out.push_back(value_of(row));
                    });
    };
    const rules::Interval& width = declared.lengths[1];
    if (width.is_exact() && is_number(width.lowest) && width.lowest->value <= widest &&
        !declared.is_text) {
      for (std::size_t c = 0; std::cmp_less(c, width.lowest->value.word()); ++c) {
        sources.push_back(each(fmt::format("{{0}}[{}]", c), 2,
                               [&](const Datum& row) { return small_number(row[c]); }));
      }
    } else {
      sources.push_back(each(
          "len({0})", 2, [](const Datum& row) { return static_cast<std::int32_t>(row.size()); }));
    }
    keep(each("sum({0})", 3, [](const Datum& row) {
      std::int32_t sum = 0;
      for (const Datum& item : row.items()) sum += small_number(item);
      return sum;
    }));
    const std::string inner = names_at(1).item;
    Row cells = looped(outer, "cells", 2, inner,
                       fmt::format("{} for {} in {}", outer.clauses, inner, outer.item),
                       [&](std::size_t e, Column& out) {
                         for (const Datum& row : lesson_.examples[e].values[v].items()) {
                           for (const Datum& item : row.items()) out.push_back(small_number(item));
                         }
                       });
    choose_letters(cells, declared.is_text);
    keep(cells);
    // Where the rows are edges, these are the degrees.
    keep(run_lengths(in_order(cells), std::nullopt));
    const auto is_empty = [&](const Example& example) { return example.values[v].size() == 0; };
    if (!width.is_exact() || std::ranges::any_of(lesson_.examples, is_empty)) return;
    const std::string& i = outer.names.place;
    keep(looped(outer, "part", 3,
                fmt::format("sum({0}[{1}] for {0} in {2})", outer.item, i, outer.whole),
                fmt::format("for {} in 0..len({}[0]) - 1", i, outer.whole),
                [&](std::size_t e, Column& out) {
                  const Datum& table = lesson_.examples[e].values[v];
                  for (std::size_t c = 0; c < table[0].size(); ++c) {
                    std::int32_t& sum = out.emplace_back();
                    for (const Datum& row : table.items()) sum += small_number(row[c]);
                  }
                }));
  }

  Row in_order(const Row& from) {
    Row row =
        made_of(from, "sorted", 1, "sorted(" + from.whole + ")", [&](std::size_t e, Column& out) {
          const Items items = from.in(e);
          out.insert(out.end(), items.begin(), items.end());
          std::sort(out.end() - std::ssize(items), out.end());
        });
    row.is_text = from.is_text;
    row.letters = from.letters;
    return row;
  }

  void add_pairs(const Row& a, const Row& b) {
    if (a.is_text != b.is_text) return;
    Row both = made_of(a, "join", b.cost + 1, fmt::format("({} + {})", a.whole, b.whole),
                       [&](std::size_t e, Column& out) {
                         for (const Items items : {a.in(e), b.in(e)})
                           out.insert(out.end(), items.begin(), items.end());
                       });
    both.is_text = a.is_text;
    both.letters = a.letters;
    keep(both);
    keep(in_order(both));
    if (a.ends != b.ends || a.depth != b.depth) return;
    const auto zip = [&](const char* pattern, int cost, auto join) {
      const auto fill = [&](std::size_t e, Column& out) {
        std::ranges::transform(a.in(e), b.in(e), std::back_inserter(out), join);
      };
      const auto of = [&](const std::string& x, const std::string& y) {
        return fmt::format(fmt::runtime(pattern), x, y);
      };
      if (!a.is_given && a.clauses != b.clauses) return;
      const Row row = a.is_given ? by_place(a, pattern, cost, of(a.at, b.at), a.length, fill)
                                 : looped(a, pattern, cost, of(a.item, b.item), a.clauses, fill);
      if (keep(row)) keep(in_order(row));
    };
    zip("({} != {})", 2, std::not_equal_to<std::int32_t>());
    if (a.is_text) return;
    zip("({} + {})", 2, std::plus<std::int32_t>());
    zip("({} - {})", 2, std::minus<std::int32_t>());
    zip("abs({} - {})", 3, [](std::int32_t x, std::int32_t y) { return std::abs(x - y); });
    zip("(abs({} - {}) - 1)", 4,
        [](std::int32_t x, std::int32_t y) { return std::abs(x - y) - 1; });
    zip("min({}, {})", 3, [](std::int32_t x, std::int32_t y) { return std::min(x, y); });
    zip("max({}, {})", 3, [](std::int32_t x, std::int32_t y) { return std::max(x, y); });
    zip("({} xor {})", 3, std::bit_xor<std::int32_t>());
  }

  /// The steps from item to item, and the free places between them, also counted from a wall.
  void add_gaps(const Row& from) {
    const std::string& i = from.names.place;
    for (const int less : {0, 1}) {
      const std::string tail = less == 1 ? " - 1" : "";
      const auto steps = [&](std::size_t e, Column& out) {
        const Items items = from.in(e);
        for (std::size_t k = 1; k < items.size(); ++k)
          out.push_back(items[k] - items[k - 1] - less);
      };
      keep(by_place(from, "steps" + tail, 2 + less,
                    fmt::format("({0}[{1} + 1] - {0}[{1}]{2})", from.name, i, tail),
                    fmt::format("({} - 1)", from.length), steps));
      for (int wall = 0; wall <= less; ++wall) {
        keep(by_place(from, fmt::format("gaps {} {}", less, wall), 2 + less,
                      fmt::format("({1} > 0 ? {0}[{1}] - {0}[{1} - 1]{2} : {0}[0]{3})", from.name,
                                  i, tail, wall == 1 ? " - 1" : ""),
                      from.length, [&](std::size_t e, Column& out) {
                        if (!from.in(e).empty()) out.push_back(from.in(e)[0] - wall);
                        steps(e, out);
                      }));
      }
    }
  }

  Row run_lengths(const Row& from, std::optional<std::int32_t> letter) {
    const std::string& run = from.names.item;
    const std::string test =
        letter ? fmt::format(" if {}[0] == {}", run, from.spelled(*letter)) : "";
    return looped(from, letter ? "runs of" : "runs", 2, fmt::format("len({})", run),
                  fmt::format("for {} in runs({}){}", run, from.whole, test),
                  [&](std::size_t e, Column& out) {
                    for_each_run(from.in(e), [&](std::int32_t item, std::int32_t length) {
                      if (!letter || item == *letter) out.push_back(length);
                    });
                  });
  }

  void add_shapes(const Row& source) {
    const Row sorted = in_order(source);
    keep(sorted);
    for (const Row* from : {&source, &sorted}) {
      keep(run_lengths(*from, std::nullopt));
      if (source.is_text) continue;
      add_gaps(*from);
      keep(by_place(*from, "less its place", 3,
                    fmt::format("({} - {})", from->at, from->names.place), from->length,
                    [&](std::size_t e, Column& out) {
                      std::int32_t place = 0;
                      for (const std::int32_t item : from->in(e)) out.push_back(item - place++);
                    }));
    }
    if (source.is_text) return;
    const std::string& run = sorted.names.item;
    keep(looped(
        sorted, "values", 2, run + "[0]", fmt::format("for {} in runs({})", run, sorted.whole),
        [&](std::size_t e, Column& out) {
          for_each_run(sorted.in(e), [&](std::int32_t item, std::int32_t) { out.push_back(item); });
        }));
  }

  /// Where a list has few letters: the runs and the places of each.
  void add_letters(const Row& from) {
    const auto is_letter = [&](std::int32_t item) {
      return std::ranges::count(from.letters, item) > 0;
    };
    if (!std::ranges::all_of(from.items, is_letter)) return;
    for (const std::int32_t letter : from.letters) {
      const Row runs = run_lengths(from, letter);
      if (keep(runs)) {
        keep(in_order(runs));
        keep(image(runs, "({} / 2)", "halves", 2,
                   [](std::int64_t x, std::size_t) { return x / 2; }));
      }
      const std::string& i = from.names.place;
      const Row places = looped(from, "places", 2, i,
                                fmt::format("{} for {} in 0..{} - 1 if {} == {}", from.lets, i,
                                            from.length, from.at, from.spelled(letter)),
                                [&](std::size_t e, Column& out) {
                                  std::int32_t place = 0;
                                  for (const std::int32_t item : from.in(e)) {
                                    if (item == letter) out.push_back(place);
                                    ++place;
                                  }
                                });
      if (!keep(places)) continue;
      add_gaps(places);
      keep(image(places, "({} + 1)", "from 1", 1,
                 [](std::int64_t x, std::size_t) { return x + 1; }));
    }
  }

  void add_properties_of(const Row& from) {
    for (const Property& property : lesson_.properties) try {
        if (property.is_of_text != from.is_text) continue;
        std::string pattern;
        for (const char letter : property.pattern) {
          const bool is_brace = letter == '{' || letter == '}';
          pattern +=
              letter == Property::placeholder[0] ? "{0}" : std::string(is_brace ? 2 : 1, letter);
        }
        Budget brief = budget_.with_steps(Budget::steps_in_a_second / 50);
        rules::Evaluator evaluator(*property.names, brief);
        const Row row = image(from, pattern, "property", 1, [&](std::int64_t item, std::size_t) {
          evaluator.set(property.item, Integer(item));
          const Integer value = evaluator.value(property.body);
          if (abs(value) > largest_learned) throw TooLarge("a property is too large to learn from");
          return value.word();
        });
        if (keep(row)) keep(run_lengths(row, 1));
      } catch (const Error& error) {
        // It need not have a value for every item.
        if (error.kind() == Error::Kind::interrupted) throw;
        budget_.check();
      }
  }

  void add_digits(const Row& from) {
    const auto is_digit = [](std::int32_t item) { return '0' <= item && item <= '9'; };
    if (!from.letters.empty() || !std::ranges::all_of(from.items, is_digit)) return;
    keep(image(from, "({0} - '0')", "digits", 1,
               [](std::int64_t x, std::size_t) { return x - '0'; }));
    keep(image(from, "({0} % 2)", "odd digits", 1,
               [](std::int64_t x, std::size_t) { return x % 2; }));
    keep(image(from, "(1 - {0} % 2)", "even digits", 1,
               [](std::int64_t x, std::size_t) { return 1 - x % 2; }));
  }

  void add_images(const Row& from) {
    using Word = std::int64_t;
    const auto plain = [&](const char* pattern, int cost, Word (*change)(Word)) {
      Row row = image(from, pattern, pattern, cost, [&](Word x, std::size_t) { return change(x); });
      keep(row);
      return row;
    };
    const Row lower = plain("({0} - 1)", 1, [](Word x) { return x - 1; });
    plain("({0} + 1)", 2, [](Word x) { return x + 1; });
    plain("abs({0})", 2, [](Word x) { return std::abs(x); });
    plain("({0} & -{0})", 3, [](Word x) { return x & -x; });
    plain("(bitlength({0} & -{0}) - 1)", 3,
          [](Word x) { return Word(std::bit_width(std::uint64_t(x & -x))) - 1; });
    if (std::ranges::all_of(from.items, [](std::int32_t x) { return x >= 0; })) {
      plain("popcount({0})", 3, [](Word x) { return Word(std::popcount(std::uint64_t(x))); });
      plain("bitlength({0})", 3, [](Word x) { return Word(std::bit_width(std::uint64_t(x))); });
    }
    for (const Term& amount : amounts_) {
      if (std::ranges::min(amount.values) < 1) continue;
      const auto by = [&](const Row& row, const Term& own, char sign) {
        Row made = image(
            row, fmt::format("({{0}} {} {})", sign, own.text),
            fmt::format("{}{}", sign, own.kind > 0 ? std::to_string(own.kind) : "=" + own.text),
            own.cost + (sign == '/'), [&](Word x, std::size_t e) {
              return (sign == '%' ? floor_remainder : floor_quotient)(x, own.values[e]);
            });
        keep(made);
        return made;
      };
      const Row rest = by(from, amount, '%');
      by(lower, amount, '%');
      if (amount.cost == 1) by(from, amount, '/');
      if (amount.cost == 1) by(lower, amount, '/');
      for (const Term& part : amounts_) {
        // A period that is a sum often falls into stretches as long as one of its parts.
        const bool is_part =
            part.kind == 1 && amount.kind > 1 && amount.text.find(part.text) != std::string::npos;
        if (is_part && std::ranges::min(part.values) > 0) by(rest, part, '/');
      }
    }
    const auto only = [&](const char* test, bool (*holds)(std::int32_t)) {
      keep(looped(from, test, 2, from.item,
                  fmt::format("{} if {} {}", from.clauses, from.item, test),
                  [&](std::size_t e, Column& out) {
                    std::ranges::copy_if(from.in(e), std::back_inserter(out), holds);
                  }));
    };
    only("% 2 == 0", [](std::int32_t x) { return x % 2 == 0; });
    only("% 2 == 1", [](std::int32_t x) { return x % 2 != 0; });
    only("> 0", [](std::int32_t x) { return x > 0; });
    only("> 1", [](std::int32_t x) { return x > 1; });
  }

  const Lesson& lesson_;
  Budget& budget_;
  std::vector<Term> amounts_;
  std::vector<Row> rows_;
};

}  // namespace

std::string Row::spelled(std::int32_t letter) const {
  return rules::to_text(Integer(letter), {0, is_text});
}

std::size_t kind_after(std::size_t kind, std::string_view way) {
  constexpr std::uint32_t prime = 16777619;
  auto hash = static_cast<std::uint32_t>(kind) * prime;
  for (const char letter : way) hash = (hash ^ static_cast<unsigned char>(letter)) * prime;
  return hash | 1;
}

std::vector<Row> rows_of(const Lesson& lesson, Budget& budget) {
  return RowMaker(lesson, budget).run();
}

}  // namespace whowins::infer
