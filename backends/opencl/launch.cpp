#include <boost/compute/platform.hpp>

#include "backends/opencl/api.hpp"
#include "backends/opencl/backend.hpp"
#include "backends/portable/launches.hpp"
#include "core/error.hpp"

namespace gpubench::opencl {
namespace {

using portable::Launches;

constexpr std::size_t one_thread = 1;

cl_kernel kernel_of(const Launches& launches) {
  return static_cast<OpenClKernel&>(launches.kernel()).get();
}

/// Launches with an event, for which `await(event)` then waits.
template <class Await>
Call with_event(const Task& task, Await await) {
  const auto launches = std::make_shared<Launches>(task.backend);
  const auto event = std::make_shared<compute::event>();
  const auto start = [=, queue = backend_of(task).queue(Queue::first).get()] {
    *event = compute::event();
    check(clEnqueueNDRangeKernel(queue, kernel_of(*launches), 1, nullptr, &one_thread, &one_thread,
                                 0, nullptr, &event->get()),
          "launch a kernel");
    launches->add(1);
  };
  const auto wait = [=] { attempt("wait for a kernel", [&] { await(*event); }); };
  return Launches::counted(launches, {.start = start, .wait = wait, .device_timed = false});
}

Call event(const Task& task) {
  return with_event(task, [](const compute::event& done) {
    check(clWaitForEvents(1, &done.get()), "wait for an event");
  });
}

Call poll(const Task& task) {
  return with_event(task, [&backend = task.backend](const compute::event& done) {
    backend.flush(Queue::first);
    cl_int status = CL_QUEUED;
    while (status > CL_COMPLETE) status = done.status();
    check(status, "run a kernel");
  });
}

Call future(const Task& task) {
  return with_event(task, [&backend = task.backend](const compute::event& done) {
    portable::await_callback(backend, [&](portable::Promise* promise) {
      const auto fulfil = [](cl_event, cl_int, void* owned) {
        portable::fulfil(static_cast<portable::Promise*>(owned));
      };
      check(clSetEventCallback(done.get(), CL_COMPLETE, fulfil, promise), "set a callback");
    });
  });
}

/// cl_khr_command_buffer is provisional, so headers differ on it or lack it. These calls have kept
/// their arguments.
Call graph(const Task& task) {
  OpenClBackend& backend = backend_of(task);
  const auto find = [&]<class Function>(Function*& function, const char* name) {
    function = attempt("look for command buffers", [&] {
      const compute::device& device = backend.handle();
      return device.supports_extension("cl_khr_command_buffer")
                 ? reinterpret_cast<Function*>(
                       device.platform().get_extension_function_address(name))
                 : nullptr;
    });
    if (function == nullptr) throw Unsupported("this driver has no cl_khr_command_buffer");
  };
  struct Commands;
  struct Unused;
  using Null = const Unused*;
  Commands* (*create)(cl_uint, const cl_command_queue*, Null, cl_int*) = nullptr;
  cl_int (*record)(Commands*, Null, Null, cl_kernel, cl_uint, Null, const std::size_t*,
                   const std::size_t*, cl_uint, Null, Null, Null) = nullptr;
  cl_int (*finalize)(Commands*) = nullptr;
  cl_int (*enqueue)(cl_uint, Null, Commands*, cl_uint, Null, Null) = nullptr;
  cl_int (*release)(Commands*) = nullptr;
  find(create, "clCreateCommandBufferKHR");
  find(record, "clCommandNDRangeKernelKHR");
  find(finalize, "clFinalizeCommandBufferKHR");
  find(enqueue, "clEnqueueCommandBufferKHR");
  find(release, "clReleaseCommandBufferKHR");
  if (task.job.batch > 1)
    throw Unsupported("a command buffer cannot be queued while it is pending");

  const auto launches = std::make_shared<Launches>(backend);
  cl_int status = CL_SUCCESS;
  Commands* const created = create(1, &backend.queue(Queue::first).get(), nullptr, &status);
  check(status, "create a command buffer");
  const std::shared_ptr<Commands> commands(created, release);
  for (std::uint32_t i = 0; i < Launches::group; ++i) {
    check(record(created, nullptr, nullptr, kernel_of(*launches), 1, nullptr, &one_thread,
                 &one_thread, 0, nullptr, nullptr, nullptr),
          "record a launch");
  }
  check(finalize(created), "finalize a command buffer");
  return Launches::grouped(launches, [=] {
    check(enqueue(0, nullptr, commands.get(), 0, nullptr, nullptr), "queue a command buffer");
  });
}

}  // namespace

std::vector<Implementation> launch_implementations() {
  return {{"launch", "event", event},
          {"launch", "poll", poll},
          {"launch", "future", future},
          {"launch", "graph", graph}};
}

}  // namespace gpubench::opencl
