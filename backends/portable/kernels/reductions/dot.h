OPERANDS(floats)
enum { gives_index = 0 };

FUNCTION Partial single(In x, In y, u64 index) {
  const Partial partial = {x * y, 0};
  return partial;
}

FUNCTION Partial nothing() { return single(0, 0, 0); }

FUNCTION Partial combine(Partial a, Partial b) {
  a.value += b.value;
  return a;
}

#if WARP > 1
/// True for the one lane that ends with the warp's sum.
FUNCTION bool gather_warp(Partial* own) {
  UNROLL
  for (u32 lanes = WARP / 2; lanes > 0; lanes /= 2) {
    Punned other;
    other.value = own->value;
    const u64 high = sizeof(In) > 4 ? shuffle_xor((u32)((u64)other.bits >> 32), lanes) : 0;
    other.bits = (InBits)(high << 32 | shuffle_xor((u32)other.bits, lanes));
    own->value += other.value;
  }
  return thread_index() % WARP == 0;
}
#endif

typedef struct {
  In sums[LANES];
} Running;

FUNCTION void begin(Running* running, u64 first_index) { EACH_LANE(l) running->sums[l] = 0; }

FUNCTION void take(Running* running, Pack x, Pack y, u64 index) {
  EACH_LANE_APART(l) running->sums[l] += x.lane[l] * y.lane[l];
}

FUNCTION Partial conclude(const Running* running) {
  Partial total = nothing();
  EACH_LANE(l) total.value += running->sums[l];
  return total;
}
