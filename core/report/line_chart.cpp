#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/report/charts.hpp"
#include "core/report/text.hpp"
#include "core/report/work.hpp"

namespace gpubench {
namespace {

/// A series differs from the next in marker and dashes as well as in colour.
constexpr std::array<std::string_view, 8> markers{"m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
                                                  "m-3-3h6v6h-6z",
                                                  "m0-4 4 7h-8z",
                                                  "m0-4 4 4-4 4-4-4z",
                                                  "m0 4 4-7h-8z",
                                                  "m-1-4h2v3h3v2h-3v3h-2v-3h-3v-2h3z",
                                                  "m4 0-7 4v-8z",
                                                  "m-4 0 7 4v-8z"};

/// The plot's edges. The view is about a phone's width, so that its text stays legible there.
constexpr double left = 40;
constexpr double right = 384;
constexpr double top = 28;
constexpr double bottom = 216;

struct Series {
  const Device* device = nullptr;
  std::string impl;
  std::map<std::uint64_t, const Result*> points;  ///< By size.
};

/// A round step that cuts the range up to `most` in about five.
double tick_step(double most) {
  const double decade = std::pow(10, std::floor(std::log10(most / 5)));
  for (const double factor : {1, 2, 5}) {
    if (most / (decade * factor) <= 6) return decade * factor;
  }
  return decade * 10;
}

struct Axes {
  double first = HUGE_VAL;  ///< Logarithms of sizes.
  double last = 0;
  double most = 1;             ///< Bytes a second.
  std::optional<Clock> clock;  ///< One for all curves, or the faster clock would favour some.
  std::set<double> peaks;

  [[nodiscard]] double rate_of(const Result& row) const {
    return rate_on(row, clock.value_or(row.clock.value())).value_or(0);
  }
  [[nodiscard]] double x(double exponent) const {
    return std::lerp(left + 8, right - 8, (exponent - first) / (last - first));
  }
  [[nodiscard]] double y(double rate) const { return std::lerp(bottom, top, rate / most); }
};

Axes axes_for(std::span<const Series> all) {
  Axes axes;
  std::vector<const Result*> rows;
  for (const Series& series : all) {
    for (const auto& [n, row] : series.points) {
      rows.push_back(row);
      axes.first = std::min(axes.first, std::log2(n));
      axes.last = std::max(axes.last, std::log2(n));
      const std::optional<double>& peak = series.device->peak_bytes_per_s;
      if (row->peak_fraction && peak && *peak > 0 && std::isfinite(*peak)) axes.peaks.insert(*peak);
    }
  }
  axes.clock = common_clock(rows);
  for (const Result* row : rows) axes.most = std::max(axes.most, axes.rate_of(*row));
  for (const double peak : axes.peaks) axes.most = std::max(axes.most, peak);
  axes.most *= 1.04;
  axes.last = std::max(axes.last, axes.first + 1);
  return axes;
}

std::string grid_of(const Axes& axes) {
  std::string svg = fmt::format(
      R"(<text x="0" y="10">GB/s, {} clock</text><text x="212" y="248" class="mid">elements</text>)",
      axes.clock ? name(*axes.clock) : "each row's own");
  const double step = tick_step(axes.most);
  for (int tick = 0; tick * step <= axes.most; ++tick) {
    const double y = axes.y(tick * step);
    svg += fmt::format(R"(<path class="grid" d="M{} {:.1f}H{}"/>)"
                       R"(<text x="{}" y="{:.1f}" class="end">{:g}</text>)",
                       left, y, right, left - 5, y + 4, tick * step / 1e9);
  }
  const int stride = static_cast<int>((axes.last - axes.first) / 8) + 1;
  for (auto power = static_cast<int>(std::ceil(axes.first)); power <= axes.last; power += stride) {
    svg += fmt::format(R"(<text x="{:.1f}" y="{}" class="mid">2<tspan dy="-4">{}</tspan></text>)",
                       axes.x(power), bottom + 17, power);
  }
  return svg;
}

std::string curve_of(const Series& series, const Axes& axes, std::size_t style) {
  std::string path;
  std::string points;
  for (const auto& [n, row] : series.points) {
    const std::string at =
        fmt::format("M{:.1f} {:.1f}", axes.x(std::log2(n)), axes.y(axes.rate_of(*row)));
    path += path.empty() ? at : 'L' + at.substr(1);
    points += fmt::format(R"(<path class="{}" d="{}{}"><title>{}: {} GB/s</title></path>)",
                          row->in_cache || row->above_peak ? "point hollow" : "point", at,
                          markers.at(style), markup(row->device + ' ' + case_label(*row)),
                          show_gigabytes(axes.rate_of(*row)));
  }
  return fmt::format(R"(<g class="s{}"><path class="curve" d="{}"/>{}</g>)", style, path, points);
}

std::string chart_of(const std::string& work, std::span<const Series> all) {
  const Axes axes = axes_for(all);
  const bool one_device = all.front().device == all.back().device;
  const std::string caption = one_device ? work + " on " + all.front().device->id : work;
  std::string svg = grid_of(axes);
  for (const double peak : axes.peaks) {
    svg += fmt::format(R"(<path class="peak" d="M{0} {1:.1f}H{2}"/>)"
                       R"(<text x="{3}" y="{4:.1f}">peak {5}</text>)",
                       left, axes.y(peak), right, left + 4, axes.y(peak) - 4, show_gigabytes(peak));
  }
  std::string curves;
  std::string key;
  for (std::size_t i = 0; i < all.size(); ++i) {
    curves.insert(0, curve_of(all[i], axes, i));  // The first lies on top.
    key += fmt::format(
        R"(<li><svg viewBox="0 0 32 10" class="s{}"><path class="curve" d="M0 5H32"/>)"
        R"(<path class="point" d="M16 5{}"/></svg>{}</li>)",
        i, markers.at(i), markup(one_device ? all[i].impl : all[i].device->id + ' ' + all[i].impl));
  }
  return figure(caption, fmt::format(R"(<svg class="plot" viewBox="0 0 390 252" role="img" )"
                                     R"(aria-label="{}">{}{}</svg><ul class="key">{}</ul>)",
                                     markup(caption), svg, curves, key));
}

/// One chart where the styles suffice. Otherwise the devices side by side, then each on its own.
std::string charts_of(const std::string& work, std::vector<Series>& all) {
  std::erase_if(all, [](const Series& series) { return series.points.size() < 2; });
  std::ranges::stable_sort(all, {}, [](const Series& series) {
    return std::tuple(series.device, series.impl != "tuned", series.impl);
  });
  std::string html;
  std::vector<Series> tuned;
  std::ranges::copy_if(all, std::back_inserter(tuned),
                       [](const Series& series) { return series.impl == "tuned"; });
  if (all.size() > markers.size() && tuned.size() > 1 && tuned.size() <= markers.size()) {
    html = chart_of(work, tuned);
  }
  for (auto first = all.begin(); first != all.end();) {
    auto last = first + std::min(all.end() - first, std::ssize(markers));
    if (all.size() > markers.size()) {
      last =
          std::find_if(first, last, [&](auto& series) { return series.device != first->device; });
    }
    html += chart_of(work, {first, last});
    first = last;
  }
  return html;
}

}  // namespace

std::string bandwidth_section(const std::vector<Ranked>& rows) {
  Arrivals arrival;
  std::map<std::pair<std::size_t, std::string>, std::map<std::string, Series>> works;
  for (const Ranked& entry : rows) {
    const Result& row = *entry.row;
    if (own_times(row) == nullptr || row.n.value_or(0) == 0) continue;
    const std::string work = sizeless_label(row);
    Series& series = works[{arrival(work), work}][row.device + ' ' + impl_label(row)];
    series.device = entry.device;
    series.impl = impl_label(row);
    series.points[row.n.value()] = &row;
  }
  std::string figures;
  for (const auto& [work, by_label] : works) {
    std::vector<Series> all;
    for (const auto& entry : by_label) all.push_back(entry.second);
    figures += charts_of(work.second, all);
  }
  return section("Bandwidth against size",
                 "The dotted line is the memory's peak. A hollow point is in cache or above peak.",
                 figures);
}

std::string samples_chart(const Times& times) {
  if (times.samples.empty()) return "";
  // The scale is at least 5% each way, so that steady samples look steady.
  const auto [least, most] = std::ranges::minmax(times.samples);
  const double low = std::min(least, times.median * 0.95);
  const double high = std::max(most, times.median * 1.05);
  const auto y = [&](double seconds) {
    return std::lerp(18.0, 2.0, (seconds - low) / (high - low));
  };
  const std::size_t count = times.samples.size();
  const std::size_t strokes = std::min<std::size_t>(count, 48);
  std::string path;
  for (std::size_t i = 0; i < strokes; ++i) {
    const std::size_t first = i * count / strokes;
    const auto [from, to] = std::ranges::minmax(
        std::span(times.samples).subspan(first, (i + 1) * count / strokes - first));
    path += fmt::format("M{} {:.1f}V{:.1f}", 2 + i * 96 / strokes, y(from), y(to));
  }
  return fmt::format(
      R"(<svg class="samples" viewBox="0 0 100 20" role="img"><title>{} from {} to {})"
      R"(</title><path class="grid" d="M0 {:.1f}H100"/><path d="{}"/></svg>)",
      counted(count, "sample"), show_seconds(least), show_seconds(most), y(times.median), path);
}

}  // namespace gpubench
