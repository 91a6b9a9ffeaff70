// The kernel dialect for OpenCL C. The host defines SERIAL, LANES, PACKS, NVIDIA_GENERATION, and
// the names that depend on the element types.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define OPERANDS(kind)
#define KERNEL __kernel void
#define DEVICE_KERNEL KERNEL
#define FUNCTION static inline
#define GLOBAL __global
#define LOCAL __local
#define SHARED __local
#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)

typedef char i8;
typedef short i16;
typedef int i32;
typedef long i64;
typedef uchar u8;
typedef ushort u16;
typedef uint u32;
typedef ulong u64;
typedef uint4 Bits16;

#define thread_index() ((u32)get_local_id(0))
#define block_size() ((u32)get_local_size(0))
#define block_index() ((u64)get_group_id(0))
#define block_count() ((u64)get_num_groups(0))
#define count_one(counter) atomic_inc(counter)

#if SERIAL && defined(__clang__) && defined(__x86_64__)
#define prefetch_line(address) __builtin_prefetch((const void*)(size_t)(address))
#define store_line(to, line) __builtin_nontemporal_store(line, to)
#define stream_fence() __builtin_ia32_sfence()
#elif SERIAL && defined(__clang__) && defined(__SPIR__)
#define prefetch_line(address)
#define store_line(to, line) __builtin_nontemporal_store(line, to)
#define stream_fence() mem_fence(CLK_GLOBAL_MEM_FENCE)
#else
#define prefetch_line(address)
#define store_line(to, line) (*(to) = (line))
#define stream_fence()
#endif

#define stream(to, from, bytes)                                             \
  UNROLL                                                                    \
  for (uint line = 0; line < (bytes) / sizeof(uint16); ++line) {            \
    store_line((GLOBAL uint16*)(to) + line, ((const uint16*)(from))[line]); \
  }

#if NVIDIA_GENERATION >= 80
#define WARP 32
FUNCTION u32 shuffle_xor(u32 word, u32 lanes) {
  asm volatile("shfl.sync.bfly.b32 %0, %0, %1, 31, -1;" : "+r"(word) : "r"(lanes));
  return word;
}
FUNCTION u32 warp_max(u32 word) {
  asm volatile("redux.sync.max.u32 %0, %0, -1;" : "+r"(word));
  return word;
}
FUNCTION float max_or_nan(float a, float b) {
  asm("max.NaN.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
  return a;
}
#else
#define WARP 1
#endif

#ifdef __NV_CL_C_VERSION
#define TICKS_PER_SECOND 1000000000
FUNCTION u64 ticks() {
  u64 nanoseconds;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
  return nanoseconds;
}
#elif SERIAL && defined(__clang__) && defined(__x86_64__)
#define TICKS_PER_SECOND 0
#define ticks() ((u64)__builtin_readcyclecounter())
#else
#define TICKS_PER_SECOND 0
#define ticks() ((u64)0)
#endif
