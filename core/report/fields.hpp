#pragma once

#include "core/result.hpp"

/// The one list of each struct's fields in a result file. Reading and writing both walk it.
namespace gpubench {

/// Marks a field without which a file is refused. Any other may be null or absent.
struct Required {};

template <class Actual, class Wanted>
concept Is = std::is_same_v<std::remove_const_t<Actual>, Wanted>;

void each_field(Is<Device> auto& device, auto& field) {
  field("id", device.id, Required{});
  field("backend", device.backend, Required{});
  field("name", device.name, Required{});
  field("vendor", device.vendor);
  field("driver", device.driver);
  field("toolkit", device.toolkit);
  field("architecture", device.architecture);
  field("kind", device.kind);
  field("host", device.host);
  field("pci", device.pci);
  field("uuid", device.uuid);
  field("peak_bytes_per_s", device.peak_bytes_per_s);
  field("memory_bytes", device.memory_bytes);
  field("max_buffer_bytes", device.max_buffer_bytes);
  field("cache_bytes", device.cache_bytes);
  field("compute_units", device.compute_units);
  field("clock_hz", device.clock_hz);
  field("memory_clock_hz", device.memory_clock_hz);
  field("memory_bus_bits", device.memory_bus_bits);
  field("ecc", device.ecc);
  field("shares_host_memory", device.shares_host_memory);
  field("unusable", device.unusable);
}

void each_field(Is<Conditions> auto& conditions, auto& field) {
  field("clock_hz", conditions.clock_hz);
  field("memory_clock_hz", conditions.memory_clock_hz);
  field("throttled_by", conditions.throttled_by);
  field("other_processes", conditions.other_processes);
}

void each_field(Is<Answer> auto& answer, auto& field) {
  field("index", answer.index);
  field("value", answer.value, Required{});
}

void each_field(Is<Mismatch> auto& mismatch, auto& field) {
  field("array", mismatch.array);
  field("index", mismatch.index);
  field("expected", mismatch.expected, Required{});
  field("actual", mismatch.actual, Required{});
}

void each_field(Is<Times> auto& times, auto& field) {
  field("median", times.median, Required{});
  field("low", times.low, Required{});
  field("high", times.high, Required{});
  field("min", times.min, Required{});
  field("p95", times.p95, Required{});
  field("p99", times.p99);
  field("samples", times.samples);
}

void each_field(Is<Result> auto& row, auto& field) {
  field("device", row.device, Required{});
  field("backend", row.backend, Required{});
  field("op", row.op, Required{});
  field("impl", row.impl, Required{});
  field("type", row.type);
  field("n", row.n);
  field("auto_n", row.auto_n);
  field("params", row.params);
  field("pattern", row.pattern);
  field("seed", row.seed);
  field("cache", row.cache);
  field("status", row.status, Required{});
  field("reason", row.reason);
  field("mismatch", row.mismatch);
  field("reproduce", row.reproduce);
  field("answer", row.answer);
  field("bytes", row.bytes);
  field("bytes_per_s", row.bytes_per_s);
  field("items_per_s", row.items_per_s);
  field("peak_fraction", row.peak_fraction);
  field("in_cache", row.in_cache);
  field("above_peak", row.above_peak);
  field("clock", row.clock);
  field("chosen", row.chosen);
  field("conditions", row.conditions);
  field("warnings", row.warnings);
  field("wall_s", row.wall_s);
  field("device_s", row.device_s);
}

void each_field(Is<Problem> auto& problem, auto& field) {
  field("backend", problem.backend);
  field("message", problem.message);
  field("failed", problem.failed);
}

void each_field(Is<Run> auto& run, auto& field) {
  field("version", run.version);
  field("build", run.build);
  field("host", run.host);
  field("host_cpu", run.host_cpu);
  field("date", run.date);
  field("command", run.command);
  field("mode", run.mode);
  field("complete", run.complete);
  field("devices", run.devices, Required{});
  field("problems", run.problems);
  field("absent", run.absent);
  field("results", run.results, Required{});
}

template <class T>
concept Record = Is<T, Device> || Is<T, Conditions> || Is<T, Answer> || Is<T, Mismatch> ||
                 Is<T, Times> || Is<T, Result> || Is<T, Problem> || Is<T, Run>;

}  // namespace gpubench
