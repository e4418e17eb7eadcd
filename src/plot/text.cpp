#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "plot/drawing.hpp"

namespace whowins::plot {
namespace {

constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr int bands = 10;
/// The title, the axes, the legend, two notes and the next prompt.
constexpr int lines_around = 9;

class TextDrawing {
 public:
  TextDrawing(const Chart& chart, Size size, bool in_colour)
      : chart_(chart),
        in_colour_(in_colour),
        margin_(std::max(chart.up.label_length(), 1)),
        // Characters are about twice as tall as wide.
        dot_width_(margin_ + 3 + 2 * chart.across.dots() <= size.width ? 2 : 1),
        width_(size.width) {}

  [[nodiscard]] std::string text() const {
    std::string text = fmt::format("{}\n{:>{}}\n", chart_.title, chart_.up.name, margin_);
    const std::vector<std::string> labels = row_labels();
    for (int row = 0; row < chart_.up.dots(); ++row) {
      std::string line = fmt::format("{:>{}} |", labels[row], margin_);
      for (int column = 0; column < chart_.across.dots(); ++column) {
        line += cell(chart_.at(column, row));
      }
      text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    text += bottom_axis() + legend();
    for (const std::string& note : chart_.notes) text += note + "\n";
    return text;
  }

 private:
  [[nodiscard]] bool has_exact_digits() const {
    return chart_.lowest >= 0 && chart_.highest < std::ssize(digits);
  }

  static char band_of(const Dot& dot) {
    return digits[std::min(static_cast<int>(dot.level * bands), bands - 1)];
  }

  [[nodiscard]] char letter(const Dot& dot) const {
    switch (dot.kind) {
      case Kind::win:
      case Kind::not_lost: return '.';
      case Kind::lose: return '#';
      case Kind::draw:
      case Kind::none: return '=';
      case Kind::unknown: return '?';
      case Kind::point: return '*';
      case Kind::outside: return '/';
      case Kind::blank: return ' ';
      case Kind::mixed: return dot.level > 0 ? band_of(dot) : '~';
      case Kind::value: break;
    }
    if (!has_exact_digits()) return dot.swatch == 0 ? '#' : band_of(dot);
    const double span = (chart_.highest - chart_.lowest).to_double();
    return digits[chart_.lowest.word() + std::lround(dot.level * span)];
  }

  /// In the 256 colours that all terminals of today have.
  [[nodiscard]] std::string painted(const std::string& letters, const Dot& dot) const {
    if (!in_colour_ || dot.kind == Kind::blank || dot.kind == Kind::outside) return letters;
    const Colour colour = colour_of(dot);
    int code = 0;
    for (const int part : colour) code = 6 * code + (part < 48 ? 0 : std::max(1, (part - 35) / 40));
    const bool is_dark = colour[0] + 2 * colour[1] < 330;
    return fmt::format("\033[48;5;{};38;5;{}m{}\033[0m", 16 + code, is_dark ? 231 : 16, letters);
  }

  [[nodiscard]] std::string cell(const Dot& dot) const {
    return painted(std::string(dot_width_ - 1, ' ') + letter(dot), dot);
  }

  [[nodiscard]] std::vector<std::string> row_labels() const {
    const Scale& up = chart_.up;
    std::vector<std::string> labels(up.dots());
    if (chart_.is_folded || up.step == 1) {
      for (Integer number = up.first; number <= up.last; number += up.step) {
        labels[chart_.row_of(number)] = shortened(number);
      }
      return labels;
    }
    for (const Integer& tick : up.ticks(2)) labels[chart_.row_of(tick)] = shortened(tick);
    return labels;
  }

  [[nodiscard]] std::string bottom_axis() const {
    const Scale& across = chart_.across;
    std::string rule = std::string(margin_ + 1, ' ') + '+' +
                       std::string(static_cast<std::size_t>(across.dots()) * dot_width_, '-');
    std::string labels;
    for (const Integer& tick :
         across.ticks(std::max(across.label_length() + 2.0, 5.0) / dot_width_)) {
      const int place = margin_ + 1 + (across.dot_of(tick) + 1) * dot_width_;
      const std::string label = shortened(tick);
      const int start = std::min(place - static_cast<int>(label.size() - 1) / 2,
                                 width_ - static_cast<int>(label.size()));
      if (start <= std::ssize(labels) && !labels.empty()) continue;
      rule[place] = '+';
      labels.resize(std::max(start, 0), ' ');
      labels += label;
    }
    const bool name_fits = std::ssize(rule) + std::ssize(across.name) < width_;
    if (name_fits) return fmt::format("{} {}\n{}\n", rule, across.name, labels);
    return fmt::format("{}\n{}\n{:>{}}\n", rule, labels, across.name, rule.size());
  }

  [[nodiscard]] std::string legend() const {
    std::string text;
    if (chart_.shows(Kind::value)) {
      text = !has_exact_digits()       ? fmt::format("0 to 9: ten bands, from {} to {}",
                                                     shortened(chart_.lowest), shortened(chart_.highest))
             : chart_.highest >= bands ? "a to z are 10 to 35"
                                       : "";
    }
    const auto add = [&](const std::string& entry) { text += (text.empty() ? "" : "   ") + entry; };
    if (chart_.shows(Kind::value) && !has_exact_digits() && chart_.lowest <= 0 &&
        chart_.highest >= 0)
      add("# exactly 0");
    for (const auto& [kind, meaning] : chart_.legend()) {
      add(painted({letter({kind})}, {kind}) + " " + meaning);
    }
    const auto mixes = [&](bool has_losses) {
      return std::ranges::any_of(chart_.dots, [&](const Dot& dot) {
        return dot.kind == Kind::mixed && (dot.level > 0) == has_losses;
      });
    };
    if (mixes(true)) add("0 to 9: whole tenths that lose");
    if (mixes(false)) add("~ win and draw");
    return text.empty() ? "" : text + "\n";
  }

  const Chart& chart_;
  bool in_colour_;
  int margin_;
  int dot_width_;
  int width_;
};

}  // namespace

Room room_in_text(Size size, const Ranges& ranges) {
  constexpr int usual_label = 7;
  constexpr int least = 4;
  int margin = usual_label;
  for (const Ranges::Axis& axis : ranges.axes()) {
    margin = std::max(margin, Scale{"", Integer(axis.first), Integer(axis.last)}.label_length());
  }
  return {std::max(size.width - margin - 3, least), std::max(size.height - lines_around, least)};
}

std::string to_text(const Chart& chart, Size size, bool in_colour) {
  return TextDrawing(chart, size, in_colour).text();
}

}  // namespace whowins::plot
