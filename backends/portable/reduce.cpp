#include "backends/portable/caching.hpp"
#include "backends/portable/dialect.hpp"
#include "backends/portable/modules.hpp"
#include "backends/portable/poll.hpp"
#include "backends/portable/shapes.hpp"
#include "core/error.hpp"
#include "core/op.hpp"
#include "core/verify/staging.hpp"

namespace gpubench::portable {
namespace {

constexpr std::uint64_t message_bytes = 16;
/// For more, a second kernel is quicker than the host.
constexpr std::uint64_t most_messages = 2048;

std::string_view entry_for(Style style) {
  return style == Style::tuned ? "reduce_packs" : "reduce_elements";
}

/// A reduction in one launch shape, from the launch to the answer on the host.
class Reduction {
 public:
  Reduction(const Task& task, Style style, const Shape& shape, const Caching& caching)
      : backend_(task.backend), fold_(fold_for(task.job.op->info().name, task.job.type)) {
    const Case& job = task.job;
    const auto add_pass = [&](std::string_view name) -> Pass& {
      return passes_.emplace_back(Pass{backend_.load({job.op->info().name, name, job.type})});
    };
    Pass& first = add_pass(entry_for(style));
    first.shape = shape;
    first.kernel->set(2, *task.arrays.front());
    first.kernel->set(3, *task.arrays.back());
    first.kernel->set(4, job.n);
    if (style == Style::tuned && backend_.traits().serial) {
      first.kernel->set(5, caching.prefetched_inputs);
    }

    if (const std::uint64_t count = shape.grid.x; count > most_messages) {
      between_ = backend_.alloc(count * message_bytes, Memory::device);
      first.kernel->set(0, *between_);
      first.kernel->set(1, tag_);
      Pass& second = add_pass("reduce_messages");
      const bool serial = backend_.traits().serial;
      second.shape = {{256},
                      {serial ? 1 : std::min<std::uint64_t>(256, second.kernel->max_block())}};
      second.kernel->set(2, *between_);
      second.kernel->set(3, count);
    }

    bytes_ = passes_.back().shape.grid.x * message_bytes;
    const bool mapped = backend_.traits().maps_host_memory;
    on_host_ = backend_.alloc(bytes_, mapped ? Memory::mapped : Memory::pinned);
    std::ranges::fill(on_host_->host(), std::byte{});
    if (!mapped) {
      on_device_ = backend_.alloc(bytes_, Memory::device);
      write_bytes(backend_, {*on_device_}, on_host_->host());
    }
    passes_.back().kernel->set(0, mapped ? *on_host_ : *on_device_);
  }

  void start() {
    tag_ = tag_ % (fold_.tags - 1) + 1;
    ++in_flight_;
    passes_.back().kernel->set(1, tag_);
    for (const Pass& pass : passes_) backend_.launch(*pass.kernel, pass.shape, Queue::first);
  }

  void wait() {
    if (on_device_) backend_.copy({*on_host_}, {*on_device_}, bytes_, Queue::first);
    // In a long batch a tag comes round again.
    const bool finished = on_device_ || in_flight_ >= fold_.tags - 1;
    if (finished) backend_.finish(Queue::first);
    in_flight_ = 0;
    const std::span<const std::byte> messages = on_host_->host().first(bytes_);
    Fold::Progress progress;
    const auto read = [&] { return (answer_ = fold_.read(messages, tag_, progress)).has_value(); };
    if (!(finished ? read() : poll(backend_, read))) {
      throw Failure("a kernel ended without delivering its result");
    }
  }

  [[nodiscard]] Answer answer() const { return answer_.value(); }

 private:
  struct Pass {
    std::unique_ptr<Kernel> kernel;
    Shape shape{};
  };

  Backend& backend_;
  Fold fold_;
  std::unique_ptr<Buffer> between_;
  std::unique_ptr<Buffer> on_device_;
  std::unique_ptr<Buffer> on_host_;
  std::vector<Pass> passes_;
  std::uint64_t bytes_ = 0;
  std::uint32_t tag_ = 0;
  std::uint64_t in_flight_ = 0;
  std::optional<Answer> answer_;
};

Call reduce_with(const Task& task, Style style, const Caching& caching) {
  const Case& job = task.job;
  const std::string_view op = job.op->info().name;
  const Traits& device = task.backend.traits();
  const std::string_view entry = entry_for(style);
  const std::size_t size = size_of(job.type);
  const Fold fold = fold_for(op, job.type);
  const unsigned packs = device.serial ? 1 : fold.gpu_loads;
  const unsigned at_once = style == Style::tuned ? packs * lanes_for(size, size, device.serial) : 1;
  const Work work{.items = divide_up(job.n, at_once),
                  .bytes = job.op->bytes(job),
                  .max_block = std::min(fold.most_threads,
                                        task.backend.load({op, entry, job.type})->max_block()),
                  .persistent = true};
  return call_for_shapes(shapes_for(job, device, style, work), [&](const Shape& shape) {
    const auto reduction = std::make_shared<Reduction>(task, style, shape, caching);
    return Call{.start = [reduction] { reduction->start(); },
                .wait = [reduction] { reduction->wait(); },
                .answer = [reduction] { return reduction->answer(); }};
  });
}

}  // namespace

Call reduce(const Task& task, Style style) {
  if (style != Style::tuned) return reduce_with(task, style, {});
  return call_for_caching(task, [&](const Caching& way) { return reduce_with(task, style, way); });
}

}  // namespace gpubench::portable
