#include "core/measure/sampler.hpp"

#include "core/measure/statistics.hpp"

namespace gpubench {

void Sampler::wait(const Call& call) const {
  if (call.wait) return call.wait();
  backend_.finish(Queue::first);
}

/// A call's own wait may end before its kernel has.
void Sampler::settle(const Call& call) const {
  if (call.wait) backend_.finish(Queue::first);
}

void Sampler::apply(const Call& call) const {
  call.start();
  wait(call);
  settle(call);
}

Seconds Sampler::on_host(const Call& call) const {
  if (sweep_ != nullptr) {
    sweep_->launch();
    backend_.finish(Queue::first);
  }
  const Stopwatch host;
  for (std::uint64_t i = 0; i < batch_; ++i) call.start();
  wait(call);
  const Seconds elapsed = host.elapsed();
  settle(call);
  return elapsed / (batch_ * call.repeats);
}

Reading Sampler::on_device(const Call& call) const {
  if (sweep_ != nullptr) sweep_->launch();
  Timer& timer = *backend_.timer();
  const Reading reading = read_clocks(timer, [&] {
    for (std::uint64_t i = 1; i < batch_; ++i) call.start();
    timer.expect_last();
    call.start();
  });
  wait(call);
  settle(call);
  const std::uint64_t calls = batch_ * call.repeats;
  return {reading.device / calls, reading.host / calls};
}

const Call& Sampler::fastest(const Call& call, Clock clock) const {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): every answer is a part of `call`.
  if (call.alternatives.empty()) return call;
  std::vector<const Call*> calls{&call};
  for (const Call& alternative : call.alternatives) calls.push_back(&alternative);
  for (const Call* each : calls) apply(*each);

  // Taking turns spreads a passing disturbance over all of them.
  constexpr int most_rounds = 7;
  constexpr Seconds enough{0.2};
  std::vector<std::vector<double>> times(calls.size());
  const Stopwatch trial;
  for (int round = 0; round < most_rounds && trial.elapsed() < enough; ++round) {
    for (std::size_t i = 0; i < calls.size(); ++i) {
      const Call& each = *calls[i];
      times[i].push_back((clock == Clock::device ? on_device(each).device : on_host(each)).count());
    }
  }
  // The default keeps a near tie, so that reruns make the same choice.
  std::size_t best = 0;
  double to_beat = 0.995 * summarise(times.front()).median;
  for (std::size_t i = 1; i < calls.size(); ++i) {
    const double median = summarise(times[i]).median;
    if (median >= to_beat) continue;
    best = i;
    to_beat = median;
  }
  return *calls[best];
}

}  // namespace gpubench
