#include "backends/opencl/timer.hpp"

#include "backends/opencl/error.hpp"

namespace gpubench::opencl {
namespace {

namespace compute = boost::compute;

compute::command_queue profiling_queue_like(const compute::command_queue& plain) {
  try {
    return {plain.get_context(), plain.get_device(), CL_QUEUE_PROFILING_ENABLE};
  } catch (const compute::opencl_error&) {
    return plain;  // Its events have no times, which the check of the clock reports.
  }
}

}  // namespace

EventTimer::EventTimer(Backend& backend, const compute::command_queue& plain)
    : plain_(plain), profiled_(profiling_queue_like(plain)), gate_(backend) {}

void EventTimer::start() {
  check(clFinish(plain_.get()), "finish the work before a timed call");
  running_ = true;
  last_call_ = false;
  gate_.close();
  first_ = last_ = compute::event();
}

cl_event* EventTimer::next_event() {
  if (first_.get() == nullptr) return &first_.get();
  if (!last_call_) return nullptr;
  last_ = compute::event();
  return &last_.get();
}

Seconds EventTimer::stop() {
  running_ = false;
  check(clFlush(profiled_.get()), "submit a timed call");
  gate_.open();
  check(clFinish(profiled_.get()), "finish a timed call");
  const compute::event& last = last_.get() != nullptr ? last_ : first_;
  if (last.get() == nullptr) return {};
  // A command that failed may leave clFinish content, and its times too short.
  check(attempt("read a command's status", [&] { return last.status(); }), "run a timed command");
  try {
    const auto start = first_.get_profiling_info<cl_ulong>(CL_PROFILING_COMMAND_START);
    const auto end = last.get_profiling_info<cl_ulong>(CL_PROFILING_COMMAND_END);
    return std::chrono::nanoseconds(static_cast<std::int64_t>(end - start));
  } catch (const compute::opencl_error&) {
    return {};
  }
}

}  // namespace gpubench::opencl
