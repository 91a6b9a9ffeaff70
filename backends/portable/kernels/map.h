// The element-wise skeleton, around an op's `element(x, y, alpha)`. An input that the op does not
// use is never loaded, because the compiler drops the load. `out` may be `y`.

FUNCTION void map_one(GLOBAL const In* x, GLOBAL const In* y, GLOBAL Out* out, u64 i, Out alpha) {
  out[i] = element(x[i], y[i], alpha);
}

FUNCTION void map_pack(Pack xs, Pack ys, GLOBAL Out* out, u64 index, Out alpha, u32 bypass_cache) {
#if SERIAL
  Out results[LANES] __attribute__((aligned(64)));
  EACH_LANE_APART(l) results[l] = element(xs.lane[l], ys.lane[l], alpha);
  if (bypass_cache) {
    stream(out + index * LANES, results, sizeof results);
  } else {
    EACH_LANE_APART(l) out[index * LANES + (u64)l] = results[l];
  }
#else
  union {
    OutRaw raw;
    Out lane[LANES];
  } results;
  EACH_LANE(l) results.lane[l] = element(xs.lane[l], ys.lane[l], alpha);
  ((GLOBAL OutRaw*)out)[index] = results.raw;
#endif
}

/// An item is PACKS packs, which lie a run apart so that neighbouring threads still read
/// neighbouring memory. Each element left over is one more item, so an odd size costs no more.
KERNEL map_packs(GLOBAL const In* x, GLOBAL const In* y, GLOBAL Out* out, u64 n, Out alpha,
                 u32 bypass_cache, u32 prefetched_inputs) {
  const u64 run = PACKS > 1 ? 32 : 1;
  const u64 whole_items = n / (run * PACKS * LANES) * run;
  const u64 done = whole_items * PACKS * LANES;
  const Range range = own_range(whole_items + n - done);
  u64 item = range.first;
  NO_UNROLL
  for (; item < range.end && item < whole_items; item += range.step) {
    const u64 first = item / run * run * PACKS + item % run;
    look_ahead(x, y, first, prefetched_inputs);
    Pack xs[PACKS];
    Pack ys[PACKS];
    UNROLL
    for (u32 k = 0; k < PACKS; ++k) {
      xs[k] = load_pack(x, first + k * run);
      ys[k] = load_pack(y, first + k * run);
    }
    UNROLL
    for (u32 k = 0; k < PACKS; ++k) {
      map_pack(xs[k], ys[k], out, first + k * run, alpha, bypass_cache);
    }
  }
  NO_UNROLL
  for (; item < range.end; item += range.step) {
    map_one(x, y, out, done + item - whole_items, alpha);
  }
  stream_fence();
}

DEVICE_KERNEL map_naive(GLOBAL const In* x, GLOBAL const In* y, GLOBAL Out* out, u64 n, Out alpha) {
  if (global_index() < n) map_one(x, y, out, global_index(), alpha);
}

DEVICE_KERNEL map_gridstride(GLOBAL const In* x, GLOBAL const In* y, GLOBAL Out* out, u64 n,
                             Out alpha) {
  NO_UNROLL
  for (u64 i = global_index(); i < n; i += global_size()) map_one(x, y, out, i, alpha);
}
