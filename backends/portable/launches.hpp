#pragma once

#include <future>

#include "core/implementation.hpp"

namespace gpubench::portable {

/// The kernel of the `launch` op, with the proof that each launch ran.
class Launches {
 public:
  explicit Launches(Backend& backend, std::string_view entry = "count");

  /// The launches in one sample of `batch` and of `graph`.
  static constexpr std::uint32_t group = 32;

  [[nodiscard]] Kernel& kernel() const { return *kernel_; }
  /// Launches one thread on the first queue.
  void launch() {
    backend_.launch(*kernel_, {}, Queue::first);
    ++made_;
  }
  /// Counts launches of `kernel` that were made some other way.
  void add(std::uint32_t count) { made_ += count; }
  [[nodiscard]] std::uint32_t made() const { return made_; }

  /// Completes a call with the op's answer: the launches that were made and never ran.
  static Call counted(std::shared_ptr<Launches> launches, Call call);
  /// The call whose `start` makes `group` launches of `kernel`, some way other than `launch`.
  static Call grouped(const std::shared_ptr<Launches>& launches, std::function<void()> start);

 private:
  Backend& backend_;
  std::unique_ptr<Buffer> counter_;
  std::unique_ptr<Kernel> kernel_;
  std::uint32_t made_ = 0;
};

using Promise = std::promise<void>;

/// Waits on a future. `arrange` must make the driver call `fulfil` with the promise once the first
/// queue's work has ended. Throws `Failure` if that call never comes.
void await_callback(Backend& backend, const std::function<void(Promise*)>& arrange);
/// Takes over the promise, because a callback may come after the wait has given up.
void fulfil(Promise* promise);

Call launch_sync(const Task& task);
Call launch_enqueue(const Task& task);
Call launch_batch(const Task& task);
Call launch_flag(const Task& task);

}  // namespace gpubench::portable
