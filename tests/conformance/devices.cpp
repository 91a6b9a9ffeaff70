#include "tests/conformance/devices.hpp"

#include <cstdlib>

#include "backends/registry.hpp"

namespace gpubench::test {
namespace {

std::vector<Target> targets() {
  std::vector<Target> all;
  for (const Api& api : all_apis()) {
    const std::vector<Device> devices = api.discover().devices;
    for (std::size_t i = 0; i < devices.size(); ++i) all.push_back({&api, i, devices[i]});
    if (!api.has_threads && !std::ranges::contains(devices, DeviceKind::gpu, &Device::kind)) {
      all.push_back({&api, 0, std::nullopt});
    }
  }
  return all;
}

}  // namespace

void OnDevice::SetUp() {
  if (GetParam().device) return;
  const char* const required = std::getenv("GPUBENCH_REQUIRE_GPU");
  ASSERT_FALSE(required != nullptr && std::string_view(required) == "1")
      << api().name << " has no GPU";
  GTEST_SKIP() << api().name << " has no GPU";
}

Backend& OnDevice::backend() {
  // Drivers unload themselves before static objects end, so these stay open.
  // NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
  static auto& open = *new std::map<std::string, std::unique_ptr<Backend>>;
  const Device& device = GetParam().device.value();
  auto& backend = open[device.id];
  if (!backend) backend = api().open(GetParam().index, device);
  return *backend;
}

const Implementation* OnDevice::implementation(std::string_view op, std::string_view name) {
  for (const Implementation& each : api().implementations) {
    if (each.op == op && each.name == name) return &each;
  }
  return nullptr;
}

Result OnDevice::run(Case job, const Settings& settings) {
  if (job.implementation == nullptr)
    job.implementation = implementation(job.op->info().name, "tuned");
  return Runner(backend(), settings).run(job);
}

testing::AssertionResult OnDevice::passes(const Case& job) {
  const Result row = run(job);
  const bool lacks_type =
      (job.type == Type::f64 || job.to == Type::f64) && !backend().traits().has_f64;
  if (row.status == (lacks_type ? Status::unsupported : Status::ok))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << row.reason.value_or("ok") << "\n"
                                     << row.reproduce.value_or(row.op + " " + row.impl);
}

INSTANTIATE_TEST_SUITE_P(Conformance, OnDevice, testing::ValuesIn(targets()), [](const auto& each) {
  const Target& target = each.param;
  return std::string(target.api->name) + "_" +
         (target.device ? std::to_string(target.index) : "gpu");
});

}  // namespace gpubench::test
