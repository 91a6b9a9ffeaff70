// The reduction skeleton. An op gives `nothing`, `single`, `combine` and `gather_warp` on partials,
// and `begin`, `take` and `conclude` on what a thread keeps while it reads packs in rising order.
// Each block sends one message, and the host combines those.

enum { most_threads = 1024, gpu_loads = 4, loads_in_flight = SERIAL ? 1 : gpu_loads };

/// True for one thread, which then holds the whole block's result.
FUNCTION bool gather_block(Partial* own, LOCAL Partial* shared) {
  const u32 thread = thread_index();
#if WARP > 1
  if (block_size() % WARP == 0) {
    if (gather_warp(own)) shared[thread / WARP] = *own;
    BARRIER();
    if (thread >= WARP) return false;
    *own = nothing();
    if (thread < block_size() / WARP) *own = shared[thread];
    return gather_warp(own);
  }
#endif
  for (u32 count = block_size(); count > 1;) {
    const u32 kept = (count + 1) / 2;
    if (thread >= kept && thread < count) shared[thread] = *own;
    BARRIER();
    if (thread + kept < count) *own = combine(*own, shared[thread + kept]);
    count = kept;
  }
  return thread == 0;
}

FUNCTION void send(Partial own, LOCAL Partial* shared, GLOBAL Bits16* messages, u32 tag) {
  if (gather_block(&own, shared)) messages[block_index()] = seal(own, tag).raw;
}

/// Starts all the loads of a round before it uses one. Only a thread's last round may be short.
FUNCTION void take_round(Running* running, GLOBAL const In* x, GLOBAL const In* y, Range round,
                         bool whole) {
  Pack xs[loads_in_flight];
  Pack ys[loads_in_flight];
  UNROLL
  for (u32 k = 0; k < loads_in_flight; ++k) {
    if (!whole && round.first + k * round.step >= round.end) continue;
    xs[k] = load_pack(x, round.first + k * round.step);
    ys[k] = load_pack(y, round.first + k * round.step);
  }
  UNROLL
  for (u32 k = 0; k < loads_in_flight; ++k) {
    if (!whole && round.first + k * round.step >= round.end) continue;
    take(running, xs[k], ys[k], round.first + k * round.step);
  }
}

KERNEL reduce_packs(GLOBAL Bits16* messages, u32 tag, GLOBAL const In* x, GLOBAL const In* y, u64 n
#if SERIAL
                    ,
                    u32 prefetched_inputs
#endif
) {
  SHARED Partial shared[most_threads];
  Partial own = nothing();
  Range range = own_range(n / LANES);
  if (range.first < range.end) {
    Running running;
    begin(&running, range.first);
#if SERIAL
    NO_UNROLL
    for (; range.first < range.end; ++range.first) {
      look_ahead(x, y, range.first, prefetched_inputs);
      take_round(&running, x, y, range, true);
    }
#else
    // A block's whole round is one contiguous stretch, which the memory serves 1% sooner. What the
    // whole rounds leave is spread over all blocks, so that they end together.
    const u64 packs_a_round = loads_in_flight * range.step;
    const u64 in_round = block_index() * block_size() * loads_in_flight + thread_index();
    u64 done = 0;
    NO_UNROLL
    for (; done + packs_a_round <= range.end; done += packs_a_round) {
      const Range round = {done + in_round, range.end, block_size()};
      take_round(&running, x, y, round, true);
    }
    range.first += done;
    take_round(&running, x, y, range, false);
#endif
    own = conclude(&running);
  }
  // The last threads have the fewest packs, so they take the elements left over.
  NO_UNROLL
  for (u64 i = n / LANES * LANES + global_size() - 1 - global_index(); i < n; i += global_size()) {
    own = combine(own, single(x[i], y[i], i));
  }
  send(own, shared, messages, tag);
}

/// With a grid that covers n, each thread has one element.
DEVICE_KERNEL reduce_elements(GLOBAL Bits16* messages, u32 tag, GLOBAL const In* x,
                              GLOBAL const In* y, u64 n) {
  SHARED Partial shared[most_threads];
  Partial own = nothing();
  NO_UNROLL
  for (u64 i = global_index(); i < n; i += global_size()) {
    own = combine(own, single(x[i], y[i], i));
  }
  send(own, shared, messages, tag);
}

/// A second pass, for more messages than the host should read.
KERNEL reduce_messages(GLOBAL Bits16* messages, u32 tag, GLOBAL const Bits16* earlier, u64 count) {
  SHARED Partial shared[most_threads];
  const Range range = own_range(count);
  Partial own = nothing();
  NO_UNROLL
  for (u64 i = range.first; i < range.end; i += range.step) {
    Message message;
    message.raw = earlier[i];
    own = combine(own, unseal(message));
  }
  send(own, shared, messages, tag);
}
