// stb draws the letters, and libpng writes the file. Both are linked statically, so they add
// nothing to the start of other commands.
#include <png.h>
#include <stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

#include "core/error.hpp"
#include "core/function_ref.hpp"
#include "core/text.hpp"
#include "core/zeroed_array.hpp"
#include "plot/drawing.hpp"

namespace whowins::plot {
namespace {

constexpr Colour ink{40, 40, 40};

/// A dot of one pixel is too easy to miss.
constexpr int least_dot = 2;
constexpr int largest_dot = 40;
constexpr int label_height = 16;
constexpr int title_height = 20;
constexpr int line_height = 24;
constexpr int gap = 8;
constexpr int edge = 16;

using Key = std::pair<Dot, std::string>;

bool needs_ramp(const Chart& chart) {
  return std::ranges::any_of(chart.dots,
                             [](const Dot& dot) { return dot.kind == Kind::value && !dot.swatch; });
}

/// The swatches of the legend, from the top.
std::vector<Key> keys_of(const Chart& chart) {
  std::array<std::optional<Dot>, most_swatches> examples;
  bool mixes_losses = false;
  bool mixes_draws = false;
  bool mixes_both = false;
  for (const Dot& dot : chart.dots) {
    if (dot.swatch) examples.at(*dot.swatch) = dot;
    if (dot.kind != Kind::mixed) continue;
    (dot.drawn == 0 ? mixes_losses : dot.level == 0 ? mixes_draws : mixes_both) = true;
  }
  std::vector<Key> keys;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    if (const auto& dot = examples[i]) keys.emplace_back(*dot, shortened(chart.swatches[i]));
  }
  for (const auto& [kind, meaning] : chart.legend()) keys.emplace_back(Dot{kind}, meaning);
  const auto add_shares = [&](const char* first, const char* second, const auto& dot_for) {
    for (const int percent : {90, 70, 50, 30, 10, 1}) {
      keys.emplace_back(dot_for(static_cast<float>(percent) / 100),
                        fmt::format("{}% {}, {}% {}", percent, first, 100 - percent, second));
    }
  };
  if (mixes_losses) add_shares("lose", "not", [](float share) { return Dot{Kind::mixed, share}; });
  if (mixes_draws)
    add_shares("draw", "win", [](float share) { return Dot{Kind::mixed, 0, share}; });
  if (mixes_both)
    add_shares("lose", "draw", [](float share) { return Dot{Kind::mixed, share, 1 - share}; });
  return keys;
}

/// A file's name that is not UTF-8 is read as Latin-1.
std::u32string letters_of(std::string_view text) {
  try {
    return std::filesystem::path(text).u32string();
  } catch (const std::filesystem::filesystem_error&) {
    std::u32string letters;
    for (const unsigned char byte : text) letters += byte;
    return letters;
  }
}

class Font {
 public:
  Font() : bytes_(read_file(WHOWINS_FONT, max_bytes)) {
    if (stbtt_InitFont(&info_, reinterpret_cast<const unsigned char*>(bytes_.data()), 0) == 0) {
      throw bad_input("{} is not a TrueType font", WHOWINS_FONT);
    }
  }

  [[nodiscard]] int width(std::string_view text, int height = label_height) const {
    return trace(text, height, [](int, int, double) {});
  }

  /// Visits each pixel, from the left end of the baseline, with how much of it is inked. Returns
  /// the width.
  int trace(std::string_view text, int height, FunctionRef<void(int, int, double)> visit) const {
    const float scale = stbtt_ScaleForPixelHeight(&info_, static_cast<float>(height));
    float pen = 0;
    for (const char32_t code : letters_of(text)) {
      const auto letter = static_cast<int>(code);
      int width = 0, rows = 0, left = 0, top = 0, advance = 0;
      unsigned char* cover = stbtt_GetCodepointBitmapSubpixel(
          &info_, scale, scale, pen - std::floor(pen), 0, letter, &width, &rows, &left, &top);
      for (int i = 0; i < width * rows; ++i) {
        visit(static_cast<int>(pen) + left + i % width, top + i / width, cover[i] / 255.0);
      }
      stbtt_FreeBitmap(cover, nullptr);
      stbtt_GetCodepointHMetrics(&info_, letter, &advance, nullptr);
      pen += static_cast<float>(advance) * scale;
    }
    return static_cast<int>(std::ceil(pen));
  }

 private:
  static constexpr std::size_t max_bytes = 64 << 20;

  std::string bytes_;
  stbtt_fontinfo info_{};
};

class PngDrawing {
 public:
  PngDrawing(const Chart& chart, Size size)
      : chart_(chart),
        keys_(keys_of(chart)),
        has_ramp_(needs_ramp(chart)),
        dot_{std::min(size.width / chart.across.dots(), largest_dot),
             std::min(size.height / chart.up.dots(), largest_dot)} {
    // Square dots keep slopes true, unless that would leave a thin strip.
    const int side = std::min(dot_.width, dot_.height);
    if (!chart.shows(Kind::point) && std::max(dot_.width, dot_.height) <= 3 * side) {
      dot_ = {side, side};
    }
    area_ = {dot_.width * chart.across.dots(), dot_.height * chart.up.dots()};
    const int labels = font_.width(std::string(chart.up.label_length(), '0'));
    left_ = edge + labels + gap;
    legend_left_ = left_ + area_.width + 2 * edge;

    int right = std::max(left_ + font_.width(chart.title, title_height), legend_left_ + edge);
    const auto fit = [&](int from, const std::string& text) {
      right = std::max(right, from + font_.width(text));
    };
    for (const Key& key : keys_) fit(legend_left_ + line_height, key.second);
    if (has_ramp_) fit(legend_left_ + line_height, shortened(chart.highest));
    for (const std::string& note : chart_.notes) fit(left_, note);
    const int legend_height =
        static_cast<int>(keys_.size()) * line_height + (has_ramp_ ? ramp_height + line_height : 0);
    notes_top_ = top + std::max(area_.height + 2 * line_height + gap, legend_height);
    size_ = {right + edge, notes_top_ + static_cast<int>(chart.notes.size()) * line_height + gap};
    pixels_.assign(static_cast<std::size_t>(size_.width) * size_.height, paper);
  }

  std::string file() {
    write(chart_.title, left_, edge + gap, title_height);
    draw_dots();
    draw_axes();
    draw_legend();
    int y = notes_top_ + gap;
    for (const std::string& note : chart_.notes)
      write(note, left_, std::exchange(y, y + line_height));

    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = size_.width;
    image.height = size_.height;
    image.format = PNG_FORMAT_RGB;
    image.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    // Only the first few pages of this worst case are ever touched.
    const ZeroedArray<char> bytes(length, Use::in_places);
    if (png_image_write_to_memory(&image, bytes.data(), &length, 0, pixels_.data(), 0, nullptr) ==
        0) {
      throw over_limit("cannot make the picture: {}", image.message);
    }
    return {bytes.data(), length};
  }

 private:
  static constexpr int top = edge + 2 * line_height + gap;
  static constexpr int ramp_height = 200;

  void blend(int x, int y, const Colour& colour, double share = 1) {
    if (x < 0 || y < 0 || x >= size_.width || y >= size_.height) return;
    Colour& pixel = pixels_[static_cast<std::size_t>(y) * size_.width + x];
    pixel = share == 1 ? colour : mix(pixel, colour, share);
  }

  void fill(int left, int upper, Size size, const Colour& colour) {
    const int first = std::max(left, 0);
    const int width = std::min(left + size.width, size_.width) - first;
    for (int y = std::max(upper, 0); y < std::min(upper + size.height, size_.height); ++y) {
      std::fill_n(pixels_.begin() + std::ptrdiff_t{y} * size_.width + first, width, colour);
    }
  }

  /// What is no result has a pattern, so that no colour need be told from it.
  void paint(int left, int upper, Size size, const Dot& dot) {
    fill(left, upper, size, colour_of(dot));
    if (dot.kind != Kind::outside && dot.kind != Kind::unknown) return;
    for (int y = upper; y < upper + size.height; ++y) {
      for (int x = left; x < left + size.width; ++x) {
        if (dot.kind == Kind::outside && (x + y) % 8 == 0) blend(x, y, grey, 0.6);
        if (dot.kind == Kind::unknown && x % 4 < 2 && y % 4 < 2) blend(x, y, ink);
      }
    }
  }

  /// `middle` is the height of the middle of the digits.
  void write(const std::string& text, int left, int middle, int height = label_height) {
    font_.trace(text, height, [&](int x, int y, double cover) {
      blend(left + x, middle + height / 3 + y, ink, cover);
    });
  }

  void draw_dots() {
    constexpr int roomy = 8;
    const int seam = std::min(dot_.width, dot_.height) >= roomy ? 1 : 0;
    const Size point{std::clamp(std::min(dot_.width, dot_.height) - 1, least_dot, roomy),
                     std::clamp(dot_.height - 1, least_dot, roomy)};
    fill(left_ - 1, top - 1, {area_.width + 2, area_.height + 2}, ink);
    fill(left_, top, area_, paper);
    const int columns = chart_.across.dots();
    for (int row = 0; row < chart_.up.dots(); ++row) {
      const Dot* dots = &chart_.at(0, row);
      for (int column = 0; column < columns; ++column) {
        const Dot& dot = dots[column];
        const int x = left_ + column * dot_.width;
        const int y = top + row * dot_.height;
        if (dot.kind == Kind::point) {
          fill(x + (dot_.width - point.width) / 2, y + (dot_.height - point.height) / 2, point,
               colour_of(dot));
        } else {
          paint(x, y, {dot_.width - seam, dot_.height - seam}, dot);
        }
      }
    }
  }

  void draw_axes() {
    constexpr int tick = 5;
    const Scale& across = chart_.across;
    const int bottom = top + area_.height;
    const double label = font_.width(std::string(across.label_length() + 3, '0'));
    for (const Integer& number : across.ticks(label / dot_.width)) {
      const int x = left_ + across.dot_of(number) * dot_.width + dot_.width / 2;
      const std::string text = shortened(number);
      fill(x, bottom, {1, tick}, ink);
      write(text, x - font_.width(text) / 2, bottom + edge);
    }
    write(across.name, left_ + (area_.width - font_.width(across.name)) / 2,
          bottom + edge + line_height);

    // A folded row is labelled by its own first number.
    Scale up = chart_.up;
    const Integer shift = chart_.is_folded ? up.first : 0;
    up.first -= shift;
    up.last -= shift;
    for (const Integer& number : up.ticks(1.5 * line_height / dot_.height)) {
      if (chart_.is_folded && number % up.step != 0) continue;
      const int y = top + chart_.row_of(number + shift) * dot_.height + dot_.height / 2;
      const std::string text = shortened(number + shift);
      fill(left_ - tick, y, {tick, 1}, ink);
      write(text, left_ - gap - font_.width(text), y);
    }
    write(up.name, std::max(edge, left_ - gap - font_.width(up.name)), top - edge - 2);
  }

  void draw_legend() {
    constexpr int swatch = 16;
    int y = top;
    if (has_ramp_) {
      fill(legend_left_ - 1, y - 1, {swatch + 2, ramp_height + 2}, grey);
      for (int i = 0; i < ramp_height; ++i) {
        paint(legend_left_, y + i, {swatch, 1},
              {Kind::value, 1 - static_cast<float>(i) / (ramp_height - 1)});
      }
      constexpr int parts = 4;
      for (int i = 0; i <= parts; ++i) {
        const Integer value = chart_.highest - (chart_.highest - chart_.lowest) * i / parts;
        write(shortened(std::max(value, Integer(1))), legend_left_ + line_height,
              y + std::clamp(ramp_height * i / parts, gap, ramp_height - gap));
      }
      y += ramp_height + line_height;
    }
    for (const auto& [dot, meaning] : keys_) {
      fill(legend_left_ - 1, y - 1, {swatch + 2, swatch + 2}, grey);
      paint(legend_left_, y, {swatch, swatch}, dot);
      write(meaning, legend_left_ + line_height, y + swatch / 2);
      y += line_height;
    }
  }

  const Chart& chart_;
  std::vector<Key> keys_;
  bool has_ramp_;
  Font font_;
  Size dot_;
  Size area_{};
  Size size_{};
  int left_ = 0;
  int legend_left_ = 0;
  int notes_top_ = 0;
  std::vector<Colour> pixels_;
};

}  // namespace

Room room_in_png(Size size) { return {size.width / least_dot, size.height / least_dot}; }

std::string to_png(const Chart& chart, Size size) { return PngDrawing(chart, size).file(); }

}  // namespace whowins::plot
