// What every module starts with. Kernels are C that also compiles as CUDA and as host C++, given a
// back end's dialect, which defines:
//
//   OPERANDS(kind)         names the element types that a module is compiled for
//   KERNEL, DEVICE_KERNEL  start an entry point; the CPU back end leaves the second kind out
//   FUNCTION               starts a helper
//   GLOBAL, LOCAL          qualify pointers; SHARED declares a block's own memory
//   UNROLL, NO_UNROLL, BARRIER()
//   SERIAL                 1 where a thread is a core that wants a long contiguous range
//   i8 to u64              the integers; Bits16 is 16 bytes moved at once
//   In, Out                the element types, with IN_IS_FLOATING and IN_LOWEST
//   InBits, InOrder        integers of In's size: unsigned, and signed unless In is unsigned
//   LANES, PACKS           the elements in a pack, and the packs that a map's thread loads at once
//   InRaw, OutRaw          LANES of them as one access, where SERIAL is 0
//   WARP                   the threads that share words by shuffle_xor() and warp_max(), or 1
//   max_or_nan(a, b)       of two floats, with denormals kept, where WARP is not 1
//   thread_index(), block_size(), block_index(), block_count()
//   count_one(p), ticks(), TICKS_PER_SECOND
//   prefetch_line(p), stream(to, from, bytes), stream_fence()   for a core's cache

FUNCTION u64 global_index() { return block_index() * block_size() + thread_index(); }
FUNCTION u64 global_size() { return block_count() * block_size(); }

typedef struct {
  u64 first;
  u64 end;
  u64 step;
} Range;

/// This thread's items: a contiguous run on a core, and elsewhere one beside its neighbour's.
FUNCTION Range own_range(u64 count) {
#if SERIAL
  const u64 share = (count + global_size() - 1) / global_size();
  const u64 first = global_index() * share;
  const Range range = {first, first + share < count ? first + share : count, 1};
#else
  const Range range = {global_index(), count, global_size()};
#endif
  return range;
}

/// LANES neighbouring inputs, as `lane[0]` and on.
#if SERIAL
typedef struct {
  GLOBAL const In* lane;
} Pack;
#else
typedef union {
  InRaw raw;
  In lane[LANES];
} Pack;
#endif

FUNCTION Pack load_pack(GLOBAL const In* array, u64 index) {
  Pack pack;
#if SERIAL
  pack.lane = array + index * LANES;
#else
  pack.raw = ((GLOBAL const InRaw*)array)[index];
#endif
  return pack;
}

/// Asks for the pack a page on, where a core's own prefetcher stops, in the first `inputs` arrays.
FUNCTION void look_ahead(GLOBAL const In* x, GLOBAL const In* y, u64 index, u32 inputs) {
#if SERIAL
  for (u32 input = 0; input < inputs; ++input) {
    GLOBAL const u8* const pack = (GLOBAL const u8*)((input == 0 ? x : y) + index * LANES);
    for (u32 at = 0; at < LANES * sizeof(In); at += 64) prefetch_line(pack + 4096 + at);
  }
#endif
}

#if SERIAL
#define EACH_LANE(lane) for (int lane = 0; lane < LANES; ++lane)
#else
#define EACH_LANE(lane) \
  UNROLL                \
  for (int lane = 0; lane < LANES; ++lane)
#endif

/// For a body in which no lane depends on another. Intel's compiler for CPUs, which goes through
/// SPIR, leaves the loop scalar unless it is told so.
#if SERIAL && defined(__SPIR__)
#define EACH_LANE_APART(lane) \
  _Pragma("clang loop vectorize(assume_safety) vectorize_width(8) unroll(disable)") EACH_LANE(lane)
#else
#define EACH_LANE_APART(lane) EACH_LANE(lane)
#endif
