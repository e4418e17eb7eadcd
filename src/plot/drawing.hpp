#pragma once

#include <array>
#include <string>

#include "plot/chart.hpp"

/// The two ways to draw a chart. A size is that of the text in characters, or of the dots' area in
/// pixels.
namespace whowins::plot {

struct Size {
  int width;
  int height;
};

/// Red, green and blue.
using Colour = std::array<std::uint8_t, 3>;
constexpr Colour paper{255, 255, 255};
constexpr Colour grey{150, 150, 150};
Colour mix(const Colour& from, const Colour& to, double share);
Colour colour_of(const Dot& dot);

Room room_in_text(Size size, const Ranges& ranges);
/// Readable with or without `in_colour`, which adds a terminal's escape codes.
std::string to_text(const Chart& chart, Size size, bool in_colour);

Room room_in_png(Size size);
/// The bytes of the file.
std::string to_png(const Chart& chart, Size size);

}  // namespace whowins::plot
