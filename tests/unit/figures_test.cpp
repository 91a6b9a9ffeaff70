// What a row says of its figures, on a device whose clock reads what the test tells it to.
#include <gmock/gmock.h>

#include <random>

#include "tests/support/cases.hpp"
#include "tests/support/fake_backend.hpp"

namespace gpubench::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

constexpr Seconds microsecond{1e-6};

/// Every call reads 1 us.
FakeDevice steady_device() {
  FakeDevice fake = fake_device();
  fake.on_calls = [](Seconds) { return microsecond; };
  return fake;
}

Case small_copy() { return case_of("copy", Type::f32, 1000); }

Result run(const FakeDevice& fake, const Case& job = small_copy()) {
  Result row = run_fake(job, copy, {.sampling = {.samples = 8}}, fake);
  EXPECT_EQ(row.reason, std::nullopt);
  return row;
}

TEST(Figures, BytesBelongToTheOp) {
  const std::map<std::string, std::uint64_t> bytes{
      {"copy", 134'217'728},  {"axpy", 201'326'592},  {"max_element", 67'108'864},
      {"fill", 67'108'864},   {"scale", 134'217'728}, {"add", 201'326'592},
      {"triad", 201'326'592}, {"dot", 134'217'728},   {"permute", 134'217'728},
      {"h2d", 67'108'864},    {"d2h", 67'108'864},    {"duplex", 134'217'728}};
  for (const auto& [op, expected] : bytes) {
    EXPECT_EQ(op_named(op).bytes(case_of(op, Type::f32, 1U << 24U)), expected) << op;
  }
  Case strided = case_of("axpy", Type::f64, 10);
  strided.stride = {.x = 4, .y = 2};
  EXPECT_EQ(strided.op->bytes(strided), 240);
  Case cast = case_of("cast", Type::i8, 10);
  cast.to = Type::f64;
  EXPECT_EQ(cast.op->bytes(cast), 90);
}

TEST(Figures, RatesComeFromTheDevicesMedianWithNothingSubtracted) {
  const Result row = run(steady_device());
  EXPECT_EQ(row.clock, Clock::device);
  EXPECT_EQ(row.device_s.value().samples, std::vector(8, 1e-6));
  EXPECT_EQ(row.wall_s.value().samples.size(), 8);
  EXPECT_DOUBLE_EQ(row.bytes_per_s.value(), 8e9);
  EXPECT_DOUBLE_EQ(row.items_per_s.value(), 1e9);
  EXPECT_EQ(row.peak_fraction, std::nullopt);
  EXPECT_THAT(row.warnings, testing::IsEmpty());
}

TEST(Figures, ABatchIsTimedPerCall) {
  Case job = small_copy();
  job.batch = 4;
  EXPECT_DOUBLE_EQ(run(steady_device(), job).device_s.value().median, 0.25e-6);
}

TEST(Figures, ARateAboveThePeakIsFlaggedAndNotClamped) {
  FakeDevice fake = steady_device();
  fake.device.peak_bytes_per_s = 10e9;
  EXPECT_FALSE(run(fake).above_peak);
  fake.device.peak_bytes_per_s = 4e9;
  const Result row = run(fake);
  EXPECT_TRUE(row.above_peak);
  EXPECT_DOUBLE_EQ(row.peak_fraction.value(), 2);
  EXPECT_DOUBLE_EQ(row.bytes_per_s.value(), 8e9);
}

TEST(Figures, ARowSaysWhenItsDataCanStayInCache) {
  Case job = small_copy();
  EXPECT_FALSE(run(steady_device(), job).in_cache);
  job.batch = 2;
  EXPECT_TRUE(run(steady_device(), job).in_cache);
  job.batch = 1;
  job.cache = Cache::warm;
  EXPECT_TRUE(run(steady_device(), job).in_cache);
  job.n = 100'000;
  EXPECT_FALSE(run(steady_device(), job).in_cache);
}

TEST(Figures, HostPagesAreWrittenBeforeATransfer) {
  // The fake device's fresh memory is all zeros.
  for (const std::string_view op : {"h2d", "d2h"}) {
    bool untouched = false;
    const auto transfer = [&](const Task& task) {
      for (const std::size_t array : {0U, 1U}) {
        untouched = untouched || std::ranges::contains(floats_of(task, array), 0.0F);
      }
      return copy(task);
    };
    EXPECT_EQ(run_fake(case_of(op, Type::f32, 300'000), transfer).reason, std::nullopt);
    EXPECT_FALSE(untouched) << op;
  }
}

void expect_wall_clock(const Result& row) {
  EXPECT_EQ(row.clock, Clock::wall);
  EXPECT_FALSE(row.device_s);
  EXPECT_DOUBLE_EQ(row.bytes_per_s.value(), 8000 / row.wall_s.value().median);
}

TEST(Figures, AClockThatLiesGivesWayToTheHosts) {
  // Zeros, the end before the start, and 40 times off in each direction.
  for (const double factor : {0.0, -1.0, 40.0, 1 / 40.0}) {
    SCOPED_TRACE(factor);
    FakeDevice fake = fake_device();
    fake.on_trial = fake.on_calls = [=](Seconds truth) { return factor * truth; };
    const Result row = run(fake);
    expect_wall_clock(row);
    EXPECT_THAT(row.warnings, Contains(HasSubstr("clock cannot be trusted")));
  }
}

TEST(Figures, OneImpossibleReadingWhileSamplingDiscreditsTheClock) {
  for (const double seconds : {0.0, -1e-6, 3600.0}) {
    FakeDevice fake = fake_device();
    fake.on_calls = [=, count = 0](Seconds) mutable {
      return ++count == 5 ? Seconds(seconds) : microsecond;
    };
    const Result row = run(fake);
    expect_wall_clock(row);
    EXPECT_THAT(row.warnings, Contains(HasSubstr("clock cannot be trusted")));
  }
}

TEST(Figures, ADeviceThatRefusesProfilingIsTimedByTheHost) {
  FakeDevice fake = fake_device();
  fake.has_clock = false;
  expect_wall_clock(run(fake));
}

TEST(Figures, ANoisyDeviceKeepsItsSamplesAndGetsAWarning) {
  FakeDevice fake = fake_device();
  std::mt19937_64 random(1);
  fake.on_calls = [&](Seconds) {
    return microsecond * std::exp2(-std::uniform_real_distribution(0.0, 20.0)(random));
  };
  const Result row = run_fake(small_copy(), copy, {}, fake);
  EXPECT_EQ(row.status, Status::ok);
  EXPECT_THAT(row.device_s.value().samples.size(),
              testing::AllOf(testing::Ge(6), testing::Le(2000)));
  EXPECT_THAT(row.warnings, Contains(HasSubstr("noisy")));
}

TEST(Figures, AThrottledOrSharedDeviceGetsAWarning) {
  FakeDevice fake = steady_device();
  fake.conditions.emplace().throttled_by = "its power cap";
  EXPECT_THAT(run(fake).warnings, Contains(HasSubstr("throttled by its power cap")));
  fake.conditions.emplace().other_processes = 1;
  EXPECT_THAT(run(fake).warnings, Contains(HasSubstr("another process")));
}

TEST(Figures, ADeviceWithoutF64RunsF32Alone) {
  FakeDevice fake = steady_device();
  fake.traits.has_f64 = false;
  EXPECT_EQ(run(fake).status, Status::ok);
  const Result row = run_fake(case_of("axpy", Type::f64, 8), axpy, {}, fake);
  EXPECT_EQ(row.status, Status::unsupported);
  EXPECT_FALSE(row.bytes_per_s);
}

}  // namespace
}  // namespace gpubench::test
