#pragma once

#include "core/backend.hpp"

namespace gpubench::portable {

/// Holds the first queue while timed work is put on it, so that the host's pace is no part of a
/// reading. It does nothing on a device whose kernels cannot watch host memory.
class Gate {
 public:
  explicit Gate(Backend& backend) : backend_(backend) {}

  /// Queues a kernel that runs until `open`, or for 2 ms.
  void close();
  void open();

 private:
  Backend& backend_;
  std::unique_ptr<Buffer> word_;
  std::unique_ptr<Kernel> kernel_;
  std::uint32_t round_ = 0;
};

}  // namespace gpubench::portable
