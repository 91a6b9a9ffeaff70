#include "core/host/topology.hpp"

#include <fmt/format.h>
#include <omp.h>
#include <sched.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include "core/host/cgroup.hpp"
#include "core/units.hpp"

namespace gpubench {
namespace {

/// The number that a file of a processor's description starts with.
std::optional<std::uint64_t> property(unsigned processor, const std::string& path) {
  std::uint64_t value = 0;
  if (std::ifstream(fmt::format("/sys/devices/system/cpu/cpu{}/{}", processor, path)) >> value) {
    return value;
  }
  return std::nullopt;
}

std::vector<unsigned> allowed_processors() {
  std::set<unsigned> processors;
  // With OMP_PROC_BIND or OMP_PLACES, the runtime has already bound this thread to one place.
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> ids(static_cast<std::size_t>(omp_get_place_num_procs(place)));
    omp_get_place_proc_ids(place, ids.data());
    processors.insert_range(ids);
  }
  std::vector<cpu_set_t> sets(8);
  const std::size_t bytes = sets.size() * sizeof(cpu_set_t);
  sched_getaffinity(0, bytes, sets.data());
  for (unsigned processor = 0; processor < 8 * bytes; ++processor) {
    if (CPU_ISSET_S(processor, bytes, sets.data())) processors.insert(processor);
  }
  return {processors.begin(), processors.end()};
}

std::vector<unsigned> find_processors() {
  std::vector<unsigned> processors = allowed_processors();
  std::ranges::stable_partition(processors, [](unsigned processor) {
    return property(processor, "topology/thread_siblings_list").value_or(processor) == processor;
  });
  // A container may see every processor and be allowed the time of only a few.
  for (const std::filesystem::path& folder : cgroup_folders("cpu")) {
    std::uint64_t quota = 0;
    std::uint64_t period = 0;
    if (std::ifstream(folder / "cpu.max") >> quota >> period) {
      processors.resize(std::min<std::size_t>(processors.size(), divide_up(quota, period)));
    }
  }
  return processors;
}

}  // namespace

const std::vector<unsigned>& usable_processors() {
  static const std::vector<unsigned> processors = find_processors();
  return processors;
}

std::optional<std::uint64_t> host_cache_bytes() {
  // A cache is known by its level and the first processor that shares it.
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint64_t> caches;
  for (const unsigned processor : usable_processors()) {
    for (unsigned index = 0;; ++index) {
      const auto read = [&](const char* file) {
        return property(processor, fmt::format("cache/index{}/{}", index, file));
      };
      const auto level = read("level");
      if (!level) break;
      if (*level < 2) continue;
      caches[{*level, read("shared_cpu_list").value_or(processor)}] =
          read("size").value_or(0) * kibibyte;
    }
  }
  std::uint64_t total = 0;
  for (const auto& cache : caches) total += cache.second;
  return total > 0 ? std::optional(total) : std::nullopt;
}

}  // namespace gpubench
