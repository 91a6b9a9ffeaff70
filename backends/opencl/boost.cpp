#include <fmt/format.h>

#include <boost/compute/algorithm/copy.hpp>
#include <boost/compute/algorithm/fill.hpp>
#include <boost/compute/algorithm/max_element.hpp>
#include <boost/compute/algorithm/transform.hpp>
#include <boost/compute/algorithm/transform_reduce.hpp>
#include <boost/compute/iterator/strided_iterator.hpp>
#include <boost/compute/lambda.hpp>

#include "backends/opencl/api.hpp"
#include "backends/opencl/backend.hpp"
#include "backends/portable/rivals.hpp"
#include "core/error.hpp"

namespace gpubench::opencl {
namespace {

using compute::lambda::_1;
using compute::lambda::_2;
using portable::with_floating_type;
using portable::with_rival_type;

constexpr std::string_view library = "Boost.Compute";

template <class T>
compute::buffer_iterator<T> start_of(const Task& task, std::size_t array) {
  return {memory_of(*task.arrays.at(array)), 0};
}

/// Runs `algorithm(n, queue)`. The library shows no events, so only the host can time it.
template <class Algorithm>
Call run(const Task& task, Algorithm algorithm) {
  portable::require_indices_up_to(std::numeric_limits<std::int32_t>::max(), task.job, library);
  const auto start = [algorithm, n = static_cast<std::ptrdiff_t>(task.job.n),
                      &queue = backend_of(task).queue(Queue::first)] {
    attempt("run a Boost.Compute algorithm", [&] { algorithm(n, queue); });
  };
  return {.start = start, .device_timed = false};
}

/// An OpenCL function of `x` and perhaps `y`. A lambda expression would round alpha to six digits.
template <class T, class... Operands>
auto with_alpha(const Task& task, std::string_view expression) {
  return compute::make_function_from_source<T(Operands...)>(
      "element",
      fmt::format("{0} element({0} x{1}) {{ const {0} alpha = {2:a}{3}; return {4}; }}",
                  compute::type_name<T>(),
                  sizeof...(Operands) > 1 ? fmt::format(", {} y", compute::type_name<T>()) : "",
                  double{static_cast<T>(task.job.alpha)}, std::is_same_v<T, float> ? "f" : "",
                  expression));
}

/// `copy` also converts.
Call copy(const Task& task) {
  return with_rival_type(task.job.type, [&]<class In>(In) {
    return with_rival_type(task.job.to, [&]<class Out>(Out) {
      return run(task, [x = start_of<In>(task, 0), out = start_of<Out>(task, 1)](
                           auto n, auto& queue) { compute::copy_async(x, x + n, out, queue); });
    });
  });
}

Call fill(const Task& task) {
  return with_floating_type(task.job.type, [&]<class T>(T) {
    return run(task, [out = start_of<T>(task, 0), alpha = static_cast<T>(task.job.alpha)](
                         auto n, auto& queue) { compute::fill(out, out + n, alpha, queue); });
  });
}

Call scale(const Task& task) {
  return with_floating_type(task.job.type, [&]<class T>(T) {
    return run(task, [x = start_of<T>(task, 0), out = start_of<T>(task, 1),
                      function = with_alpha<T, T>(task, "alpha * x")](auto n, auto& queue) {
      compute::transform(x, x + n, out, function, queue);
    });
  });
}

Call mod2(const Task& task) {
  const auto from = [&]<class In>(In) {
    return with_rival_type(task.job.to, [&]<class Out>(Out) {
      return run(task,
                 [x = start_of<In>(task, 0), out = start_of<Out>(task, 1)](auto n, auto& queue) {
                   compute::transform(x, x + n, out, _1 % 2, queue);
                 });
    });
  };
  return task.job.type == Type::i32 ? from(std::int32_t{}) : from(std::int64_t{});
}

/// out = alpha first + second. Both axpy and triad are that.
Call multiply_add(const Task& task, std::size_t first, std::size_t second) {
  return with_floating_type(task.job.type, [&]<class T>(T) {
    const auto x = start_of<T>(task, first);
    const auto y = start_of<T>(task, second);
    const auto out = start_of<T>(task, task.arrays.size() - 1);
    const auto function = with_alpha<T, T, T>(task, "alpha * x + y");
    return run(task, [=, stride = task.job.stride](auto n, auto& queue) {
      if (stride == Stride{}) {
        compute::transform(x, x + n, y, out, function, queue);
        return;
      }
      const auto every = [](const auto& start, std::uint64_t step) {
        return compute::make_strided_iterator(start, static_cast<std::ptrdiff_t>(step));
      };
      compute::transform(every(x, stride.x), every(x, stride.x) + n, every(y, stride.y),
                         every(out, stride.y), function, queue);
    });
  });
}

Call add(const Task& task) {
  return with_floating_type(task.job.type, [&]<class T>(T) {
    return run(task,
               [x = start_of<T>(task, 0), y = start_of<T>(task, 1), out = start_of<T>(task, 2)](
                   auto n, auto& queue) { compute::transform(x, x + n, y, out, _1 + _2, queue); });
  });
}

Call max_element(const Task& task) {
  portable::require_no_nan(task.job, library);
  return with_rival_type(task.job.type, [&]<class T>(T) {
    const auto index = std::make_shared<std::uint64_t>();
    Call call = run(task, [index, x = start_of<T>(task, 0)](auto n, auto& queue) {
      *index = compute::max_element(x, x + n, queue).get_index();
    });
    call.wait = [] {};
    call.answer = [index, task] { return portable::answer_at(task, *index); };
    return call;
  });
}

Call dot(const Task& task) {
  // Its GPU reduction has 1024 elements a group, and rounds the size of its second buffer down.
  const std::uint64_t groups = divide_up(task.job.n, 1024);
  if (task.backend.device().kind != DeviceKind::cpu && groups > 1024 && groups % 1024 != 0) {
    throw Unsupported(
        "Boost.Compute overruns its own scratch buffer at this n; use a multiple of 2^20");
  }
  return with_floating_type(task.job.type, [&]<class T>(T) {
    const auto sum = std::make_shared<T>();
    const std::shared_ptr<Buffer> memory = task.backend.alloc(sizeof(T), Memory::device);
    Call call = run(task, [sum, memory, x = start_of<T>(task, 0), y = start_of<T>(task, 1)](
                              auto n, auto& queue) {
      const compute::buffer_iterator<T> total(memory_of(*memory), 0);
      // inner_product adds floats in order, on one thread.
      compute::transform_reduce(x, x + n, y, total, compute::multiplies<T>(), compute::plus<T>(),
                                queue);
      *sum = total.read(queue);
    });
    call.wait = [] {};
    call.answer = [sum] { return Answer{{}, to_value(*sum)}; };
    return call;
  });
}

}  // namespace

std::vector<Implementation> boost_implementations() {
  using portable::rival;
  return {rival("copy", "boost", copy),
          rival("axpy", "boost", [](const Task& task) { return multiply_add(task, 0, 1); }),
          rival("max_element", "boost", max_element),
          rival("cast", "boost", copy),
          rival("mod2", "boost", mod2),
          rival("fill", "boost", fill),
          rival("scale", "boost", scale),
          rival("add", "boost", add),
          rival("triad", "boost", [](const Task& task) { return multiply_add(task, 1, 0); }),
          rival("dot", "boost", dot)};
}

}  // namespace gpubench::opencl
