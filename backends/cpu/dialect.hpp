#pragma once

#include "backends/cpu/entry.hpp"
#include "backends/portable/host_dialect.hpp"

namespace gpubench::dialect {

template <auto kernel>
struct Versions;

/// Each version has the whole kernel inlined, and so compiled for its own instruction set.
template <class... Parameters, void (*kernel)(Parameters...)>
struct Versions<kernel> {
  using Arguments = std::span<std::byte* const>;

  static void run(Arguments arguments, u64 first, u64 end, u64 count) {
    [&]<std::size_t... i>(std::index_sequence<i...>) {
      for (u64 index = first; index < end; ++index) {
        position = {index, count};
        kernel(*reinterpret_cast<const Parameters*>(arguments[i])...);
      }
    }(std::index_sequence_for<Parameters...>{});
  }

  [[gnu::flatten]] static void baseline(Arguments arguments, u64 first, u64 end, u64 count) {
    run(arguments, first, end, count);
  }
#ifdef __x86_64__
  [[gnu::flatten, gnu::target("avx2,fma")]] static void avx2(Arguments arguments, u64 first,
                                                             u64 end, u64 count) {
    run(arguments, first, end, count);
  }
  [[gnu::flatten, gnu::target("avx2,fma,avx512f,avx512vl,avx512bw,avx512dq")]] static void avx512(
      Arguments arguments, u64 first, u64 end, u64 count) {
    run(arguments, first, end, count);
  }
#endif
};

template <auto kernel>
cpu::Entry entry_for() {
#ifdef __x86_64__
  if (cpu::best_simd() == cpu::Simd::avx512) return &Versions<kernel>::avx512;
  if (cpu::best_simd() == cpu::Simd::avx2) return &Versions<kernel>::avx2;
#endif
  return &Versions<kernel>::baseline;
}

}  // namespace gpubench::dialect
