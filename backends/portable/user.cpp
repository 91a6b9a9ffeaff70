#include "backends/portable/user.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "backends/portable/rivals.hpp"
#include "core/error.hpp"
#include "core/parse/list.hpp"
#include "core/verify/compare.hpp"
#include "core/verify/staging.hpp"

namespace gpubench::portable {
namespace {

using Kind = Argument::Kind;

/// The largest block up to 256 threads that divides n, so that no thread is left over.
Extent default_block(const CompiledKernel& compiled, const Case& job) {
  if (compiled.required_block) return *compiled.required_block;
  std::uint64_t threads = std::min<std::uint64_t>(256, compiled.kernel->max_block());
  while (!job.grid && job.n % threads != 0) --threads;
  return {threads};
}

Shape shape_for(const CompiledKernel& compiled, const std::vector<Argument>& arguments,
                const Case& job) {
  const Extent block = job.block ? *job.block : default_block(compiled, job);
  const std::string& name = compiled.signature.name;
  if (compiled.required_block && block != compiled.required_block) {
    throw UsageError(
        fmt::format("{} requires --block {}", name, to_string(*compiled.required_block)));
  }
  if (volume(block) > compiled.kernel->max_block()) {
    throw Unsupported(fmt::format("a block of {} threads is over {}'s limit of {}", volume(block),
                                  name, compiled.kernel->max_block()));
  }
  if (job.grid) return {*job.grid, block};

  // A kernel that is not told n cannot stop a thread that has no element.
  if (!std::ranges::contains(arguments, Kind::n, &Argument::kind)) {
    if (job.n % volume(block) != 0) {
      throw UsageError(
          fmt::format("blocks of {} threads do not divide n = {}, and {} does not take "
                      "n; add an integer parameter, or give --grid",
                      volume(block), job.n, name));
    }
    for (const Declared& parameter : compiled.signature.parameters) {
      if (parameter.type) continue;
      throw UsageError(
          fmt::format("one thread an element may overrun '{}', and {} does not take n; "
                      "add an integer parameter, or give --grid",
                      parameter.spelling, name));
    }
  }
  return {{divide_up(job.n, volume(block))}, block};
}

/// The one number that a reduction leaves in device memory: zero before each call, and copied to
/// the host after it.
class Delivery {
 public:
  Delivery(const Task& task, const Argument& argument, const Shape& shape)
      : backend_(task.backend),
        job_(task.job),
        task_(task),
        argument_(argument),
        // A kernel that writes a result for each block is then wrong, but does no damage.
        on_device_(backend_.alloc(bytes() * std::min(volume(shape.grid), job_.n), Memory::device)),
        zero_(backend_.alloc(sizeof(std::uint64_t), Memory::device)),
        on_host_(backend_.alloc(bytes(), Memory::pinned)) {
    write_value(backend_, *zero_, std::uint64_t{0});
  }

  [[nodiscard]] const Buffer& target() const { return *on_device_; }
  void clear() { backend_.copy({*on_device_}, {*zero_}, bytes(), Queue::first); }
  void fetch() {
    backend_.copy({*on_host_}, {*on_device_}, bytes(), Queue::first);
    backend_.finish(Queue::first);
  }

  [[nodiscard]] Answer answer() const {
    if (argument_.kind == Kind::value) return {{}, value_of(job_.type, on_host_->host())};
    const auto index = std::get<std::uint64_t>(value_of(unsigned_type(bytes()), on_host_->host()));
    return answer_at(task_, index);
  }

 private:
  [[nodiscard]] std::size_t bytes() const { return size_of(argument_.type); }

  Backend& backend_;
  const Case& job_;
  Task task_;
  Argument argument_;
  std::unique_ptr<Buffer> on_device_;
  std::unique_ptr<Buffer> zero_;
  std::unique_ptr<Buffer> on_host_;
};

Call prepare(const Task& task, const CompiledKernel& compiled) {
  const Case& job = task.job;
  const std::vector<Argument> arguments = match_arguments(compiled.signature, job);
  const Shape shape = shape_for(compiled, arguments, job);
  const std::shared_ptr<Kernel>& kernel = compiled.kernel;
  // The reference rounds alpha to the elements' type, whatever the kernel takes it as.
  const double alpha = job.type == Type::f32 ? static_cast<float>(job.alpha) : job.alpha;

  std::shared_ptr<Delivery> delivery;
  for (unsigned i = 0; i < arguments.size(); ++i) {
    const Argument& argument = arguments[i];
    if (argument.kind == Kind::array) {
      kernel->set(i, *task.arrays.at(argument.array));
    } else if (argument.kind == Kind::n || argument.kind == Kind::alpha) {
      with_type(argument.type, [&]<class T>(T) {
        kernel->set(i, argument.kind == Kind::n ? static_cast<T>(job.n) : static_cast<T>(alpha));
      });
    } else {
      delivery = std::make_shared<Delivery>(task, argument, shape);
      kernel->set(i, delivery->target());
    }
  }

  Call call{[&backend = task.backend, kernel, shape, delivery] {
    if (delivery) delivery->clear();
    backend.launch(*kernel, shape, Queue::first);
  }};
  if (delivery) {
    call.wait = [delivery] { delivery->fetch(); };
    call.answer = [delivery] { return delivery->answer(); };
  }
  call.chosen = {{"kernel", compiled.signature.name},
                 {"block", to_string(shape.block)},
                 {"grid", to_string(shape.grid)}};
  return call;
}

}  // namespace

std::vector<Implementation> user_implementations(Compile compile) {
  std::vector<Implementation> all;
  for (const Op* op : all_ops()) {
    if (op->info().traffic != Traffic::memory) continue;
    all.push_back({.op = op->info().name,
                   .name = user_implementation,
                   .prepare =
                       [compile](const Task& task) {
                         return prepare(task, compile(task.backend, *task.job.kernel));
                       },
                   .shaped = true});
  }
  return all;
}

std::string choose_entry(const UserKernel& file, const std::vector<std::string>& entries) {
  const std::string path = file.path.string();
  if (entries.empty()) {
    throw UsageError(fmt::format(
        "{0} defines no kernel{1}; a template needs its arguments, as in '{0}:NAME<float>'", path,
        file.entry ? " " + in_quotes(*file.entry) : ""));
  }
  if (!file.entry && entries.size() == 1) return entries.front();
  if (file.entry && std::ranges::count(entries, *file.entry) == 1) return *file.entry;
  throw UsageError(fmt::format(
      "{0} has {1}; give {0}:NAME with one of: {2}", path,
      file.entry ? "no single kernel " + in_quotes(*file.entry) : std::string("several kernels"),
      fmt::join(entries, ", ")));
}

void throw_compile_error(const UserKernel& file, std::string_view log) {
  throw UsageError(fmt::format("{} does not compile:\n{}", file.path.string(), trimmed(log)));
}

}  // namespace gpubench::portable
