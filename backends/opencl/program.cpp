#include "backends/opencl/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "backends/nvidia/card.hpp"
#include "backends/portable/dialect.hpp"
#include "backends/portable/modules.hpp"

namespace gpubench {

std::string_view opencl_source(std::string_view path);

namespace opencl {
namespace {

std::string raw_type(std::size_t bytes) {
  return bytes <= 4 ? std::string(c_name(unsigned_type(bytes))) : fmt::format("uint{}", bytes / 4);
}

std::string lowest(Type type) {
  if (is_floating(type)) return "-INFINITY";
  return is_signed_integer(type) ? fmt::format("(ulong)1 << {}", 8 * size_of(type) - 1) : "0";
}

}  // namespace

std::string_view c_name(Type type) {
  constexpr std::array<std::string_view, type_count> names{
      "char", "short", "int", "long", "uchar", "ushort", "uint", "ulong", "float", "double"};
  return names.at(std::to_underlying(type));
}

std::string program_source(const KernelName& name, const Backend& backend) {
  const Traits& device = backend.traits();
  std::string source;
  const auto define = [&](std::string_view macro, const auto& value) {
    source += fmt::format("#define {} {}\n", macro, value);
  };
  const std::size_t in_bytes = size_of(name.in);
  const unsigned lanes = lanes_for(in_bytes, size_of(name.out), device.serial);
  const Type signed_twin = in_bytes == 4 ? Type::i32 : Type::i64;
  define("SERIAL", device.serial ? 1 : 0);
  define("NVIDIA_GENERATION", nvidia::generation_of(backend.device()));
  define("LANES", lanes);
  define("PACKS", packs_for(in_bytes, size_of(name.out), device.serial));
  define("In", c_name(name.in));
  define("Out", c_name(name.out));
  define("InBits", c_name(unsigned_type(in_bytes)));
  define("InOrder", c_name(is_floating(name.in) ? signed_twin : name.in));
  define("IN_IS_FLOATING", is_floating(name.in) ? 1 : 0);
  define("IN_LOWEST", fmt::format("((In)({}))", lowest(name.in)));
  if (!device.serial) {
    define("InRaw", raw_type(lanes * in_bytes));
    define("OutRaw", raw_type(lanes * size_of(name.out)));
  }
  const auto module = std::ranges::find(all_modules(), name.module, &ModuleInfo::name);
  return source.append(opencl_source("dialect.cl")).append(module->source);
}

}  // namespace opencl
}  // namespace gpubench
