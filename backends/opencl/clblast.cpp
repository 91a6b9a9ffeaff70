#include <fmt/format.h>

#include "backends/opencl/api.hpp"
#include "backends/opencl/backend.hpp"
#include "backends/portable/library.hpp"
#include "backends/portable/rivals.hpp"
#include "core/verify/compare.hpp"

namespace gpubench::opencl {
namespace {

constexpr std::string_view library = "CLBlast";
constexpr std::size_t no_offset = 0;

/// A routine of the C interface with these first arguments, as a command for `enqueue`. `name` has
/// {} for the letter of the precision.
template <class... Arguments>
std::function<void()> routine(const Task& task, std::string_view name, Arguments... arguments) {
  static const Library clblast("libclblast.so.1", "install CLBlast (libclblast1)");
  // Its kernels add the number of threads to an int that may already be near n.
  portable::require_indices_up_to(std::uint64_t{1} << 30U, task.job, library);
  const std::string full = fmt::format(fmt::runtime(name), task.job.type == Type::f32 ? 'S' : 'D');
  auto* const function =
      clblast.get<cl_int(Arguments..., cl_command_queue*, cl_event*)>(full.c_str());
  return [=, action = "run " + full, &backend = backend_of(task)] {
    backend.enqueue(Queue::first, action, [&](cl_command_queue queue, cl_event* event) {
      return function(arguments..., &queue, event);
    });
  };
}

cl_mem array(const Task& task, std::size_t index) {
  return memory_of(*task.arrays.at(index)).get();
}

Call copy(const Task& task) {
  return {routine(task, "CLBlast{}copy", task.job.n, array(task, 0), no_offset, std::size_t{1},
                  array(task, 1), no_offset, std::size_t{1})};
}

Call axpy(const Task& task) {
  const Case& job = task.job;
  return portable::with_floating_type(job.type, [&]<class T>(T) -> Call {
    return {routine(task, "CLBlast{}axpy", job.n, static_cast<T>(job.alpha), array(task, 0),
                    no_offset, job.stride.x, array(task, 1), no_offset, job.stride.y)};
  });
}

/// A routine that leaves one number on the device, from where it is read into pinned memory. Its
/// event covers only the last of its kernels, so only the host can time it.
template <class Start, class Interpret>
Call reduction(const Task& task, const Start& start, const Interpret& interpret) {
  constexpr std::uint64_t bytes = 8;
  Backend& backend = task.backend;
  const std::shared_ptr<Buffer> result = backend.alloc(bytes, Memory::device);
  const std::shared_ptr<Buffer> pinned = backend.alloc(bytes, Memory::pinned);
  return {.start = start(memory_of(*result).get()),
          .wait =
              [=, &backend] {
                backend.copy({*pinned}, {*result}, bytes, Queue::first);
                backend.finish(Queue::first);
              },
          .answer = [=] { return interpret(pinned->host()); },
          .device_timed = false};
}

Call max_element(const Task& task) {
  portable::require_one_maximum(task.job, library);
  const auto start = [&](cl_mem index) {
    return routine(task, "CLBlasti{}max", task.job.n, index, no_offset, array(task, 0), no_offset,
                   std::size_t{1});
  };
  return reduction(task, start, [task](std::span<const std::byte> bytes) {
    return portable::answer_at(task, as_elements<cl_uint>(bytes).front());
  });
}

Call dot(const Task& task) {
  const auto start = [&](cl_mem sum) {
    return routine(task, "CLBlast{}dot", task.job.n, sum, no_offset, array(task, 0), no_offset,
                   std::size_t{1}, array(task, 1), no_offset, std::size_t{1});
  };
  return reduction(task, start, [type = task.job.type](std::span<const std::byte> bytes) {
    return Answer{{}, value_of(type, bytes)};
  });
}

}  // namespace

std::vector<Implementation> clblast_implementations() {
  using portable::rival;
  return {rival("copy", "clblast", copy, floating_types), rival("axpy", "clblast", axpy),
          rival("max_element", "clblast", max_element, floating_types),
          rival("dot", "clblast", dot)};
}

}  // namespace gpubench::opencl
