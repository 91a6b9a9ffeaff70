#include "core/plan/select.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/parse/list.hpp"

namespace gpubench {
namespace {

/// Takes "0000:3b:00.0", "3b:00.0" and nvidia-smi's "00000000:3b:00.0".
bool is_address_of(std::string_view key, const Device& device) {
  if (!device.pci) return false;
  return key == *device.pci || key == "0000" + *device.pci ||
         "0000:" + std::string(key) == *device.pci;
}

/// Takes the first eight digits or more, with or without NVIDIA's prefix.
bool is_uuid_of(std::string_view key, const Device& device) {
  const auto digits = [](std::string_view text) {
    std::string lower = lower_case(text);
    if (lower.starts_with("gpu-") || lower.starts_with("mig-")) lower.erase(0, 4);
    std::erase(lower, '-');
    return lower;
  };
  return device.uuid && digits(key).size() >= 8 && digits(*device.uuid).starts_with(digits(key));
}

bool matches(const std::string& key, std::size_t index, const Device& device) {
  // "1" is an index and never a part of "H100", but "4090" is a name.
  if (key.size() < 3 && key.find_first_not_of("0123456789") == std::string::npos) {
    return std::stoul(key) == index;
  }
  if (key == "all" || key == std::to_string(index)) return true;
  if (const auto kind = from_name<DeviceKind>(key)) return device.kind == kind;
  return lower_case(device.name).contains(key) || lower_case(device.vendor).contains(key) ||
         is_address_of(key, device) || is_uuid_of(key, device);
}

/// The best device sorts first.
auto standing(const Device& device) {
  return std::tuple(device.unusable.has_value(), device.kind.value_or(DeviceKind::cpu),
                    device.shares_host_memory.value_or(false), -device.peak_bytes_per_s.value_or(0),
                    ~device.compute_units.value_or(0));
}

/// What there is instead, or why there is nothing.
std::string account_of(const Offer& offer) {
  std::vector<std::string> parts;
  parts.reserve(offer.devices.size());
  for (const Device& device : offer.devices) {
    parts.push_back(fmt::format("{} is {}{}", device.id, device.name,
                                device.unusable ? ", but " + *device.unusable : ""));
  }
  if (!parts.empty()) return fmt::to_string(fmt::join(parts, "; "));
  for (const Problem& problem : offer.problems) {
    parts.push_back(fmt::format("{}: {}", problem.backend, problem.message));
  }
  if (parts.empty()) return fmt::format("{} has no device", offer.api->name);
  return fmt::to_string(fmt::join(parts, "; "));
}

std::set<std::size_t> chosen_from(const Offer& offer, const std::vector<Selector>& selectors,
                                  std::set<const Selector*>& matched) {
  const auto& devices = offer.devices;
  const auto applies = [&](const Selector& one) {
    return one.api == nullptr || one.api == offer.api;
  };
  std::set<std::size_t> chosen;
  if (std::ranges::none_of(selectors, applies)) {
    const auto best = std::ranges::min_element(devices, {}, standing);
    if (best != devices.end() && !best->unusable) {
      chosen.insert(static_cast<std::size_t>(best - devices.begin()));
    }
  }
  for (const Selector& selector : selectors) {
    for (std::size_t i = 0; applies(selector) && i < devices.size(); ++i) {
      if (!matches(selector.key, i, devices[i])) continue;
      chosen.insert(i);
      matched.insert(&selector);
    }
  }
  return chosen;
}

}  // namespace

Selection select_devices(const Request& request, std::span<const Offer> offers) {
  Selection selection;
  std::set<const Selector*> matched;
  std::vector<std::string> accounts;
  std::vector<std::string> empty_handed;
  for (std::size_t place = 0; place < offers.size(); ++place) {
    const Offer& offer = offers[place];
    accounts.push_back(account_of(offer));
    const std::set<std::size_t> chosen = chosen_from(offer, request.devices, matched);
    if (chosen.empty()) empty_handed.push_back(accounts.back());
    for (const std::size_t index : chosen) {
      const Device& device = offer.devices[index];
      if (device.unusable) {
        selection.absent.push_back(
            fmt::format("{} cannot be used: {}", device.id, *device.unusable));
      } else {
        selection.picks.push_back({place, index});
      }
    }
  }
  for (const Selector& selector : request.devices) {
    if (matched.contains(&selector)) continue;
    selection.absent.push_back(fmt::format("no device matches {} (see `gpubench list`): {}",
                                           in_quotes(selector.text), fmt::join(accounts, "; ")));
  }
  if (selection.absent.empty() && !empty_handed.empty() &&
      (request.apis.named || selection.picks.empty())) {
    selection.absent.push_back(
        fmt::format("no device to run on: {}", fmt::join(empty_handed, "; ")));
  }
  return selection;
}

}  // namespace gpubench
