#include <fmt/format.h>

#include "backends/portable/caching.hpp"
#include "backends/portable/dialect.hpp"
#include "backends/portable/shapes.hpp"
#include "core/error.hpp"
#include "core/op.hpp"

namespace gpubench::portable {
namespace {

std::string_view entry_for(const Case& job, Style style) {
  if (job.stride != Stride{}) return "map_strided";
  if (style == Style::tuned) return "map_packs";
  return style == Style::naive ? "map_naive" : "map_gridstride";
}

/// As `map_packs` counts them.
std::uint64_t packed_items(std::uint64_t n, std::size_t in_bytes, std::size_t out_bytes,
                           bool serial) {
  const std::uint64_t packs = packs_for(in_bytes, out_bytes, serial);
  const std::uint64_t run = packs > 1 ? 32 : 1;
  const std::uint64_t elements_a_run = run * packs * lanes_for(in_bytes, out_bytes, serial);
  return n / elements_a_run * run + n % elements_a_run;
}

Call map_with(const Task& task, Style style, const Caching& caching) {
  const Case& job = task.job;
  const OpInfo& op = job.op->info();
  Backend& backend = task.backend;
  const Type in = op.moves_bits ? unsigned_type(size_of(job.type)) : job.type;
  const Type out = op.converts ? job.to : in;
  const std::shared_ptr<Kernel> kernel = backend.load({op.name, entry_for(job, style), in, out});

  // An op with fewer inputs leaves these unread.
  const Buffer& x = *task.arrays.front();
  const Buffer& y = input_count(*job.op) > 1 ? *task.arrays[1] : x;
  std::uint64_t items = job.n;
  with_type(out, [&]<class Out>(Out) {
    const auto alpha = static_cast<Out>(op.uses_alpha ? job.alpha : 0);
    if (job.stride != Stride{}) return kernel->bind(x, y, job.n, alpha, job.stride.x, job.stride.y);
    kernel->bind(x, y, *task.arrays.back(), job.n, alpha);
    if (style != Style::tuned) return;
    kernel->set(5, std::uint32_t{caching.bypass});
    kernel->set(6, caching.prefetched_inputs);
    items = packed_items(job.n, size_of(in), size_of(out), backend.traits().serial);
  });

  const auto shapes =
      shapes_for(job, backend.traits(), style, {items, job.op->bytes(job), kernel->max_block()});
  const std::uint64_t threads = volume(shapes.front().grid) * volume(shapes.front().block);
  if (style == Style::naive && threads < job.n) {
    throw Unsupported(
        fmt::format("naive needs a thread for each element, and this grid has {}", threads));
  }
  return call_for_shapes(shapes, [&](const Shape& shape) {
    return Call{[&backend, kernel, shape] { backend.launch(*kernel, shape, Queue::first); }};
  });
}

}  // namespace

Call map(const Task& task, Style style) {
  if (style != Style::tuned || task.job.stride != Stride{}) return map_with(task, style, {});
  return call_for_caching(task, [&](const Caching& way) { return map_with(task, style, way); });
}

}  // namespace gpubench::portable
