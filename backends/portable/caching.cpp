#include "backends/portable/caching.hpp"

#include "core/measure/sweep.hpp"
#include "core/op.hpp"

namespace gpubench::portable {
namespace {

bool has_pure_output(const Case& job) { return job.op->arrays(job).back().role == Role::output; }

bool exceeds_cache(const Task& task) {
  return footprint_of(task.job).bytes >
         task.backend.device().cache_bytes.value_or(assumed_cache_bytes);
}

}  // namespace

// A store that bypasses the cache saves reading the line first. It loses where the line was read
// anyway, or could have stayed.
bool bypasses_cache(const Task& task) { return has_pure_output(task.job) && exceeds_cache(task); }

Call call_for_caching(const Task& task, const std::function<Call(const Caching&)>& make) {
  const Caching usual{bypasses_cache(task), static_cast<std::uint32_t>(input_count(*task.job.op))};
  if (!task.backend.traits().serial) return make(usual);

  const auto noted = [&](const Caching& caching) {
    Call call = make(caching);
    Parameters way{{"prefetch", caching.prefetched_inputs > 0}};
    if (has_pure_output(task.job)) way["bypass_cache"] = caching.bypass;
    call.chosen.insert_range(way);
    for (Call& shape : call.alternatives) shape.chosen.insert_range(way);
    return call;
  };
  Call call = noted(usual);
  const auto offer = [&](const Caching& other) {
    call.alternatives.emplace_back(noted(other)).alternatives.clear();
  };
  // Processors differ on where bypassing starts to pay.
  if (has_pure_output(task.job)) offer({!usual.bypass, usual.prefetched_inputs});
  // They also differ on whether their own prefetcher does better without help.
  if (usual.prefetched_inputs > 0 && exceeds_cache(task)) offer({usual.bypass, 0});
  return call;
}

}  // namespace gpubench::portable
