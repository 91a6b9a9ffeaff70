#pragma once

// The kernel dialect for CUDA.

#include "backends/cuda/entry.hpp"
#include "backends/portable/dialect.hpp"

#define KERNEL static __device__ __forceinline__ void
#define FUNCTION static __device__ __forceinline__
#define SHARED __shared__
#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")
#define BARRIER() __syncthreads()
// NOLINTBEGIN(*-macro-to-enum): kernels test them with #if.
#define SERIAL 0
#define WARP 32
#define TICKS_PER_SECOND 1000000000U
// NOLINTEND(*-macro-to-enum)
#define GPUBENCH_DIALECT                 \
  GPUBENCH_MODULE_TYPES                  \
  using InRaw = Raw<LANES * sizeof(In)>; \
  using OutRaw = Raw<LANES * sizeof(Out)>;

namespace gpubench::dialect {

using Bits16 = uint4;
template <std::size_t bytes>
using Raw = std::conditional_t<
    bytes == 16, uint4,
    std::conditional_t<bytes == 8, uint2, std::conditional_t<bytes == 4, u32, u16>>>;

__device__ inline u32 thread_index() { return threadIdx.x; }
__device__ inline u32 block_size() { return blockDim.x; }
__device__ inline u64 block_index() { return blockIdx.x; }
__device__ inline u64 block_count() { return gridDim.x; }

__device__ inline u32 shuffle_xor(u32 word, u32 lanes) { return __shfl_xor_sync(~0U, word, lanes); }
__device__ inline u32 warp_max(u32 word) {
#if __CUDA_ARCH__ >= 800
  return __reduce_max_sync(~0U, word);
#else
  for (u32 lanes = WARP / 2; lanes > 0; lanes /= 2) word = max(word, shuffle_xor(word, lanes));
  return word;
#endif
}

__device__ inline float max_or_nan(float a, float b) {
#if __CUDA_ARCH__ >= 800
  asm("max.NaN.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
  return a;
#else
  return a > b || isnan(a) ? a : b;
#endif
}

__device__ inline void count_one(u32* counter) { atomicAdd(counter, 1U); }
__device__ inline void stream_fence() {}

__device__ inline u64 ticks() {
  u64 nanoseconds = 0;  // NOLINT(misc-const-correctness): the assembly writes it.
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
  return nanoseconds;
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#define GPUBENCH_PARAMETER const
#else
#define GPUBENCH_PARAMETER const __grid_constant__
#endif

/// The bound keeps a kernel within the registers that let 1024 of its threads be resident.
template <auto kernel, class... Parameters>
__global__ void __launch_bounds__(1024) global_entry(GPUBENCH_PARAMETER Parameters... arguments) {
  kernel(arguments...);
}

template <auto kernel, class... Parameters>
cuda::Entry entry_with(void (* /*signature*/)(Parameters...)) {
  return reinterpret_cast<cuda::Entry>(&global_entry<kernel, Parameters...>);
}

template <auto kernel>
cuda::Entry entry_for() {
  return entry_with<kernel>(decltype(kernel){});
}

}  // namespace gpubench::dialect
