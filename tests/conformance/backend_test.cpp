#include <thread>

#include "core/measure/clock.hpp"
#include "core/ops/max_element.hpp"
#include "core/verify/staging.hpp"
#include "tests/conformance/devices.hpp"

namespace gpubench::test {
namespace {

TEST_P(OnDevice, CopiesThroughEveryKindOfMemoryAndASlice) {
  constexpr std::uint64_t offset = Buffer::slice_alignment;
  constexpr std::uint64_t mark = 0x0123456789abcdef;
  std::vector kinds{Memory::pageable, Memory::pinned};
  if (backend().traits().maps_host_memory) kinds.push_back(Memory::mapped);
  for (const Memory kind : kinds) {
    const auto host = backend().alloc(2 * sizeof mark, kind);
    const auto whole = backend().alloc(3 * offset, Memory::device);
    const auto words = as_elements<std::uint64_t>(host->host());
    words[0] = mark + static_cast<unsigned>(kind);
    words[1] = 0;
    backend().copy({*whole, offset}, {*host}, sizeof mark, Queue::second);
    backend().finish(Queue::second);
    const auto slice = whole->slice(offset, offset);
    backend().copy({*host, sizeof mark}, {*slice}, sizeof mark, Queue::first);
    backend().finish(Queue::first);
    EXPECT_EQ(words[1], words[0]);
  }
}

TEST_P(OnDevice, MeasuresEveryImplementation) {
  const Settings brief{.sampling = {.samples = 6}};
  Runner runner(backend(), brief);
  for (const Implementation& each : api().implementations) {
    const Op& op = op_named(each.op);
    if (each.name == user_implementation || op.info().uses_permutation) continue;
    Case job = case_of(each.op, op.info().types.contains(Type::f32) ? Type::f32 : Type::i32, 4096);
    job.implementation = &each;
    job.cache = each.op == "copy" ? Cache::cold : Cache::warm;
    job.duration = Seconds{50e-6};
    const Result row = runner.run(job);
    SCOPED_TRACE(row.op + " " + row.impl + ": " + row.reason.value_or(""));
    const bool may_be_absent = each.library || op.info().traffic == Traffic::none;
    if (may_be_absent && row.status == Status::unsupported) continue;
    ASSERT_EQ(row.status, Status::ok);
    EXPECT_EQ(row.wall_s.value().samples.size(), 6U);
    EXPECT_GT(row.wall_s.value().min, 0);
  }
}

TEST_P(OnDevice, TheDevicesClockLeavesOutAPauseOfTheHost) {
  Timer* const timer = backend().timer();
  if (timer == nullptr || !backend().traits().maps_host_memory) {
    GTEST_SKIP() << "this device has no clock, or no gate";
  }
  constexpr Seconds pause{500e-6};
  const auto counter = backend().alloc(sizeof(std::uint32_t), Memory::device);
  const auto kernel = backend().load({"latency", "count"});
  kernel->bind(*counter);
  const auto queue_two = [&] {
    backend().launch(*kernel, {}, Queue::first);
    backend().flush(Queue::first);
    std::this_thread::sleep_for(pause);
    timer->expect_last();
    backend().launch(*kernel, {}, Queue::first);
  };
  // Without a gate every reading includes the pause. A busy host can only spoil some.
  Seconds least = Seconds::max();
  for (int i = 0; i < 50; ++i) least = std::min(least, read_clocks(*timer, queue_two).device);
  EXPECT_GT(least.count(), 0);
  EXPECT_LT(least.count(), pause.count() / 2);
}

TEST_P(OnDevice, AxpyIsStillRightAfterTenThousandSamples) {
  Case job = case_of("axpy", Type::f32, 1025);
  job.cache = Cache::warm;
  job.alpha = 1e30;
  const Result row = run(job, {.sampling = {.samples = 10'000}});
  ASSERT_EQ(row.status, Status::ok) << row.reason.value_or("");
  EXPECT_EQ(row.wall_s.value().samples.size(), 10'000U);
}

TEST_P(OnDevice, ABatchLongerThanTheTagsGivesTheRightAnswer) {
  Case job = case_of("max_element", Type::f32, 1025);
  job.cache = Cache::warm;
  job.batch = 4100;
  const Result row = run(job, {.sampling = {.samples = 1}});
  ASSERT_EQ(row.status, Status::ok) << row.reason.value_or("");
  EXPECT_EQ(row.answer.value().index, find_maximum(*job.op->inputs(job).front()).index);
}

}  // namespace
}  // namespace gpubench::test
