#include "backends/portable/shapes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "core/error.hpp"

namespace gpubench::portable {
namespace {

/// CUDA's limit. Every kernel but the naive one loops over what a grid leaves.
constexpr std::uint64_t most_blocks = (std::uint64_t{1} << 31U) - 1;
/// Mesa's llvmpipe ends a thread's loops after 65535 turns in all.
constexpr std::uint64_t most_items_a_thread = 16384;

struct Policy {
  std::uint64_t block;
  /// Threads for each compute unit, or 0 for one thread an item.
  std::uint64_t threads_a_unit = 0;
};

std::vector<Policy> policies_for(const Traits& device, Style style, const Work& work) {
  if (style == Style::naive) return {{256}};
  if (style == Style::gridstride) return {{256, 2048}};
  // Drivers hand groups to cores in batches, so each core needs several for the load to even out.
  if (device.serial) return {{1, 32}, {1, 4}};
  if (work.persistent) {
    // 1024 threads with four loads each cover the memory's latency, and are resident whatever
    // registers they need. Smaller work is spread over every unit. On very large work, several
    // blocks in turn let the faster units take more of it.
    const std::uint64_t block = std::clamp<std::uint64_t>(
        std::bit_ceil(divide_up(work.items, device.compute_units)), 128, 1024);
    return {{block, 1024}, {1024, 8192}, {256, 2048}, {256, 512}, {64, 512}};
  }
  // Short-lived blocks keep the addresses in flight close together, which the memory likes.
  return {{256}, {64}, {1024}, {256, 2048}};
}

Shape shape_for(const Policy& policy, const Case& job, const Traits& device, Style style,
                const Work& work) {
  const std::uint64_t block =
      job.block ? volume(*job.block) : std::min(policy.block, work.max_block);
  if (block > work.max_block) {
    throw Unsupported(fmt::format("a block of {} threads is over this kernel's limit of {}", block,
                                  work.max_block));
  }
  if (job.grid) return {{volume(*job.grid)}, {block}};

  std::uint64_t threads = work.items;
  if (policy.threads_a_unit > 0) {
    std::uint64_t wanted = policy.threads_a_unit * device.compute_units;
    if (!device.serial) {
      wanted = std::max(wanted, work.items / most_items_a_thread);
    } else if (style == Style::tuned) {
      // Below this much, waking another core costs more than it gains.
      wanted = std::min(wanted, divide_up(work.bytes, 32 * kibibyte));
      // A core runs a whole block, so larger blocks must not make them fewer.
      return {{std::min(threads, wanted)}, {block}};
    }
    threads = std::min(threads, wanted);
  }
  return {{std::min(most_blocks, divide_up(threads, block))}, {block}};
}

}  // namespace

std::vector<Shape> shapes_for(const Case& job, const Traits& device, Style style,
                              const Work& work) {
  // The last 1% on a large array differs between cards of one architecture, and there a trial costs
  // little beside the verification.
  const bool settled = device.tuned_for && (device.serial || work.bytes < 512 * mebibyte);
  std::vector<Shape> shapes;
  for (const Policy& policy : policies_for(device, style, work)) {
    const Shape shape = shape_for(policy, job, device, style, work);
    if (!std::ranges::contains(shapes, shape)) shapes.push_back(shape);
    if (settled || job.block || job.grid) break;
  }
  return shapes;
}

Call call_for_shapes(const std::vector<Shape>& shapes,
                     const std::function<Call(const Shape&)>& make) {
  std::vector<Call> calls;
  for (const Shape& shape : shapes) {
    Call& call = calls.emplace_back(make(shape));
    call.chosen["block"] = to_string(shape.block);
    call.chosen["grid"] = to_string(shape.grid);
  }
  return with_alternatives(std::move(calls));
}

Call with_alternatives(std::vector<Call> calls) {
  Call first = std::move(calls.front());
  first.alternatives.assign(calls.begin() + 1, calls.end());
  return first;
}

}  // namespace gpubench::portable
