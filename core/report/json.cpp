#include "core/report/json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <ranges>
#include <set>
#include <utility>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/parse/file.hpp"
#include "core/report/fields.hpp"
#include "core/report/text.hpp"

namespace gpubench {
namespace {

using Json = nlohmann::json;

template <class T, template <class...> class Template>
constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
constexpr bool is_a<Template<Arguments...>, Template> = true;

std::string encode_number(double value) {
  return std::isfinite(value) ? Json(value).dump() : json_string(show_exact(value));
}

/// Fields are written in the order of their list, which a `Json` object would not keep.
template <class T>
std::string encode(const T& value) {
  if constexpr (is_a<T, std::optional>) {
    return value ? encode(*value) : "null";
  } else if constexpr (is_a<T, std::variant>) {
    return std::visit([](const auto& held) { return encode(held); }, value);
  } else if constexpr (is_a<T, std::vector>) {
    std::vector<std::string> parts;
    parts.reserve(value.size());
    for (const auto& item : value) parts.push_back(encode(item));
    if (Record<typename T::value_type> && !parts.empty()) return "[\n" + join(parts, ",\n") + "\n]";
    return "[" + join(parts, ",") + "]";
  } else if constexpr (Is<T, Parameters>) {
    std::vector<std::string> parts;
    parts.reserve(value.size());
    for (const auto& [key, item] : value) parts.push_back(json_string(key) + ": " + encode(item));
    return "{" + join(parts, ", ") + "}";
  } else if constexpr (Record<T>) {
    std::vector<std::string> parts;
    if (Is<T, Run>) parts.push_back(fmt::format("\"schema\": {}", result_schema));
    const auto field = [&](std::string_view key, const auto& member, Required = {}) {
      parts.push_back(fmt::format("\"{}\": {}", key, encode(member)));
    };
    each_field(value, field);
    return "{" + join(parts, Is<T, Run> ? ",\n" : ", ") + "}";
  } else if constexpr (Named<T>) {
    return json_string(name(value));
  } else if constexpr (Is<T, std::string>) {
    return json_string(value);
  } else if constexpr (Is<T, double>) {
    return encode_number(value);
  } else {
    return fmt::to_string(value);
  }
}

/// A fault in a document. The path to it grows as the exception leaves each level.
struct Misfit : std::exception {
  explicit Misfit(std::string cause) : cause(std::move(cause)) {}
  std::string cause;
  std::string path;
};

void expect(bool holds, std::string_view what) {
  if (!holds) throw Misfit(fmt::format("should be {}", what));
}

double decode_number(const Json& json) {
  if (json.is_number()) return json.get<double>();
  const std::string text = json.is_string() ? json.get<std::string>() : "";
  expect(text == "nan" || text == "inf" || text == "-inf", "a number");
  return std::stod(text);
}

template <class Integer>
Integer decode_integer(const Json& json) {
  using Limits = std::numeric_limits<Integer>;
  if (json.is_number_unsigned() && std::in_range<Integer>(json.get<std::uint64_t>())) {
    return json.get<Integer>();
  }
  // jq turns every number into a double, which rounds the largest integers up.
  const double number = json.is_number() ? json.get<double>() : 0.5;
  const auto most = static_cast<double>(Limits::max());
  expect(number == std::floor(number) && number >= Limits::min() && number <= most,
         Limits::is_signed ? "a whole number" : "a whole number, 0 or more");
  return number == most ? Limits::max() : json.get<Integer>();
}

bool fits_int64(const Json& json) {
  return json.is_number_unsigned() ? std::in_range<std::int64_t>(json.get<std::uint64_t>())
                                   : json.is_number_integer();
}

Value decode_value(const Json& json) {
  if (fits_int64(json)) return json.get<std::int64_t>();
  if (json.is_number_unsigned()) return json.get<std::uint64_t>();
  return decode_number(json);
}

Parameter decode_parameter(const Json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (fits_int64(json)) return json.get<std::int64_t>();
  if (json.is_number_float()) return json.get<double>();
  return json.is_string() ? json.get<std::string>() : json.dump();
}

const Json* member_of(const Json& object, const char* key) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

template <class T>
void decode(const Json& json, T& value);

template <class T, class... Need>
void decode_field(const Json& object, const char* key, T& member, Need... /*required*/) try {
  if (const Json* found = member_of(object, key)) {
    decode(*found, member);
  } else if (sizeof...(Need) > 0) {
    throw Misfit("is missing");
  }
} catch (Misfit& misfit) {
  misfit.path = fmt::format(".{}{}", key, misfit.path);
  throw;
}

template <class T>
void decode_list(const Json& json, std::vector<T>& value) {
  expect(json.is_array(), "a list");
  try {
    for (const Json& item : json) decode(item, value.emplace_back());
  } catch (Misfit& misfit) {
    misfit.path = fmt::format("[{}]{}", value.size() - 1, misfit.path);
    throw;
  }
}

template <class T>
void decode(const Json& json, T& value) {
  if constexpr (is_a<T, std::optional>) {
    decode(json, value.emplace());
  } else if constexpr (is_a<T, std::vector>) {
    decode_list(json, value);
  } else if constexpr (Is<T, Parameters>) {
    expect(json.is_object(), "an object");
    for (const auto& [key, item] : json.get_ref<const Json::object_t&>()) {
      if (!item.is_null()) value[key] = decode_parameter(item);
    }
  } else if constexpr (Record<T>) {
    expect(json.is_object(), "an object");
    const auto field = [&](const char* key, auto& member, auto... required) {
      decode_field(json, key, member, required...);
    };
    each_field(value, field);
  } else if constexpr (Named<T>) {
    const auto found = json.is_string() ? from_name<T>(json.get<std::string>()) : std::nullopt;
    if (!found) throw Misfit(fmt::format("should be one of {}", fmt::join(names_of(T{}), ", ")));
    value = *found;
  } else if constexpr (Is<T, std::string> || Is<T, bool>) {
    expect(Is<T, bool> ? json.is_boolean() : json.is_string(), Is<T, bool> ? "a boolean" : "text");
    value = json.get<T>();
  } else if constexpr (Is<T, Value>) {
    value = decode_value(json);
  } else if constexpr (Is<T, double>) {
    value = decode_number(json);
  } else {
    value = decode_integer<T>(json);
  }
}

template <class T>
T decode_document(const Json& json) try {
  T value;
  decode(json, value);
  return value;
} catch (const Misfit& misfit) {
  throw UsageError(fmt::format("{} {}", misfit.path.empty() ? "it" : misfit.path, misfit.cause));
}

/// The parser has no limit of its own, and its callback makes long lists take quadratic time.
void check_depth(std::string_view text) {
  std::int64_t depth = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') quoted = !quoted;
    if (text[i] == '\\') ++i;
    if (quoted || i >= text.size()) continue;
    if (text[i] == ']' || text[i] == '}') --depth;
    if ((text[i] == '[' || text[i] == '{') && ++depth > limits::result_depth) {
      throw UsageError(fmt::format("it is nested more than {} levels deep", limits::result_depth));
    }
  }
}

Json parse(std::string_view text) try {
  text = as_utf8(text);
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) throw UsageError("it is empty");
  check_depth(text);
  return Json::parse(text);
} catch (const Json::exception& error) {
  const auto* syntax = dynamic_cast<const Json::parse_error*>(&error);
  if (syntax != nullptr && syntax->byte > text.size()) {
    throw UsageError("it is truncated: the JSON ends too early");
  }
  const std::string_view cause = error.what();
  throw UsageError("it is not JSON: " + printable(cause.substr(cause.find(' ') + 1, 160)));
}

void check_times(const std::optional<Times>& times, std::size_t row) {
  if (!times) return;
  // The bounds keep every ratio of two times finite.
  const auto plausible = [](double seconds) { return seconds >= 0 && seconds < 1e15; };
  if (!(times->median > 1e-15) || !std::ranges::all_of(times->samples, plausible) ||
      !std::ranges::all_of(std::array{times->median, times->low, times->high}, plausible)) {
    throw UsageError(fmt::format(".results[{}] has a time that is zero, negative or endless", row));
  }
}

/// Establishes what `parse_run` promises, also for a file that was written by another program.
void normalise(Run& run) {
  std::set<std::string> listed;
  for (const Device& device : run.devices) {
    if (!listed.insert(device.id).second) {
      throw UsageError("it lists device " + printable(device.id) + " twice");
    }
  }
  for (std::size_t i = 0; i < run.results.size(); ++i) {
    Result& row = run.results[i];
    if (!listed.contains(row.device)) {
      throw UsageError(fmt::format(".results[{}] names a device that .devices lacks", i));
    }
    if (row.status != Status::ok) {
      row.wall_s.reset();
      row.device_s.reset();
      row.bytes_per_s = row.items_per_s = row.peak_fraction = std::nullopt;
    }
    check_times(row.wall_s, i);
    check_times(row.device_s, i);
    if (row.clock && times_on(row, *row.clock)) continue;
    row.clock.reset();
    if (row.device_s || row.wall_s) row.clock = row.device_s ? Clock::device : Clock::wall;
  }
}

}  // namespace

std::string json_string(std::string_view text) {
  return Json(text).dump(-1, ' ', true, Json::error_handler_t::replace);
}

std::string to_json(const Run& run) { return encode(run) + '\n'; }

std::string to_json(std::span<const Device> devices, std::span<const Problem> problems) {
  return fmt::format("{{\"schema\": {},\n\"devices\": {},\n\"problems\": {}}}\n", result_schema,
                     encode(std::ranges::to<std::vector>(devices)),
                     encode(std::ranges::to<std::vector>(problems)));
}

Run parse_run(std::string_view text) {
  const Json json = parse(text);
  const Json* schema = member_of(json, "schema");
  if (schema == nullptr || !schema->is_number() || schema->get<double>() < 1) {
    throw UsageError("it is not a gpubench result file: it has no schema number");
  }
  if (schema->get<double>() > result_schema) {
    throw UsageError(
        fmt::format("it has schema {}, and this version reads up to {}; use a newer "
                    "gpubench",
                    schema->dump(), result_schema));
  }
  Run run = decode_document<Run>(json);
  normalise(run);
  return run;
}

Run read_run(const std::filesystem::path& path) try {
  return parse_run(read_file(path, limits::result_bytes));
} catch (const UsageError& error) {
  throw UsageError(fmt::format("cannot read {}: {}", printable(path.string()), error.what()));
}

template <class T>
std::string to_json_line(const T& record) {
  return encode(record);
}

template <class T>
T from_json_line(std::string_view line) {
  return decode_document<T>(parse(line));
}

template std::string to_json_line(const Result&);
template std::string to_json_line(const Device&);
template Result from_json_line(std::string_view);
template Device from_json_line(std::string_view);

}  // namespace gpubench
