#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "core/parse/option.hpp"
#include "core/parse/quantity.hpp"
#include "core/plan/request.hpp"

/// From the texts of a list option to its `Choice`. Each function throws `UsageError`.
namespace gpubench {

using Items = std::vector<std::string>;

/// Dropping repeats takes quadratic time, which this keeps short.
inline constexpr std::size_t most_values = 10'000;

Items split_lists(std::string_view option, const Options::List& lists);

/// A list of whole numbers and ranges, which may have been meant as one number with commas in it.
Choice<std::uint64_t> parse_counts(std::string_view option, const Options::List& lists,
                                   Bounds bounds, std::vector<std::string>& notes);

/// `parse` gives one value or several. Repeats are dropped.
template <class T, class Parse>
Choice<T> parse_items(std::string_view option, const Items& items, const Parse& parse) {
  Choice<T> choice{{}, !items.empty(), !items.empty()};
  for (const std::string& item : items) {
    for (const T& value : std::vector<T>{parse_option(option, item, parse)}) {
      if (!std::ranges::contains(choice.values, value)) choice.values.push_back(value);
    }
    if (choice.values.size() > most_values) {
      throw UsageError(fmt::format("{}: the limit is {} values", option, most_values));
    }
  }
  return choice;
}

template <class T, class Parse>
Choice<T> parse_list(std::string_view option, const Options::List& lists, const Parse& parse) {
  return parse_items<T>(option, split_lists(option, lists), parse);
}

/// A list of names from `all`, which is also the default.
template <class T, class NameOf>
Choice<T> parse_names(std::string_view option, const Options::List& lists,
                      const std::vector<T>& all, const NameOf& name_of) {
  std::vector<std::string_view> names(all.size());
  std::ranges::transform(all, names.begin(), name_of);
  names.emplace_back("all");
  bool named = !lists.empty();
  Choice<T> choice = parse_list<T>(option, lists, [&](const std::string& item) {
    const std::size_t place = find_name(item, names);
    named = named && place < all.size();
    return place < all.size() ? std::vector{all[place]} : all;
  });
  choice.named = named;
  if (!choice.given) choice.values = all;
  return choice;
}

template <Named Enum>
Choice<Enum> parse_enums(std::string_view option, const Options::List& lists) {
  if (lists.empty()) return {};
  return parse_names(option, lists, all_values<Enum>(), name<Enum>);
}

}  // namespace gpubench
