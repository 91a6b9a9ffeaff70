#pragma once

// The part of the kernel dialect that CUDA and host C++ share. A module becomes the body of a class
// template over In and Out, which starts with the back end's GPUBENCH_DIALECT.

#include <limits>

#include "core/backend.hpp"

namespace gpubench {

/// The elements that a thread handles at once. On a GPU the wider side is one access of 16 bytes.
/// On a core even the narrower side is whole cache lines.
constexpr unsigned lanes_for(std::size_t in_bytes, std::size_t out_bytes, bool serial) {
  return serial ? 64 : static_cast<unsigned>(16 / (in_bytes > out_bytes ? in_bytes : out_bytes));
}

/// The packs that a thread of a map loads at once. Where one side is narrower, it takes two to keep
/// enough bytes in flight.
constexpr unsigned packs_for(std::size_t in_bytes, std::size_t out_bytes, bool serial) {
  return serial || in_bytes == out_bytes ? 1 : 2;
}

namespace dialect {

using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

template <class T>
using OrderOf = std::conditional_t<std::is_floating_point_v<T>, std::make_signed_t<BitsOf<T>>, T>;

/// The pairs of element types that a module is compiled for.
enum class Operands : u8 { untyped, bits, floats, numbers, conversions, integer_conversions };

constexpr bool takes(Operands operands, Type in, Type out) {
  switch (operands) {
    case Operands::untyped:
      return in == out && in == Type::u32;
    case Operands::bits:
      return in == out && unsigned_types.contains(in);
    case Operands::floats:
      return in == out && is_floating(in);
    case Operands::numbers:
      return in == out;
    case Operands::integer_conversions:
      return !is_floating(in);
    default:
      return true;
  }
}

/// Gives `visit(Module<In, Out>{})`, or an empty Result where the module does not take the types.
template <template <class, class> class Module, class Result, class Visit>
Result with_module(Type in, Type out, const Visit& visit) {
  Result result{};
  [&]<std::size_t... pair>(std::index_sequence<pair...>) {
    const auto consider = [&]<std::size_t index>(std::integral_constant<std::size_t, index>) {
      constexpr auto from = static_cast<Type>(index / type_count);
      constexpr auto to = static_cast<Type>(index % type_count);
      if constexpr (takes(Module<u32, u32>::operands, from, to)) {
        if (in == from && out == to) result = visit(Module<Element<from>, Element<to>>{});
      }
    };
    (consider(std::integral_constant<std::size_t, pair>{}), ...);
  }(std::make_index_sequence<type_count * type_count>{});
  return result;
}

}  // namespace dialect
}  // namespace gpubench

#define OPERANDS(kind) static constexpr Operands operands = Operands::kind;
#define GLOBAL
#define LOCAL
#define DEVICE_KERNEL KERNEL
#define GPUBENCH_MODULE_TYPES                                                                 \
  static constexpr int LANES = lanes_for(sizeof(In), sizeof(Out), SERIAL);                    \
  static constexpr unsigned PACKS = packs_for(sizeof(In), sizeof(Out), SERIAL);               \
  static constexpr bool IN_IS_FLOATING = std::is_floating_point_v<In>;                        \
  static constexpr In IN_LOWEST = IN_IS_FLOATING                                              \
                                      ? static_cast<In>(-std::numeric_limits<In>::infinity()) \
                                      : std::numeric_limits<In>::lowest();                    \
  using InBits = BitsOf<In>;                                                                  \
  using InOrder = OrderOf<In>;
