// The items are cut by each test that the rules make of one alone, by a remainder, and by taking
// out the least few, where moves run out.

#include "discover/item_classes.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>

#include "discover/condition_text.hpp"
#include "present/statement.hpp"
#include "rules/features.hpp"
#include "rules/print.hpp"
#include "rules/simplify.hpp"

namespace whowins::discover {
namespace {

using Partition = std::vector<check::IntegerSet>;

constexpr std::size_t most_tried_classes = 6;
constexpr std::size_t most_ways = 8;

std::vector<rules::Expr> expressions_of(const check::LocalRules& local) {
  std::vector<rules::Expr> all;
  for (const check::LocalMove& move : local.moves) {
    for (const rules::Clause& clause : move.clauses) all.push_back(clause.expr);
    for (const check::Entry& entry : move.added)
      all.insert(all.end(), {entry.value, entry.is_kept});
    all.insert(all.end(), {move.rest.value, move.rest.is_kept});
    all.insert(all.end(), move.others.begin(), move.others.end());
  }
  for (const rules::Ending& ending : local.endings) all.push_back(ending.condition);
  return all;
}

Partition cut_by(const Partition& parts, const check::IntegerSet& knife) {
  Partition finer;
  for (const check::IntegerSet& part : parts) {
    for (const check::IntegerSet& half : {part & knife, part - knife}) {
      if (!half.is_empty()) finer.push_back(half.simplified());
    }
  }
  return finer;
}

class ClassFinder {
 public:
  ClassFinder(const check::LocalRules& local, Budget& budget)
      : local_(local), each_(rules::variable(local.names.each)), watch_(*context_, budget) {
    rules::Declaration list = local.list();
    for (rules::Expr* end : {&list.lowest, &list.highest}) {
      if (*end && !rules::is_number(*end)) *end = nullptr;
    }
    items_ = check::IntegerSet::of(context_, 1, {});
    items_ = where(check::fits_as_item(list, each_));
    by_tests_ = {items_};
  }

  void notice(const rules::Expr& expr) {
    const std::vector<rules::Expr>& operands = expr->operands;
    const bool has_number = operands.size() == 2 && rules::is_number(operands[1]);
    if (has_number && (expr->op == rules::Op::remainder || expr->op == rules::Op::bit_and)) {
      const Integer modulus = operands[1]->value + (expr->op == rules::Op::bit_and ? 1 : 0);
      if (1 < modulus && modulus <= int{most_tried_classes})
        modulus_ = std::lcm(modulus_, static_cast<int>(modulus.word()));
    }
    reads_sum_ |= local_.names.is_sum_of_rest(*expr) && same_tree(operands[0], each_);
    if (rules::is_comparison(expr->op) || expr->op == rules::Op::member) {
      for (const rules::Slot item : local_.names.picked) cut_if_alone(expr, item);
      cut_if_alone(expr, each_->slot);
    }
    map_children(expr, [&](const rules::Expr& child) {
      notice(child);
      return child;
    });
  }

  std::vector<check::Classes> all() {
    std::vector<check::Classes> found;
    const std::optional<Integer> least = items_.lowest(0);
    for (const int modulus : std::set{1, modulus_, std::lcm(modulus_, 2), std::lcm(modulus_, 3)}) {
      Partition parts = by_tests_;
      for (int left = 1; left < modulus && parts.size() <= most_tried_classes; ++left) {
        const rules::Expr remainder = make(rules::Op::remainder, {each_, rules::number(modulus)});
        parts = cut_by(parts, where(make(rules::Op::equal, {remainder, rules::number(left)})));
      }
      check::IntegerSet above = items_;
      for (std::size_t before = 0; parts.size() <= most_tried_classes;) {
        if (std::exchange(before, parts.size()) != parts.size()) add(parts, modulus, found);
        const std::optional<Integer> next = above.lowest(0);
        if (!next || (!local_.list().is_text && *next > *least + 2)) break;
        above = above.where({.non_negative = {term(0, 1, -*next - 1)}});
        parts = cut_by(parts, above);
      }
    }
    std::ranges::stable_sort(found, {},
                             [](const check::Classes& one) { return one.counts.size(); });
    if (found.size() > most_ways) found.resize(most_ways);
    return found;
  }

 private:
  [[nodiscard]] check::IntegerSet where(const rules::Expr& test) const {
    return check::part_where(test, {each_->slot}, items_);
  }

  void cut_if_alone(const rules::Expr& test, rules::Slot item) {
    if (!mentions(test, item) || rules::has_names_beside(test, {item})) return;
    if (by_tests_.size() <= most_tried_classes)
      by_tests_ = cut_by(by_tests_, where(substitute(test, {{item, each_}})));
  }

  [[nodiscard]] std::string text_of(const check::IntegerSet& part, const std::string& item) const {
    const std::optional<Integer> least = part.lowest(0);
    if (!least || least != part.highest(0))
      return present::joined(condition_text(part, items_, {item}), " or ");
    return item + " == " + rules::to_text(*least, local_.list().type().item());
  }

  void add(Partition parts, int modulus, std::vector<check::Classes>& found) const {
    std::ranges::stable_sort(parts, {}, [](const auto& part) { return *part.smallest_point(); });
    rules::Rules named = local_.rules;
    check::Classes classes{named.variable_names[each_->slot]};
    for (const check::IntegerSet& part : parts) {
      const rules::Slot slot =
          check::new_variable(named, fmt::format("n{}", classes.counts.size() + 1));
      classes.counts.push_back({named.variable_names[slot], text_of(part, classes.item)});
    }
    classes.modulus = modulus;
    found.push_back(reads_sum_ ? with_sum(std::move(classes), local_) : std::move(classes));
  }

  const check::LocalRules& local_;
  rules::Expr each_;
  check::IntegerSet::Context context_ = std::make_shared<check::SetContext>();
  check::SetContext::Watch watch_;
  check::IntegerSet items_;
  Partition by_tests_;
  int modulus_ = 1;
  bool reads_sum_ = false;
};

}  // namespace

std::vector<check::Classes> item_classes(const check::LocalRules& local,
                                         const std::vector<rules::Expr>& more, Budget& budget) {
  ClassFinder finder(local, budget);
  for (const rules::Expr& expr : expressions_of(local)) finder.notice(expr);
  for (const rules::Expr& expr : more) finder.notice(expr);
  return finder.all();
}

check::Classes with_sum(check::Classes classes, const check::LocalRules& local) {
  rules::Rules named = local.rules;
  classes.sum = named.variable_names[check::new_variable(named, "sum_of_items")];
  return classes;
}

}  // namespace whowins::discover
