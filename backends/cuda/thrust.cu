#include <thrust/copy.h>
#include <thrust/extrema.h>
#include <thrust/fill.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/system/cuda/execution_policy.h>
#include <thrust/transform.h>

#include <cuda/functional>

#include "backends/cuda/api.hpp"
#include "backends/cuda/backend.hpp"
#include "backends/portable/rivals.hpp"

namespace gpubench::cuda {
namespace {

using portable::with_floating_type;
using portable::with_rival_type;

/// Keeps Thrust's temporary memory from call to call, so that no timed call allocates.
class Scratch {
 public:
  using value_type = char;
  explicit Scratch(Backend& backend) : backend_(backend) {}

  char* allocate(std::ptrdiff_t signed_bytes) {
    const auto bytes = static_cast<std::uint64_t>(signed_bytes);
    if (in_use_ == blocks_.size()) blocks_.emplace_back();
    Block& block = blocks_[in_use_++];
    if (!block.buffer || block.bytes < bytes)
      block = {backend_.alloc(bytes + 1, Memory::device), bytes};
    return reinterpret_cast<char*>(address_of(*block.buffer));
  }
  void deallocate(char* /*block*/, std::size_t /*bytes*/) { --in_use_; }

 private:
  struct Block {
    std::unique_ptr<Buffer> buffer;
    std::uint64_t bytes = 0;
  };
  Backend& backend_;
  std::vector<Block> blocks_;
  std::size_t in_use_ = 0;
};

/// Runs `algorithm(policy, n)`, which synchronises only where it returns a value.
template <class Algorithm>
Call run(const Task& task, const Algorithm& algorithm) {
  return {[algorithm, scratch = std::make_shared<Scratch>(task.backend),
           stream = backend_of(task).stream(), n = static_cast<std::ptrdiff_t>(task.job.n)] {
    try {
      algorithm(thrust::cuda::par_nosync(*scratch).on(stream), n);
    } catch (const thrust::system_error& error) {
      fail(static_cast<cudaError_t>(error.code().value()), "run a Thrust algorithm");
    }
  }};
}

/// It lets a newer Thrust take its fastest path.
template <class Function>
auto copyable(Function function) {
#if THRUST_VERSION >= 200800
  return ::cuda::proclaim_copyable_arguments(std::move(function));
#else
  return function;
#endif
}

template <class T>
struct Scale {
  T alpha;
  __host__ __device__ T operator()(T x) const { return alpha * x; }
};

template <class T>
struct MultiplyAdd {
  T alpha;
  __host__ __device__ T operator()(T x, T y) const { return alpha * x + y; }
};

template <class In, class Out>
struct Convert {
  __host__ __device__ Out operator()(In x) const { return static_cast<Out>(x); }
};

template <class In, class Out>
struct Remainder {
  __host__ __device__ Out operator()(In x) const { return static_cast<Out>(x % 2); }
};

template <class In, class Out, class Function>
Call unary(const Task& task, Function function) {
  return run(task, [function, x = elements_of<const In>(task, 0), out = elements_of<Out>(task, 1)](
                       auto policy, auto n) {
    thrust::transform(policy, x, x + n, out, copyable(function));
  });
}

Call copy(const Task& task) {
  return with_rival_type(task.job.type, [&]<class T>(T) {
    Call call = run(task, [x = elements_of<const T>(task, 0), out = elements_of<T>(task, 1)](
                              auto policy, auto n) { thrust::copy(policy, x, x + n, out); });
    // Before 2.8 this one call waits for the stream whatever its policy says.
    call.device_timed = THRUST_VERSION >= 200800;
    return call;
  });
}

Call fill(const Task& task) {
  return with_floating_type(task.job.type, [&]<class T>(T) {
    return run(task, [out = elements_of<T>(task, 0), alpha = static_cast<T>(task.job.alpha)](
                         auto policy, auto n) { thrust::fill_n(policy, out, n, alpha); });
  });
}

Call scale(const Task& task) {
  return with_floating_type(task.job.type, [&]<class T>(T) {
    return unary<T, T>(task, Scale<T>{static_cast<T>(task.job.alpha)});
  });
}

template <template <class, class> class Function, class In>
Call convert_from(const Task& task) {
  return with_rival_type(task.job.to,
                         [&]<class Out>(Out) { return unary<In, Out>(task, Function<In, Out>{}); });
}

Call cast(const Task& task) {
  return with_rival_type(task.job.type,
                         [&]<class In>(In) { return convert_from<Convert, In>(task); });
}

Call mod2(const Task& task) {
  return task.job.type == Type::i32 ? convert_from<Remainder, std::int32_t>(task)
                                    : convert_from<Remainder, std::int64_t>(task);
}

template <class T>
auto strided(T* elements, std::uint64_t stride) {
  return thrust::make_permutation_iterator(
      elements,
      thrust::make_transform_iterator(thrust::counting_iterator<std::int64_t>(0),
                                      Scale<std::int64_t>{static_cast<std::int64_t>(stride)}));
}

/// out = alpha first + second, which is axpy and triad, and with an alpha of 1 also add.
Call multiply_add(const Task& task, double alpha, std::size_t first, std::size_t second) {
  return with_floating_type(task.job.type, [&]<class T>(T) {
    return run(task, [x = elements_of<const T>(task, first), y = elements_of<const T>(task, second),
                      out = elements_of<T>(task, task.arrays.size() - 1), stride = task.job.stride,
                      function = MultiplyAdd<T>{static_cast<T>(alpha)}](auto policy, auto n) {
      if (stride == Stride{}) {
        thrust::transform(policy, x, x + n, y, out, copyable(function));
        return;
      }
      const auto xs = strided(x, stride.x);
      thrust::transform(policy, xs, xs + n, strided(y, stride.y), strided(out, stride.y), function);
    });
  });
}

/// An algorithm that returns a value has already waited, so no timer can enclose it.
Call returning(Call call, std::function<Answer()> answer) {
  call.wait = [] {};
  call.answer = std::move(answer);
  call.device_timed = false;
  return call;
}

Call max_element(const Task& task) {
  portable::require_no_nan(task.job, "Thrust");
  const auto index = std::make_shared<std::uint64_t>();
  const Call call = with_rival_type(task.job.type, [&]<class T>(T) {
    return run(task, [index, x = elements_of<const T>(task, 0)](auto policy, auto n) {
      *index = static_cast<std::uint64_t>(thrust::max_element(policy, x, x + n) - x);
    });
  });
  return returning(call, [index, task] { return portable::answer_at(task, *index); });
}

Call dot(const Task& task) {
  const auto sum = std::make_shared<double>();
  const Call call = with_floating_type(task.job.type, [&]<class T>(T) {
    return run(
        task, [sum, x = elements_of<const T>(task, 0), y = elements_of<const T>(task, 1)](
                  auto policy, auto n) { *sum = thrust::inner_product(policy, x, x + n, y, T{}); });
  });
  return returning(call, [sum] { return Answer{{}, *sum}; });
}

}  // namespace

std::vector<Implementation> thrust_implementations() {
  using portable::rival;
  return {rival("copy", "thrust", copy),
          rival("axpy", "thrust",
                [](const Task& task) { return multiply_add(task, task.job.alpha, 0, 1); }),
          rival("max_element", "thrust", max_element),
          rival("cast", "thrust", cast),
          rival("mod2", "thrust", mod2),
          rival("fill", "thrust", fill),
          rival("scale", "thrust", scale),
          rival("add", "thrust", [](const Task& task) { return multiply_add(task, 1, 0, 1); }),
          rival("triad", "thrust",
                [](const Task& task) { return multiply_add(task, task.job.alpha, 1, 0); }),
          rival("dot", "thrust", dot)};
}

}  // namespace gpubench::cuda
