#include "discover/small_forms.hpp"

#include <algorithm>
#include <numeric>

namespace whowins::discover {
namespace {

/// Adds every way to spend `weight` on the axes from `axis` on.
void extend(const SampleTable& table, Form& form, std::size_t axis, int weight,
            std::vector<Form>& forms) {
  const int divisor = std::accumulate(form.begin(), form.end(), 0, std::gcd<int, int>);
  if (weight == 0) {
    if (divisor == 1) forms.push_back(form);
    return;
  }
  if (axis == form.size()) return;
  for (int size = table.axes[axis].size() > 1 ? weight : 0; size >= 0; --size) {
    form[axis] = size;
    extend(table, form, axis + 1, weight - size, forms);
    form[axis] = -size;
    if (size > 0 && divisor != 0) extend(table, form, axis + 1, weight - size, forms);
  }
  form[axis] = 0;
}

}  // namespace

std::vector<Form> small_forms(const SampleTable& table, std::size_t enough) {
  constexpr int heaviest = 9;
  std::vector<Form> forms;
  Form form(table.axes.size());
  for (int weight = 1; weight <= heaviest && forms.size() < enough; ++weight) {
    extend(table, form, 0, weight, forms);
  }
  const Form total(table.axes.size(), 1);
  if (std::find(forms.begin(), forms.end(), total) == forms.end()) forms.push_back(total);
  return forms;
}

int value_of(const Form& form, const SampleTable::Offsets& offsets) {
  return std::inner_product(form.begin(), form.end(), offsets.begin(), 0);
}

Affine over_states(const Form& form, const SampleTable& table) {
  Affine sum;
  for (std::size_t i = 0; i < form.size(); ++i) {
    sum = sum + term(i, form[i], -form[i] * table.axes[i].centre);
  }
  return sum;
}

}  // namespace whowins::discover
