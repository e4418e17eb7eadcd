// The results over one or two axes, by blocks, for the page to draw.
#include <algorithm>

#include "page.hpp"

namespace page {
namespace {

using whowins::Ranges;

/// The declared ranges may cut the axes short.
Ranges ranges_of(const whowins::Solver& solver, const Json& request) {
  std::vector<std::string> words = request.at("words");
  for (const Json& axis : request.at("axes")) {
    const auto text = [&](const char* key) { return axis.at(key).get<std::string>(); };
    words.push_back(text("name") + "=" + text("first") + ".." + text("last"));
  }
  Ranges ranges = Ranges::parse(solver.game(), words, solver.limits());
  if (ranges.axes().size() != request.at("axes").size()) {
    throw whowins::Error(whowins::Error::Kind::bad_input,
                         "each name that is not an axis needs one value");
  }
  return ranges;
}

Json axes_of(const Ranges& ranges) {
  Json axes = Json::array();
  for (const Ranges::Axis& axis : ranges.axes()) {
    axes.push_back(
        {{"name", axis.name}, {"first", axis.first.get_str()}, {"last", axis.last.get_str()}});
  }
  return axes;
}

}  // namespace

Json extent(whowins::Solver& solver, const Json& request) {
  return axes_of(ranges_of(solver, request));
}

Json picture(whowins::Solver& solver, const Json& request) {
  const Ranges ranges = ranges_of(solver, request);
  const mpz_class side(request.at("side").get<std::string>());
  const whowins::Blocks blocks = solver.survey(ranges, value_named(request.at("value")), side,
                                               ranges.axes().size() == 2 ? side : mpz_class(1));
  for (const std::vector<double>& counts : blocks.cells) send_numbers(counts);
  std::vector<double> extremes(blocks.extremes.size());
  std::ranges::transform(blocks.extremes, extremes.begin(), &mpz_class::get_d);
  send_numbers(extremes);
  return {{"axes", axes_of(ranges)},
          {"columns", blocks.columns},
          {"rows", blocks.rows},
          {"shortfall", blocks.shortfall}};
}

}  // namespace page
