#include <fmt/format.h>

#include <bit>

#include "backends/portable/caching.hpp"
#include "backends/portable/host_dialect.hpp"
#include "backends/portable/permute_plan.hpp"
#include "backends/portable/shapes.hpp"
#include "core/op.hpp"
#include "core/verify/staging.hpp"

namespace gpubench::dialect {
namespace {

/// The host takes the layout of the plan from the kernel's own source.
template <class In, class Out = In>
struct PermuteModule {
  GPUBENCH_DIALECT
#include "backends/portable/kernels/common.h"
#include "backends/portable/kernels/modules/permute.h"
};

}  // namespace
}  // namespace gpubench::dialect

namespace gpubench::portable {
namespace {

using Module = dialect::PermuteModule<std::uint32_t>;

/// One tiled entry point, and a way to plan for it.
struct Variant {
  unsigned tile_kibibytes;
  unsigned steps;
  Side neighbours = Side::input;
};

/// The first is the default.
std::vector<Variant> variants_for(const Traits& device) {
  if (device.serial) return {{32, 4}, {16, 4}, {32, 4, Side::output}};
  return {{16, 4}, {32, 8}, {32, 8, Side::output}};
}

unsigned log2(std::uint64_t power_of_two) {
  return static_cast<unsigned>(std::countr_zero(power_of_two));
}

Tiling tiling_for(const Variant& variant, Type type, const Traits& device) {
  const unsigned element = log2(size_of(type));
  const unsigned tile = log2(variant.tile_kibibytes * kibibyte);
  if (device.serial) return {element, 6, tile, 6, 0, variant.neighbours};
  // A GPU serves 128 bytes of local memory a turn, from banks of 4 bytes.
  const unsigned word = std::max(element, 2U);
  return {element, 4, tile, word, 7 - word, variant.neighbours};
}

Module::Plan pack(const TilePlan& plan, const Tiling& tiling, std::uint64_t tiles) {
  const auto spot = [&](const Spot& place) {
    return place.vector << tiling.vector | place.slot << Module::slot_shift;
  };
  Module::Plan packed{};
  std::ranges::transform(plan.loads, std::begin(packed.loads), spot);
  std::ranges::transform(plan.stores, std::begin(packed.stores), spot);
  packed.first_store = spot(plan.first_store);
  packed.tiles = tiles;
  std::ranges::copy(plan.word_slots, std::begin(packed.word_slots));
  std::ranges::copy(plan.element_slots, std::begin(packed.element_slots));
  return packed;
}

std::shared_ptr<Kernel> load(const Task& task, std::string_view entry) {
  return task.backend.load({"permute", entry, unsigned_type(size_of(task.job.type))});
}

Call tiled(const Task& task, const BitMatrix& matrix, const Variant& variant) {
  const Traits& device = task.backend.traits();
  const Tiling tiling = tiling_for(variant, task.job.type, device);
  const std::uint64_t tiles = task.job.n >> (tiling.tile - tiling.element);
  const std::string entry = fmt::format("permute_{}x{}", variant.tile_kibibytes, variant.steps);
  const std::shared_ptr<Kernel> kernel = load(task, entry);
  kernel->bind(*task.arrays[0], *task.arrays[1],
               pack(plan_tiles(matrix, task.job.complement, tiling), tiling, tiles),
               bypasses_cache(task) ? 1U : 0U);

  // This checks a block that was asked for, and shares the tiles among the cores of a CPU.
  Shape shape = shapes_for(task.job, device, Style::tuned,
                           {tiles, task.job.op->bytes(task.job), kernel->max_block()})
                    .front();
  if (!device.serial) {
    const std::uint64_t threads = (1U << (tiling.tile - tiling.vector)) / variant.steps;
    if (!task.job.block) shape.block = {std::min(threads, kernel->max_block())};
    if (!task.job.grid) shape.grid = {tiles};
  }
  Call call = call_for_shapes({shape}, [&](const Shape& /*only*/) {
    return Call{
        [&backend = task.backend, kernel, shape] { backend.launch(*kernel, shape, Queue::first); }};
  });
  call.chosen["kernel"] = entry;
  call.chosen["neighbours"] = std::string(name(variant.neighbours));
  return call;
}

}  // namespace

Call permute_naive(const Task& task) {
  const Case& job = task.job;
  Backend& backend = task.backend;
  const BitMatrix matrix = matrix_for(*job.permutation, job.n, job.seed);
  std::vector<std::uint64_t> tables(256 * (matrix.size() / 8 + 1));
  for (std::size_t bit = 0; bit < matrix.size(); ++bit) {
    for (std::size_t byte = 0; byte < 256; ++byte) {
      if ((byte >> bit % 8) % 2 == 1) tables[bit / 8 * 256 + byte] ^= matrix[bit];
    }
  }
  const auto bytes = std::as_bytes(std::span(tables));
  const std::shared_ptr<Buffer> on_device = backend.alloc(bytes.size(), Memory::device);
  write_bytes(backend, {*on_device}, bytes);

  const std::shared_ptr<Kernel> kernel = load(task, "permute_naive");
  kernel->bind(*task.arrays[0], *task.arrays[1], job.n, *on_device, job.complement);
  const Style style = backend.traits().serial ? Style::tuned : Style::naive;
  const Work work{job.n, job.op->bytes(job), kernel->max_block()};
  return call_for_shapes(
      {shapes_for(job, backend.traits(), style, work).front()}, [&](const Shape& shape) {
        return Call{
            [&backend, kernel, on_device, shape] { backend.launch(*kernel, shape, Queue::first); }};
      });
}

Call permute_tuned(const Task& task) {
  const Case& job = task.job;
  const BitMatrix matrix = matrix_for(*job.permutation, job.n, job.seed);
  std::vector<Call> calls;
  for (const Variant& variant : variants_for(task.backend.traits())) {
    if (job.n * size_of(job.type) < variant.tile_kibibytes * kibibyte) continue;
    calls.push_back(tiled(task, matrix, variant));
  }
  if (calls.empty()) {
    Call call = permute_naive(task);
    call.chosen["kernel"] = std::string("permute_naive");
    return call;
  }
  return with_alternatives(std::move(calls));
}

}  // namespace gpubench::portable
