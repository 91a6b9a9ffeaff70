#include "core/report/pairing.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/report/work.hpp"

namespace gpubench {
namespace {

using Rows = std::vector<const Result*>;
using Partners = std::map<const Result*, const Result*>;

std::map<std::string, Rows> rows_by_device(const Run& run) {
  std::map<std::string, Rows> rows;
  for (const Result& row : run.results) rows[row.device].push_back(&row);
  return rows;
}

bool same_card(const Device& base, const Device& other) {
  return (base.uuid && base.uuid == other.uuid) || (base.pci && base.pci == other.pci);
}

/// Greater for a better partner. `taken` lets like cards spread over like cards.
auto likeness(const Device& base, const Device& other, bool taken) {
  return std::array{base.backend == other.backend,
                    base.name == other.name,
                    base.kind == other.kind,
                    same_card(base, other),
                    !taken,
                    base.id == other.id};
}

/// What two rows may differ in and still be partners.
struct Leeway {
  bool seed = false;
  bool size = false;   ///< Only where `--n auto` chose one of the two.
  bool setup = false;  ///< The cache mode, and settings such as the launch shape.
};

std::string key_of(const Result& row, const Leeway& leeway) {
  Result work;
  work.op = row.op;
  work.type = row.type;
  work.params = row.params;
  work.pattern = row.pattern;
  if (!leeway.size) work.n = row.n;
  if (!leeway.setup) work.cache = row.cache;
  return work_label(work) + '\n' + (leeway.setup ? row.impl : impl_label(row)) + '\n' +
         std::to_string(leeway.seed ? 0 : row.seed.value_or(0));
}

/// How badly two rows of one key suit each other. Infinite where they cannot be partners.
double distance(const Result& base, const Result& other, bool for_gate) {
  if (base.n == other.n) return 0;
  const bool free_size = for_gate ? base.auto_n && other.auto_n : base.auto_n || other.auto_n;
  if (!free_size || !base.bytes || !other.bytes) return HUGE_VAL;
  return std::abs(std::log(static_cast<double>(*base.bytes) / static_cast<double>(*other.bytes)));
}

void pair_on_device(const Rows& base, const Rows& other, bool for_gate, Partners& partners) {
  std::set<const Result*> taken;
  std::vector<Leeway> leeways{{}, {true}, {true, true}};
  if (!for_gate) leeways.insert(leeways.end(), {{true, false, true}, {true, true, true}});
  for (const Leeway leeway : leeways) {
    std::map<std::string, Rows> waiting;
    for (const Result* row : other) {
      if (!partners.contains(row)) waiting[key_of(*row, leeway)].push_back(row);
    }
    std::multimap<double, std::pair<const Result*, const Result*>> nearest_first;
    for (const Result* row : base) {
      if (taken.contains(row)) continue;
      for (const Result* candidate : waiting[key_of(*row, leeway)]) {
        const double apart = distance(*row, *candidate, for_gate);
        if (std::isfinite(apart)) nearest_first.insert({apart, {row, candidate}});
      }
    }
    for (const auto& entry : nearest_first) {
      const auto [row, candidate] = entry.second;
      if (!taken.contains(row) && partners.emplace(candidate, row).second) taken.insert(row);
    }
  }
}

}  // namespace

Partners pair_rows(const Run& base, const Run& other, bool for_gate) {
  const auto base_rows = rows_by_device(base);
  const auto other_rows = rows_by_device(other);
  const bool within_backend =
      for_gate && std::ranges::find_first_of(base.devices, other.devices, {}, &Device::backend,
                                             &Device::backend) != base.devices.end();
  Partners partners;
  std::set<const Device*> taken;
  // A card that is in both runs chooses before one that is new.
  std::vector<Device> choosers = other.devices;
  std::ranges::stable_partition(choosers, [&](const Device& device) {
    return std::ranges::any_of(base.devices,
                               [&](const Device& old) { return same_card(old, device); });
  });
  for (const Device& device : choosers) {
    const auto likeness_to = [&](const Device& candidate) {
      return std::pair(base_rows.contains(candidate.id),
                       likeness(candidate, device, taken.contains(&candidate)));
    };
    const auto best = std::ranges::max_element(base.devices, {}, likeness_to);
    if (best == base.devices.end() || !base_rows.contains(best->id) ||
        !other_rows.contains(device.id) || (within_backend && best->backend != device.backend)) {
      continue;
    }
    taken.insert(&*best);
    pair_on_device(base_rows.at(best->id), other_rows.at(device.id), for_gate, partners);
  }
  return partners;
}

}  // namespace gpubench
