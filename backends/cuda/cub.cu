#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_reduce.cuh>

#include "backends/cuda/api.hpp"
#include "backends/cuda/backend.hpp"
#include "backends/cuda/mailbox.hpp"
#include "backends/portable/rivals.hpp"

namespace gpubench::cuda {
namespace {

/// `algorithm(scratch, bytes, mailbox, stream)` is asked for its scratch space once, beforehand.
template <class Algorithm>
Call with_scratch(const Task& task, bool has_index, Algorithm algorithm) {
  cudaStream_t stream = backend_of(task).stream();
  std::size_t needed = 0;
  check(algorithm(nullptr, needed, Mailbox{}, stream), "size CUB's scratch space");
  const std::shared_ptr<Buffer> scratch = task.backend.alloc(needed + 1, Memory::device);
  return deliver_by_mailbox(
      task, has_index, [=, address = address_of(*scratch), keep = scratch](const Mailbox& mailbox) {
        std::size_t bytes = needed;
        check(algorithm(address, bytes, mailbox, stream), "run a CUB reduction");
      });
}

Call max_element(const Task& task) {
#if CUB_VERSION >= 200800
  portable::require_no_nan(task.job, "CUB");
  return portable::with_rival_type(task.job.type, [&]<class T>(T) {
    return with_scratch(
        task, true,
        [x = elements_of<const T>(task, 0), n = static_cast<std::int64_t>(task.job.n)](
            std::byte* scratch, std::size_t& bytes, Mailbox to, cudaStream_t stream) {
          return cub::DeviceReduce::ArgMax(scratch, bytes, x, reinterpret_cast<T*>(to.value),
                                           to.index, n, stream);
        });
  });
#else
  static_cast<void>(task);
  throw Unsupported("this needs CUB 2.8; build with CUDA 12.9 or later");
#endif
}

template <class T>
struct Product {
  const T* x;
  const T* y;
  __host__ __device__ T operator()(std::int64_t i) const { return x[i] * y[i]; }
};

Call dot(const Task& task) {
  return portable::with_floating_type(task.job.type, [&]<class T>(T) {
    const auto products = thrust::make_transform_iterator(
        thrust::counting_iterator<std::int64_t>(0),
        Product<T>{elements_of<T>(task, 0), elements_of<T>(task, 1)});
    return with_scratch(task, false,
                        [products, n = task.job.n](std::byte* scratch, std::size_t& bytes,
                                                   Mailbox to, cudaStream_t stream) {
                          return cub::DeviceReduce::Sum(scratch, bytes, products,
                                                        reinterpret_cast<T*>(to.value), n, stream);
                        });
  });
}

}  // namespace

std::vector<Implementation> cub_implementations() {
  return {portable::rival("max_element", "cub", max_element), portable::rival("dot", "cub", dot)};
}

}  // namespace gpubench::cuda
