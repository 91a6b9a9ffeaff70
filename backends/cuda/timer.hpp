#pragma once

#include "backends/cuda/handles.hpp"
#include "backends/portable/gate.hpp"

namespace gpubench::cuda {

/// Two events around the work, behind a gate.
class EventTimer final : public Timer {
 public:
  EventTimer(Backend& backend, cudaStream_t stream) : stream_(stream), gate_(backend) {}
  void start() override;
  Seconds stop() override;

 private:
  cudaStream_t stream_;
  portable::Gate gate_;
  Event begin_ = make_event(cudaEventDefault);
  Event end_ = make_event(cudaEventDefault);
};

}  // namespace gpubench::cuda
