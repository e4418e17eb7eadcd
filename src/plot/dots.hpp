#pragma once

#include "plot/survey.hpp"

namespace whowins::plot {

/// Fills in the chart's dots, values and notes from a survey over its scales. The notes say how a
/// dot sums up its positions.
void sum_up(Survey& survey, solve::Value value, Chart& chart);

}  // namespace whowins::plot
