#include "backends/portable/launches.hpp"

#include "backends/portable/poll.hpp"
#include "core/error.hpp"
#include "core/verify/source.hpp"
#include "core/verify/staging.hpp"

namespace gpubench::portable {

Launches::Launches(Backend& backend, std::string_view entry)
    : backend_(backend),
      counter_(backend.alloc(sizeof made_, Memory::device)),
      kernel_(backend.load({"latency", entry})) {
  write_value(backend, *counter_, made_);
  kernel_->bind(*counter_);
}

Call Launches::counted(std::shared_ptr<Launches> launches, Call call) {
  call.answer = [launches = std::move(launches)] {
    const auto ran = read_value<std::uint32_t>(launches->backend_, *launches->counter_);
    return Answer{{}, to_value(static_cast<std::int32_t>(launches->made_ - ran))};
  };
  return call;
}

Call Launches::grouped(const std::shared_ptr<Launches>& launches, std::function<void()> start) {
  const auto start_and_count = [launches, start = std::move(start)] {
    start();
    launches->add(group);
  };
  return counted(launches, {.start = start_and_count, .device_timed = false, .repeats = group});
}

void fulfil(Promise* promise) { std::unique_ptr<Promise>(promise)->set_value(); }

void await_callback(Backend& backend, const std::function<void(Promise*)>& arrange) {
  auto promise = std::make_unique<Promise>();
  const std::future<void> future = promise->get_future();
  arrange(promise.release());
  backend.flush(Queue::first);
  constexpr Seconds patience{2};
  if (future.wait_for(patience) == std::future_status::ready) return;
  backend.finish(Queue::first);  // It names the error, where one stopped the queue.
  if (future.wait_for(patience) == std::future_status::ready) return;
  throw Failure("the kernel ended, but the driver never called back");
}

Call launch_sync(const Task& task) {
  const auto launches = std::make_shared<Launches>(task.backend);
  return Launches::counted(launches, {[launches] { launches->launch(); }});
}

Call launch_enqueue(const Task& task) {
  Call call = launch_sync(task);
  call.wait = [] {};
  call.device_timed = false;
  return call;
}

Call launch_batch(const Task& task) {
  const auto launches = std::make_shared<Launches>(task.backend);
  return Launches::grouped(launches, [launches, &backend = task.backend] {
    for (std::uint32_t i = 0; i < Launches::group; ++i) {
      backend.launch(launches->kernel(), {}, Queue::first);
    }
  });
}

Call launch_flag(const Task& task) {
  Backend& backend = task.backend;
  if (!backend.traits().maps_host_memory) {
    throw Unsupported("this device has no host memory that a running kernel can write");
  }
  const auto launches = std::make_shared<Launches>(backend, "count_and_flag");
  const std::shared_ptr<Buffer> memory = backend.alloc(sizeof(std::uint32_t), Memory::mapped);
  volatile std::uint32_t& flag = as_elements<std::uint32_t>(memory->host()).front();
  flag = 0;
  launches->kernel().set(1, *memory);
  const auto start = [launches, memory] {
    launches->kernel().set(2, launches->made() + 1);
    launches->launch();
  };
  const auto wait = [launches, &backend, &flag] {
    if (poll(backend, [&] { return flag == launches->made(); })) return;
    throw Failure("the kernel ended without raising its flag");
  };
  return Launches::counted(launches, {.start = start, .wait = wait, .device_timed = false});
}

}  // namespace gpubench::portable
