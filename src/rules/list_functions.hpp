#pragma once

#include "core/budget.hpp"
#include "rules/expression.hpp"

/// What the operations on lists mean. They throw `Fault` where there is no result.
namespace whowins::rules {

/// For every `is_list_function` operation.
Datum apply_to_lists(Op op, std::span<const Datum> operands, Budget& budget);

/// The place that `index` names in a list of `size` items.
std::size_t place_in(const Integer& index, std::size_t size);

/// Visits each choice of `count` of the list's places, or of any number, smaller choices first.
Next for_each_subset(const Datum& list, const std::optional<Integer>& count, Budget& budget,
                     FunctionRef<Next(const Datum&)> visit);

/// Makes a list within `max_list_items` and the memory limit, and counts the steps.
class ListBuilder {
 public:
  explicit ListBuilder(Budget& budget) : budget_(budget), meter_(budget, "this list") {}

  void add(const Datum& item);
  void add_all(std::span<const Datum> items);
  std::vector<Datum> take_items();
  Datum take() { return Datum(take_items()); }

 private:
  void count(const Datum& item);

  Budget& budget_;
  Meter meter_;
  std::vector<Datum> items_;
  std::int64_t weight_ = 0;
};

}  // namespace whowins::rules
