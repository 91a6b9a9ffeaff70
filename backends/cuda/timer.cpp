#include "backends/cuda/timer.hpp"

namespace gpubench::cuda {

void EventTimer::start() {
  gate_.close();
  check(cudaEventRecord(begin_.get(), stream_), "record an event");
}

Seconds EventTimer::stop() {
  check(cudaEventRecord(end_.get(), stream_), "record an event");
  gate_.open();
  check(cudaEventSynchronize(end_.get()), "finish a timed call");
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, begin_.get(), end_.get()), "read the device's clock");
  return std::chrono::duration<double, std::milli>(milliseconds);
}

}  // namespace gpubench::cuda
