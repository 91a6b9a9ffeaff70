#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace gpubench {

/// An enum whose `names_of` overload lists the names of its values in order.
template <class Enum>
concept Named = requires(Enum value) { names_of(value); };

template <Named Enum>
constexpr std::string_view name(Enum value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

template <Named Enum>
std::vector<Enum> all_values() {
  std::vector<Enum> values(names_of(Enum{}).size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<Enum>(i);
  return values;
}

template <Named Enum>
std::optional<Enum> from_name(std::string_view text) {
  for (const Enum value : all_values<Enum>()) {
    if (name(value) == text) return value;
  }
  return std::nullopt;
}

}  // namespace gpubench
