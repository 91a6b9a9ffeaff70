#pragma once

#include <fmt/format.h>

#include "core/measure/statistics.hpp"

/// Made-up results, for the tests of what reads them.
namespace gpubench::test {

inline Device card(unsigned index = 0, const std::string& backend = "cuda") {
  Device device;
  device.id = fmt::format("{}:{}", backend, index);
  device.backend = backend;
  device.name = "Card 9000";
  device.driver = "1.0";
  device.kind = DeviceKind::gpu;
  device.pci = fmt::format("0000:{:02x}:00.0", 0x10 + index);
  device.peak_bytes_per_s = 1e12;
  return device;
}

/// Samples within half a percent of their median.
inline Times times_about(double microseconds) {
  std::vector<double> samples;
  samples.reserve(33);
  for (int i = 0; i < 33; ++i) samples.push_back(microseconds * (1000 + i * 7 % 11 - 5) * 1e-9);
  return summarise(samples);
}

inline Result row_of(const Device& device, double microseconds, const std::string& op = "copy",
                     const std::string& impl = "tuned", std::uint64_t n = 10'000'000) {
  Result row;
  row.device = device.id;
  row.backend = device.backend;
  row.op = op;
  row.impl = impl;
  row.type = Type::f32;
  row.n = n;
  row.cache = Cache::cold;
  row.bytes = 8 * n;
  row.clock = Clock::device;
  row.device_s = times_about(microseconds);
  row.wall_s = times_about(microseconds + 10);
  row.bytes_per_s = static_cast<double>(8 * n) / row.device_s->median;
  row.peak_fraction = *row.bytes_per_s / 1e12;
  return row;
}

inline Result on_wall_clock(Result row) {
  row.wall_s = row.device_s;
  row.device_s.reset();
  row.clock = Clock::wall;
  return row;
}

inline Result ended_as(Status status, Result row) {
  row.status = status;
  row.reason = "the reason";
  row.wall_s.reset();
  row.device_s.reset();
  row.bytes_per_s = row.peak_fraction = std::nullopt;
  row.clock.reset();
  return row;
}

inline Run run_of(std::vector<Result> rows, std::vector<Device> devices = {card()}) {
  Run run;
  run.version = "0.1.0";
  run.host = "node";
  run.devices = std::move(devices);
  run.results = std::move(rows);
  return run;
}

/// A host with a card for each time.
inline Run host_of(const std::string& host, const std::vector<double>& microseconds) {
  Run run = run_of({}, {});
  run.host = host;
  for (unsigned i = 0; i < microseconds.size(); ++i) {
    run.results.push_back(row_of(run.devices.emplace_back(card(i)), microseconds[i]));
  }
  return run;
}

}  // namespace gpubench::test
