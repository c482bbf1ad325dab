#include <fmt/format.h>

#include <array>
#include <cmath>
#include <limits>

#include "report/xml.h"
#include "support/units.h"

namespace fcuda {
namespace {

constexpr double width = 640, left = 64, right = 612, top = 36, bottom = 290, legend_top = 336,
                 legend_line = 18;
// Okabe and Ito's palette, which colour-blind readers can tell apart.
constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8c7b00"};

struct Axis {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
  double step = 1;

  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  void round_outwards() {
    low = std::floor(low / step) * step;
    high = std::max(std::ceil(high / step) * step, low + step);
  }
  [[nodiscard]] double place(double value, double from, double to) const {
    return std::lerp(from, to, (value - low) / (high - low));
  }
  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> values;
    for (int i = 0; low + i * step <= high + step / 100; ++i) values.push_back(low + i * step);
    return values;
  }
};

// 1, 2 or 5 times a power of ten, giving about five ticks.
double round_step(double range) {
  const double unit = std::pow(10, std::floor(std::log10(range / 5)));
  return unit * (range / unit <= 6 ? 1 : range / unit <= 12 ? 2 : range / unit <= 30 ? 5 : 10);
}

std::string at(double coordinate) { return fmt::format("{:.1f}", coordinate); }

void add_label(pugi::xml_node svg, double x, double y, const char* anchor, const std::string& text) {
  add_element(svg, "text", {{"x", at(x)}, {"y", at(y)}, {"text-anchor", anchor}}, text);
}

void add_line(pugi::xml_node svg, const std::string& points, const char* colour, double thickness,
              bool dashed = false) {
  add_element(svg, "polyline",
              {{"points", points},
               {"fill", "none"},
               {"stroke", colour},
               {"stroke-width", at(thickness)},
               {"stroke-dasharray", dashed ? "6 4" : "none"}});
}

std::string segment(double x1, double y1, double x2, double y2) {
  return fmt::format("{:.1f},{:.1f} {:.1f},{:.1f}", x1, y1, x2, y2);
}

}  // namespace

void draw_plot(pugi::xml_node parent, const Plot& plot) {
  const auto height_of = [&](double value) { return plot.is_time ? std::log10(value) : value; };
  const auto value_text = [&](double value) {
    return plot.is_time ? time_text(value) : number_text(value) + " GB/s";
  };
  Axis x;
  Axis y;
  for (const auto& series : plot.series) {
    for (const auto& [bytes, value] : series.points) {
      x.include(std::log2(bytes));
      y.include(height_of(value));
    }
  }
  x.step = std::max(1.0, std::ceil((x.high - x.low) / 9));
  if (!plot.is_time) {
    y.include(0);
    y.step = round_step(y.high);
  }
  x.round_outwards();
  y.round_outwards();

  const double height = legend_top + legend_line * std::ceil(static_cast<double>(plot.series.size()) / 2);
  const pugi::xml_node svg = add_element(parent, "svg",
                                         {{"xmlns", "http://www.w3.org/2000/svg"},
                                          {"viewBox", fmt::format("0 0 {} {}", width, height)},
                                          {"role", "img"},
                                          {"font-family", "sans-serif"},
                                          {"font-size", "12"}});
  add_element(svg, "title", {}, plot.title);
  add_element(svg, "rect", {{"width", "100%"}, {"height", "100%"}, {"fill", "#fff"}});
  add_element(svg, "text", {{"x", at(left)}, {"y", "20"}, {"font-weight", "bold"}}, plot.title);
  for (const double tick : x.ticks()) {
    const double place = x.place(tick, left, right);
    add_line(svg, segment(place, top, place, bottom), "#e3e6eb", 1);
    add_label(svg, place, bottom + 18, "middle",
              size_text(static_cast<std::uint64_t>(std::exp2(std::min(tick, 63.0)))));
  }
  for (const double tick : y.ticks()) {
    const double place = y.place(tick, bottom, top);
    add_line(svg, segment(left, place, right, place), "#e3e6eb", 1);
    add_label(svg, left - 6, place + 4, "end",
              plot.is_time ? time_text(std::pow(10, tick)) : fmt::format("{:g}", tick));
  }
  for (std::size_t i = 0; i < plot.series.size(); ++i) {
    const Series& series = plot.series[i];
    const char* colour = series.is_limit ? "#000" : colours.at(i % colours.size());
    std::string points;
    for (const auto& [bytes, value] : series.points) {
      const std::string across = at(x.place(std::log2(bytes), left, right));
      const std::string down = at(y.place(height_of(value), bottom, top));
      points += fmt::format("{},{} ", across, down);
      add_element(add_element(svg, "circle", {{"cx", across}, {"cy", down}, {"r", "2.5"}, {"fill", colour}}),
                  "title", {}, series.name + ": " + value_text(value));
    }
    add_line(svg, points, colour, 2, series.is_limit);
    const std::size_t row = i / 2;
    const double key_x = i % 2 == 0 ? left : (left + right) / 2;
    const double key_y = legend_top + legend_line * static_cast<double>(row);
    add_line(svg, segment(key_x, key_y - 4, key_x + 26, key_y - 4), colour, 2, series.is_limit);
    add_label(svg, key_x + 32, key_y, "start", series.name + (series.is_limit ? " (limit)" : ""));
  }
}

std::string render_svg(const Plot& plot) {
  pugi::xml_document picture;
  draw_plot(picture, plot);
  return xml_text(picture);
}

}  // namespace fcuda
