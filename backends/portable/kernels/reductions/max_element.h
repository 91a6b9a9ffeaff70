OPERANDS(numbers)
enum { gives_index = 1 };

FUNCTION InOrder float_order(InBits bits) {
  const InBits fraction = (InBits)(sizeof(In) == 4 ? 0x7fffffUL : 0xfffffffffffffUL);
  const InBits magnitude = (InBits)(~(u64)0 >> (65 - 8 * sizeof(In)));
  const InBits flipped = bits ^ ((InBits)((InOrder)bits >> (8 * sizeof(In) - 1)) & magnitude);
  // That puts negative NaNs below -infinity, from where this wraps them round to the top.
  return (InOrder)(flipped - fraction);
}

/// An integer that orders elements. Integers keep denormals apart even where floats are flushed.
FUNCTION InOrder order(In x) {
  Punned punned;
  punned.value = x;
  return IN_IS_FLOATING ? float_order(punned.bits) : (InOrder)punned.bits;
}

/// Makes all NaNs equal, and -0 equal to +0. It keeps the order, so it can follow a maximum.
FUNCTION InOrder level(InOrder ordered) {
  if (!IN_IS_FLOATING) return ordered;
  const InOrder zero = float_order(0);
  const InOrder nan = float_order((InBits)(sizeof(In) == 4 ? 0x7f800001UL : 0x7ff0000000000001UL));
  const InOrder capped = ordered < nan ? ordered : nan;
  return capped == zero - 1 ? zero : capped;
}

FUNCTION InOrder rank(In x) { return level(order(x)); }

FUNCTION Partial nothing() {
  const Partial partial = {IN_LOWEST, low_bits(~(u64)0, index_bits)};
  return partial;
}

FUNCTION Partial single(In x, In y, u64 index) {
  const Partial partial = {x, index};
  return partial;
}

FUNCTION Partial combine(Partial a, Partial b) {
  const InOrder rank_a = rank(a.value);
  const InOrder rank_b = rank(b.value);
  if (rank_b > rank_a || (rank_b == rank_a && b.index < a.index)) {
    // Member by member: Mesa 22.3 loses the index when it copies a whole partial of one-byte
    // values.
    a.value = b.value;
    a.index = b.index;
  }
  return a;
}

#if WARP > 1
FUNCTION bool stays_ahead(bool ahead, u32 key) { return warp_max(ahead ? key : 0) == key && ahead; }

/// True for the one lane that has the best rank, then the lowest index, then the lowest lane.
FUNCTION bool gather_warp(const Partial* own) {
  const u64 height = (u64)rank(own->value) - (u64)rank(IN_LOWEST);
  const u64 earliness = ~(own->index * WARP + thread_index() % WARP);
  bool ahead = sizeof(In) <= 4 || stays_ahead(true, (u32)(height >> 32));
  ahead = stays_ahead(ahead, (u32)height);
  ahead = stays_ahead(ahead, (u32)(earliness >> 32));
  return stays_ahead(ahead, (u32)earliness);
}
#endif

/// The first pack that holds the maximum so far. The lane is looked for once, at the end.
typedef struct {
  Pack pack;
  u64 index;
  InOrder top;
} Running;

FUNCTION void begin(Running* running, u64 first_index) {
  const Running none = {{0}, first_index, rank(IN_LOWEST)};
  *running = none;
}

FUNCTION InOrder top_of(Pack x) {
#if WARP > 1
  // One instruction a lane, in place of four.
  if (IN_IS_FLOATING && sizeof(In) == 4) {
    float top = (float)x.lane[0];
    EACH_LANE(l) top = l == 0 ? top : max_or_nan(top, (float)x.lane[l]);
    return order((In)top);
  }
#endif
#if !SERIAL
  // A word orders as its highest lane does. Shifting each lane up there takes fewer instructions
  // than taking it out, and with lanes this narrow a GPU has none to spare.
  if (sizeof(In) < 4) {
    const u32 words[4] = {x.raw.x, x.raw.y, x.raw.z, x.raw.w};
    u32 top = words[0];
    EACH_LANE(l) {
      const u32 raised = words[l % 4] << (sizeof(In) * 8 * (u32)(l / 4));
      const bool higher = IN_LOWEST == 0 ? raised > top : (i32)raised > (i32)top;
      top = higher ? raised : top;
    }
    return (InOrder)(top >> (32 - 8 * sizeof(In)) % 32);
  }
#endif
  InOrder top = order(IN_LOWEST);
  EACH_LANE(l) {
    const InOrder lane = order(x.lane[l]);
    top = lane > top ? lane : top;
  }
  return top;
}

FUNCTION void take(Running* running, Pack x, Pack y, u64 index) {
  const Running best = {x, index, level(top_of(x))};
  if (best.top > running->top) *running = best;
}

FUNCTION Partial conclude(const Running* running) {
  if (running->top == rank(IN_LOWEST)) return single(IN_LOWEST, IN_LOWEST, running->index * LANES);
  int first = 0;
  In value = IN_LOWEST;
  EACH_LANE(l) {
    const In candidate = running->pack.lane[LANES - 1 - l];
    if (rank(candidate) != running->top) continue;
    first = LANES - 1 - l;
    value = candidate;
  }
  return single(value, value, running->index * LANES + (u64)first);
}
