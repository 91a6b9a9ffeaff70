// The runner's own kernels.

OPERANDS(untyped)

/// Reads the whole buffer, and writes `dirty_parts` of every 12 stretches of 4 KiB.
KERNEL sweep(GLOBAL Bits16* buffer, u64 bytes, u32 dirty_parts) {
  enum { items_a_stretch = 256, parts = 12, items_a_line = SERIAL ? 4 : 1 };
  const Range range = own_range(bytes / sizeof(Bits16) / items_a_line);
  NO_UNROLL
  for (u64 line = range.first; line < range.end; line += range.step) {
    const u64 i = line * items_a_line;
    union {
      Bits16 raw;
      u32 word[4];
    } item;
    item.raw = buffer[i];
    // The second condition never holds. It keeps the read of a clean stretch alive.
    if ((u32)(i / items_a_stretch) % parts < dirty_parts ||
        (item.word[0] ^ item.word[1]) + (item.word[2] ^ item.word[3]) == 1) {
      // Some GPUs compress constant data.
      item.word[0] = item.word[1] = (u32)i * 0x9e3779b9U + item.word[2];
      item.word[2] = item.word[3] = item.word[0] * 0x85ebca6bU;
      buffer[i] = item.raw;
    }
  }
}

/// Takes a time in proportion to `steps`.
KERNEL spin(GLOBAL u32* sink, u32 steps) {
  u32 state = steps;
  for (u32 i = 0; i < steps; ++i) state = (state ^ (state >> 7)) * 0x9e3779b9U + i;
  *sink = state;
}

/// Runs until the host writes `open`. The limit frees a host that first waits on the queue, or
/// fills it.
DEVICE_KERNEL gate(GLOBAL const volatile u32* word, u32 open) {
  const u64 limit = TICKS_PER_SECOND / 500;
  const u64 start = ticks();
  while (*word != open && ticks() - start < limit) {
  }
}
