#pragma once

#include "core/implementation.hpp"

namespace gpubench::portable {

/// How a kernel treats a core's caches. A GPU's kernels ignore it.
struct Caching {
  bool bypass = false;
  std::uint32_t prefetched_inputs = 0;
};

/// Whether stores should go past the cache, unless a trial shows otherwise.
bool bypasses_cache(const Task& task);

/// The call with the likeliest caching. On a CPU, the other ways join its alternatives.
Call call_for_caching(const Task& task, const std::function<Call(const Caching&)>& make);

}  // namespace gpubench::portable
