#include "backends/portable/user_signature.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>
#include <set>
#include <sstream>
#include <utility>

#include "core/error.hpp"
#include "core/parse/list.hpp"

namespace gpubench::portable {
namespace {

using Kind = Argument::Kind;

constexpr std::array<std::string_view, type_count> opencl_names{
    "char", "short", "int", "long", "uchar", "ushort", "uint", "ulong", "float", "double"};

/// A pointer that the op offers.
struct Offer {
  std::string_view name;
  Argument argument;
  bool written = false;
};

std::vector<Offer> pointers_of(const Case& job) {
  std::vector<Offer> offers;
  for (const Array& array : job.op->arrays(job)) {
    offers.push_back(
        {array.name, {Kind::array, array.type, offers.size()}, array.role != Role::input});
  }
  if (job.op->info().name == "max_element") {
    offers.push_back({"index", {Kind::index, Type::u64}, true});
  } else if (job.op->info().reduces) {
    offers.push_back({"sum", {Kind::value, job.type}, true});
  }
  return offers;
}

std::string expected_signature(const std::string& kernel, const Case& job) {
  const bool opencl = lower_case(job.kernel->path.extension().string()) == ".cl";
  const auto spell = [&](Type type) {
    if (opencl || is_floating(type) || type == Type::i32) return std::string(opencl_name(type));
    return fmt::format("{}int{}_t", is_signed_integer(type) ? "" : "u", 8 * size_of(type));
  };
  std::vector<std::string> pointers;
  for (const Offer& offer : pointers_of(job)) {
    pointers.push_back(fmt::format("{}{}{}* {}", opencl ? "__global " : "",
                                   offer.written ? "" : "const ", spell(offer.argument.type),
                                   offer.name));
  }
  return fmt::format("{} void {}({}[, {} n]{})", opencl ? "__kernel" : "__global__", kernel,
                     fmt::join(pointers, ", "), spell(Type::u64),
                     job.op->info().uses_alpha ? fmt::format("[, {} alpha]", spell(job.type)) : "");
}

void require_room(const Declared& parameter, std::uint64_t value, std::string_view what) {
  const auto holds = [&]<class T>(T) {
    return std::is_integral_v<T> &&
           value <= static_cast<long double>(std::numeric_limits<T>::max());
  };
  if (!parameter.type || !with_type(*parameter.type, holds)) {
    throw UsageError(fmt::format("'{}' cannot hold {} {}", parameter.spelling, what, value));
  }
}

Argument match_pointer(const Declared& parameter, const Offer& offer, const Case& job) {
  if (offer.written && parameter.read_only) {
    throw UsageError(fmt::format("'{}' stands in the place of {}, which is written",
                                 parameter.spelling, offer.name));
  }
  if (offer.argument.kind == Kind::index) {
    require_room(parameter, job.n - 1, "the index");
    return {Kind::index, parameter.type.value()};
  }
  const Type wanted = offer.argument.type;
  const Type taken = parameter.type.value_or(wanted);
  if (size_of(taken) != size_of(wanted) ||
      (is_floating(taken) != is_floating(wanted) && !job.op->info().moves_bits)) {
    throw UsageError(fmt::format("{} has {} elements, and '{}' points to {} (see --type{})",
                                 offer.name, name(wanted), parameter.spelling, name(taken),
                                 job.op->info().converts ? " and --to" : ""));
  }
  return offer.argument;
}

Argument match_number(const Declared& parameter, const Case& job) {
  if (!parameter.type) {
    throw UsageError(
        fmt::format("'{}' is neither a number nor a pointer to global memory", parameter.spelling));
  }
  if (!is_floating(*parameter.type)) {
    require_room(parameter, job.n, "n =");
    return {Kind::n, *parameter.type};
  }
  if (!job.op->info().uses_alpha) {
    throw UsageError(fmt::format("the op has no alpha to put in '{}'", parameter.spelling));
  }
  return {Kind::alpha, *parameter.type};
}

std::vector<Argument> match(const std::vector<Declared>& parameters, const Case& job) {
  const std::vector<Offer> offers = pointers_of(job);
  const auto pointers = std::ranges::count_if(parameters, &Declared::pointer);
  if (pointers != std::ssize(offers)) {
    throw UsageError(fmt::format("the op has {} pointer{}, and the kernel takes {}", offers.size(),
                                 offers.size() == 1 ? "" : "s", pointers));
  }
  std::vector<Argument> arguments;
  auto offer = offers.begin();
  for (const Declared& parameter : parameters) {
    const Argument argument =
        parameter.pointer ? match_pointer(parameter, *offer++, job) : match_number(parameter, job);
    if (!parameter.pointer && std::ranges::contains(arguments, argument.kind, &Argument::kind)) {
      throw UsageError(fmt::format("it takes {} twice; pass other constants with -D",
                                   argument.kind == Kind::n ? "an integer" : "a floating value"));
    }
    arguments.push_back(argument);
  }
  return arguments;
}

}  // namespace

std::string_view opencl_name(Type type) { return opencl_names.at(std::to_underlying(type)); }

Declared declared_as(const std::string& spelling) {
  std::string spaced = spelling;
  std::ranges::replace(spaced, '*', ' ');
  std::istringstream stream(spaced);
  std::set<std::string> words{std::istream_iterator<std::string>(stream), {}};
  const auto stars = std::ranges::count(spelling, '*');
  Declared declared{spelling, stars == 1, words.erase("const") > 0};
  const std::string sign = words.erase("unsigned") > 0 ? "u" : "";
  for (const char* filler : {"signed", "volatile", "restrict", "__global"}) words.erase(filler);
  if (words.size() != 1 || stars > 1) return declared;
  for (const Type type : all_values<Type>()) {
    if (sign + *words.begin() == opencl_name(type)) declared.type = type;
  }
  return declared;
}

std::vector<Argument> match_arguments(const Signature& signature, const Case& job) {
  try {
    return match(signature.parameters, job);
  } catch (const UsageError& cause) {
    std::vector<std::string> found;
    found.reserve(signature.parameters.size());
    for (const Declared& parameter : signature.parameters) found.push_back(parameter.spelling);
    throw UsageError(
        fmt::format("the kernel in {} does not fit --op {}: {}\n"
                    "  found:    {}({})\n"
                    "  expected: {}",
                    job.kernel->path.string(), job.op->info().name, cause.what(), signature.name,
                    fmt::join(found, ", "), expected_signature(signature.name, job)));
  }
}

}  // namespace gpubench::portable
