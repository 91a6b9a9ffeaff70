#pragma once

#include <boost/compute/command_queue.hpp>

#include "backends/portable/gate.hpp"

namespace gpubench::opencl {

/// From the first command's START to the last one's END. Profiling slows a queue and markers add
/// to a reading, so timed commands go to a queue of their own and carry their own events.
/// Without the gate, NVIDIA's readings also include some microseconds of the host's.
class EventTimer final : public Timer {
 public:
  EventTimer(Backend& backend, const boost::compute::command_queue& plain);

  void start() override;
  void expect_last() override { last_call_ = true; }
  /// Reads zero where the driver refuses to profile.
  Seconds stop() override;

  [[nodiscard]] bool running() const { return running_; }
  [[nodiscard]] cl_command_queue queue() const { return profiled_.get(); }
  /// Where the next command must put its event, or null.
  cl_event* next_event();

 private:
  boost::compute::command_queue plain_;
  boost::compute::command_queue profiled_;
  portable::Gate gate_;
  boost::compute::event first_;
  boost::compute::event last_;
  bool running_ = false;
  bool last_call_ = false;
};

}  // namespace gpubench::opencl
