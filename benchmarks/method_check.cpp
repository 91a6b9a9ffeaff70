// Sets gpubench's figures beside the same work timed without its harness, as a Markdown table.

#include <fmt/format.h>

#include "backends/registry.hpp"
#include "benchmarks/bare.hpp"
#include "core/measure/runner.hpp"
#include "core/verify/workspace.hpp"

namespace gpubench {
namespace {

Case case_of(const Api& api, std::string_view op, std::string_view name, std::uint64_t n) {
  Case job;
  job.op = &op_named(op);
  job.n = n;
  job.implementation = &*std::ranges::find_if(api.implementations, [&](const Implementation& each) {
    return each.op == op && each.name == name;
  });
  return job;
}

/// The device's time for a call among many back to back, each on data that no cache still holds.
double time_in_rotation(Backend& backend, const Case& job) {
  constexpr std::size_t sets = 16;
  constexpr std::size_t calls_a_sample = 8 * sets;
  Staging staging(backend);
  std::vector<std::unique_ptr<Workspace>> workspaces;
  std::vector<Call> calls;
  for (std::size_t i = 0; i < sets; ++i) {
    workspaces.push_back(std::make_unique<Workspace>(backend, staging, job, 0));
    workspaces.back()->load(job.op->inputs(job));
    calls.push_back(job.implementation->prepare({backend, job, workspaces.back()->buffers()}));
  }
  std::vector<double> samples(15);
  Timer& timer = *backend.timer();
  for (double& sample : samples) {
    timer.start();
    for (std::size_t i = 1; i < calls_a_sample; ++i) calls[i % sets].start();
    timer.expect_last();
    calls.front().start();
    sample = timer.stop().count() / calls_a_sample;
  }
  return summarise(samples).median;
}

void print(std::string_view api, std::string_view work, double ours, double other) {
  fmt::print("| {} | {} | {:.2f} | {:.2f} | {:.3f} |\n", api, work, ours * 1e6, other * 1e6,
             ours / other);
}

void check(const Api& api, Backend& backend) {
  Runner runner(backend, {});
  const Case launch = case_of(api, "launch", "sync", 1);
  fmt::print("| {} | an empty kernel, on the device's clock | {:.2f} | | |\n", api.name,
             runner.run(launch).device_s.value().median * 1e6);
  for (const std::string_view op : {"copy", "max_element"}) {
    const Case job = case_of(api, op, "tuned", 1U << 24U);
    print(api.name, fmt::format("cold {} 2^24, against rotating buffers", op),
          runner.run(job).device_s.value().median, time_in_rotation(backend, job));
  }
  if (api.name != "cuda") return;

  // The host's pace drifts, so the two take turns.
  std::vector<double> ours;
  std::vector<double> bare;
  for (int turn = 0; turn < 5; ++turn) {
    ours.push_back(runner.run(launch).wall_s.value().median);
    bare.push_back(summarise(bare::launch_and_synchronise()).median);
  }
  print(api.name, "launch sync, against a bare loop", summarise(ours).median,
        summarise(bare).median);
  for (const std::string_view op : {"h2d", "d2h"}) {
    const Result row = runner.run(case_of(api, op, "pinned", 1U << 26U));
    print(api.name, fmt::format("pinned {} of 256 MiB, against the bare call", op),
          row.wall_s.value().median,
          summarise(bare::pinned_copy(row.bytes.value(), op == "h2d")).median);
  }
}

}  // namespace
}  // namespace gpubench

int main() try {
  fmt::print("| API | work | gpubench, us | the other, us | ratio |\n|---|---|---|---|---|\n");
  for (const gpubench::Api& api : gpubench::all_apis()) {
    const auto devices = api.discover().devices;
    const auto gpu = std::ranges::find(devices, gpubench::DeviceKind::gpu, &gpubench::Device::kind);
    if (gpu == devices.end()) continue;
    gpubench::check(api, *api.open(static_cast<std::size_t>(gpu - devices.begin()), *gpu));
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "method_check: {}\n", error.what());
  return 1;
}
