#include "core/report/work.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/report/text.hpp"

namespace gpubench {
namespace {

bool shapes_implementation(const std::string& key) {
  return key == "block" || key == "grid" || key == "threads" || key == "kernel";
}

/// Empty for a default that would only lengthen every label.
std::string parameter_label(const std::string& key, const Parameter& value) {
  const std::string text = show(value);
  const std::string pair = key + '=' + text;
  if (pair == "alpha=2" || pair == "complement=0" || pair == "stride=1") return "";
  if (key == "duration_s") {
    const auto* seconds = std::get_if<double>(&value);
    return seconds != nullptr && *seconds < 1 ? fmt::format("{:.9g}us", *seconds * 1e6)
                                              : text + 's';
  }
  if (key == "to") return "to " + text;
  return key == "perm" ? text : pair;
}

}  // namespace

std::string op_label(const Result& row) {
  std::vector<std::string> parts{row.op};
  for (const auto& [key, value] : row.params) {
    if (key == "to" && row.type && show(value) == name(*row.type)) continue;
    if (!shapes_implementation(key)) parts.push_back(parameter_label(key, value));
  }
  if (row.pattern && row.pattern != Pattern::random) parts.emplace_back(name(*row.pattern));
  if (row.seed && *row.seed != 1) parts.push_back(fmt::format("seed={}", *row.seed));
  if (row.cache == Cache::warm) parts.emplace_back("warm");
  return join(parts, " ");
}

std::string impl_label(const Result& row) {
  Parameters settings = row.params;
  std::erase_if(settings, [](const auto& entry) { return !shapes_implementation(entry.first); });
  return join({row.impl, show(settings)}, " ");
}

std::string sizeless_label(const Result& row) {
  return join({op_label(row), std::string(row.type ? name(*row.type) : "")}, " ");
}

std::string work_label(const Result& row) {
  return join({sizeless_label(row), row.n ? show_size(static_cast<double>(*row.n)) : ""}, " ");
}

std::string auto_work_label(const Result& row) {
  return row.auto_n ? sizeless_label(row) : work_label(row);
}

std::string case_label(const Result& row) { return work_label(row) + ' ' + impl_label(row); }

std::string device_summary(const Device& device) {
  std::vector<std::string> parts{device.name};
  if (!device.driver.empty()) parts.push_back("driver " + device.driver);
  if (device.ecc) parts.emplace_back(*device.ecc ? "ECC on" : "ECC off");
  if (device.peak_bytes_per_s) {
    parts.push_back("peak " + show_gigabytes(*device.peak_bytes_per_s) + " GB/s");
  }
  return join(parts, ", ");
}

std::string run_summary(const Run& run) {
  return join({run.host, run.date, run.version.empty() ? "" : "gpubench " + run.version}, ", ");
}

const Times* own_times(const Result& row) {
  if (row.status != Status::ok || !row.clock) return nullptr;
  const std::optional<Times>& times = times_on(row, *row.clock);
  return times ? &*times : nullptr;
}

std::optional<Clock> common_clock(std::span<const Result* const> rows) {
  const auto all_have = [&](Clock clock) {
    return std::ranges::all_of(
        rows, [&](const Result* row) { return times_on(*row, clock).has_value(); });
  };
  const bool any_wall =
      std::ranges::any_of(rows, [](const Result* row) { return row->clock == Clock::wall; });
  for (const Clock clock : {any_wall ? Clock::wall : Clock::device, Clock::wall, Clock::device}) {
    if (all_have(clock)) return clock;
  }
  return std::nullopt;
}

double unit_cost(const Result& row, Clock clock) {
  return times_on(row, clock).value().median /
         static_cast<double>(std::max<std::uint64_t>(row.bytes.value_or(1), 1));
}

std::optional<double> rate_on(const Result& row, Clock clock) {
  if (row.bytes.value_or(0) == 0) return std::nullopt;
  return 1 / unit_cost(row, clock);
}

}  // namespace gpubench
