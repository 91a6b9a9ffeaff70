#include <fmt/format.h>

#include <algorithm>

#include "core/report/charts.hpp"
#include "core/report/text.hpp"
#include "core/report/work.hpp"

namespace gpubench {
namespace {

struct Bar {
  std::string label;
  std::string text;
  double length = 0;
  double mark = 0;  ///< Where a tick crosses the bar's track, unless 0.
};

/// The bars of one device.
struct Bars {
  std::string heading;
  std::vector<Bar> bars;
};

std::string bars_html(const std::vector<Bars>& groups) {
  double most = 1e-300;
  for (const Bars& group : groups) {
    for (const Bar& bar : group.bars) most = std::max({most, bar.length, bar.mark});
  }
  std::string html = R"(<div class="bars">)";
  for (const Bars& group : groups) {
    html += "<h4>" + markup(group.heading) + "</h4>";
    for (const Bar& bar : group.bars) {
      html += fmt::format(
          R"(<span>{}</span><span class="track"><i style="width:{:.1f}%"></i>{}</span><span>{}</span>)",
          markup(bar.label), 100 * bar.length / most,
          bar.mark > 0 ? fmt::format(R"(<b style="left:{:.1f}%"></b>)", 100 * bar.mark / most) : "",
          markup(bar.text));
    }
  }
  return html + "</div>";
}

using Case = std::span<const Ranked>;

using MakeBar = Bar (*)(const Ranked&, Clock);

Clock clock_of(Case group) {
  return group.front().ranked_on.value_or(group.front().row->clock.value());
}

Bars bars_of(Case group, MakeBar bar_of) {
  const Result& best = *group.front().row;
  const Clock clock = clock_of(group);
  Bars bars{join({best.device, best.n ? "n = " + show_size(static_cast<double>(*best.n)) : "",
                  fmt::format("{} clock", name(clock))},
                 ", "),
            {}};
  for (const Ranked& entry : group) {
    const Result& row = *entry.row;
    if (row.status == Status::unsupported) continue;
    bars.bars.push_back(times_on(row, clock) ? bar_of(entry, clock)
                                             : Bar{impl_label(row), std::string(name(row.status))});
  }
  return bars;
}

/// For each op and type, the largest case that each device ran.
auto largest_cases(const std::vector<Ranked>& rows, bool moving_data) {
  Arrivals arrival;
  std::map<std::size_t, std::map<const Device*, Case>> works;
  for (auto first = rows.begin(); first != rows.end();) {
    const auto last =
        std::find_if(first, rows.end(), [&](auto& entry) { return entry.group != first->group; });
    const Case group(first, last);
    first = last;
    const Result& best = *group.front().row;
    if (own_times(best) == nullptr || (best.bytes.value_or(0) > 0) != moving_data) continue;
    Case& largest = works[arrival(sizeless_label(best))][group.front().device];
    if (largest.empty() || largest.front().row->n < best.n) largest = group;
  }
  return works;
}

/// A figure for each op and type. Those that would have a single bar share one.
std::string figures_of(const std::vector<Ranked>& rows, bool moving_data, MakeBar bar_of) {
  std::string html;
  std::map<std::string, Bars> singles;
  for (const auto& work : largest_cases(rows, moving_data)) {
    const Case first = work.second.begin()->second;
    const Result& row = *first.front().row;
    std::vector<Bars> groups;
    groups.reserve(work.second.size());
    for (const auto& entry : work.second) groups.push_back(bars_of(entry.second, bar_of));
    if (groups.size() > 1 || groups.front().bars.size() > 1) {
      html += figure(sizeless_label(row), bars_html(groups));
      continue;
    }
    const std::string heading = fmt::format("{}, {} clock", row.device, name(clock_of(first)));
    singles[heading].heading = heading;
    singles[heading].bars.emplace_back(groups.front().bars.front()).label = case_label(row);
  }
  for (const auto& entry : singles) html += figure("Without a rival", bars_html({entry.second}));
  return html;
}

Bar rate_bar(const Ranked& entry, Clock clock) {
  const Result& row = *entry.row;
  const double rate = rate_on(row, clock).value_or(0);
  return {impl_label(row), show_gigabytes(rate) + (row.in_cache || row.above_peak ? "*" : ""), rate,
          row.peak_fraction ? entry.device->peak_bytes_per_s.value_or(0) : 0};
}

Bar latency_bar(const Ranked& entry, Clock clock) {
  const Times& times = times_on(*entry.row, clock).value();
  return {impl_label(*entry.row), show_seconds(times.median), times.median, times.p95};
}

}  // namespace

std::string ranking_section(const std::vector<Ranked>& rows) {
  return section(
      "Implementations ranked",
      "GB/s at the largest size; longer is better. The tick is the memory's peak. A rate "
      "with * is in cache or above peak.",
      figures_of(rows, true, rate_bar));
}

std::string latency_section(const std::vector<Ranked>& rows) {
  return section("Launch latencies", "The median; shorter is better. The tick is p95.",
                 figures_of(rows, false, latency_bar));
}

}  // namespace gpubench
