// The colours stay apart with every kind of colour blindness: tests/plot/plot_test.cpp simulates
// the three kinds and measures the distances.
#include <algorithm>
#include <cmath>

#include "plot/drawing.hpp"

namespace whowins::plot {
namespace {

constexpr Colour navy{8, 48, 107};
constexpr Colour cream{238, 234, 222};
constexpr Colour orange{230, 159, 0};
constexpr Colour sky{86, 180, 233};

/// Zero alone is dark. Each of the rest is about as far as can be from those before it and from
/// orange.
constexpr std::array<Colour, most_swatches> swatches{{{0, 0, 0},
                                                      cream,
                                                      sky,
                                                      {211, 79, 35},
                                                      {145, 255, 123},
                                                      {167, 35, 167},
                                                      {167, 167, 123},
                                                      {101, 101, 79},
                                                      {255, 211, 35},
                                                      {145, 101, 233},
                                                      {101, 145, 145},
                                                      {189, 211, 255}}};
/// It is lightest at the low values, which lie beside the zeros.
constexpr std::array<Colour, 4> ramp{
    {{255, 250, 215}, {170, 222, 190}, {75, 180, 205}, {45, 115, 195}}};

/// Each outcome that is there counts a little more than its share, so that none is lost to sight.
Colour shaded(const Dot& dot) {
  const auto weight = [](double share) { return share > 1e-5 ? share + 0.1 : 0; };
  const double lost = weight(dot.level);
  const double drawn = weight(dot.drawn);
  const double won = weight(1 - dot.level - dot.drawn);
  return mix(mix(cream, orange, drawn > 0 ? drawn / (drawn + won) : 0), navy,
             lost / (lost + drawn + won));
}

Colour of_value(const Dot& dot) {
  if (dot.swatch) return swatches.at(*dot.swatch);
  const double place = static_cast<double>(dot.level) * (ramp.size() - 1);
  const auto below = std::min(static_cast<std::size_t>(place), ramp.size() - 2);
  return mix(ramp[below], ramp[below + 1], place - static_cast<double>(below));
}

}  // namespace

Colour mix(const Colour& from, const Colour& to, double share) {
  Colour colour{};
  for (std::size_t i = 0; i < colour.size(); ++i) {
    colour[i] = static_cast<std::uint8_t>(std::lround(from[i] + (to[i] - from[i]) * share));
  }
  return colour;
}

Colour colour_of(const Dot& dot) {
  switch (dot.kind) {
    case Kind::win:
    case Kind::not_lost: return cream;
    case Kind::lose: return navy;
    case Kind::draw:
    case Kind::none: return orange;
    case Kind::mixed: return shaded(dot);
    case Kind::value: return of_value(dot);
    case Kind::point: return dot.swatch ? swatches[0] : ramp.back();
    case Kind::unknown: return grey;
    case Kind::outside:
    case Kind::blank: break;
  }
  return paper;
}

}  // namespace whowins::plot
