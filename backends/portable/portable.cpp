#include "backends/portable/portable.hpp"

#include "backends/portable/launches.hpp"
#include "backends/portable/modules.hpp"
#include "core/op.hpp"

namespace gpubench::portable {
namespace {

void add_kernels(std::vector<Implementation>& all, std::string_view name, Style style) {
  for (const ModuleInfo& module : all_modules()) {
    if (module.skeleton == Skeleton::modules) continue;
    const auto prepare = module.skeleton == Skeleton::maps ? map : reduce;
    all.push_back({.op = module.name,
                   .name = name,
                   .prepare = [=](const Task& task) { return prepare(task, style); },
                   .shaped = true});
  }
}

}  // namespace

std::vector<Implementation> host_implementations() {
  std::vector<Implementation> all;
  add_kernels(all, "tuned", Style::tuned);
  all.push_back({.op = "permute", .name = "tuned", .prepare = permute_tuned, .shaped = true});
  all.push_back({.op = "permute", .name = "naive", .prepare = permute_naive, .shaped = true});
  all.push_back({"sleep", "tuned", sleep});
  return all;
}

std::vector<Implementation> device_implementations() {
  std::vector<Implementation> all = host_implementations();
  add_kernels(all, "naive", Style::naive);
  add_kernels(all, "gridstride", Style::gridstride);
  all.push_back({"copy", "driver", transfer});
  for (const std::string_view op : {"h2d", "d2h", "duplex"}) {
    all.push_back({.op = op, .name = "pinned", .prepare = transfer});
    all.push_back(
        {.op = op, .name = "pageable", .prepare = transfer, .host_memory = Memory::pageable});
  }
  all.push_back({"launch", "sync", launch_sync});
  all.push_back({"launch", "enqueue", launch_enqueue});
  all.push_back({"launch", "batch", launch_batch});
  all.push_back({"launch", "flag", launch_flag});
  return all;
}

std::vector<Implementation> join(std::initializer_list<std::vector<Implementation>> lists) {
  std::vector<Implementation> all;
  for (const auto& list : lists) all.append_range(list);
  return all;
}

}  // namespace gpubench::portable
