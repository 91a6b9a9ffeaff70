#include "core/report/fleet.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "core/report/work.hpp"

namespace gpubench {
namespace {

/// A scheduler shows each rank its own card as number 0, so an id is the last resort.
std::string identity_of(const SavedRun& file, const Device& device) {
  return join({file.run.host, device.uuid.value_or(device.pci.value_or(device.id))}, "\n");
}

std::string model_of(const Device& device) { return device.name + " on " + device.backend; }

void mark(Finding& finding, std::string_view fault, std::string detail,
          ExitStatus status = ExitStatus::gate_failed) {
  finding.fault = fault;
  finding.detail = std::move(detail);
  finding.status = status;
}

Finding missing(Finding where, std::string detail) {
  mark(where, "missing", std::move(detail));
  return where;
}

/// The devices of one model on one back end.
struct Peers {
  std::map<std::string, Finding> members;  ///< By identity.
  std::map<std::string, std::vector<Finding>> cases;
};

/// The median ignores how far off an outlier is. Of two middles it is the faster, so that one bad
/// card of two is still found.
void find_slow(std::vector<Finding>& findings, const FleetGates& gates, Fleet& fleet) {
  std::vector<Finding*> timed;
  std::vector<const Result*> rows;
  for (Finding& finding : findings) {
    if (own_times(*finding.row) == nullptr) continue;
    timed.push_back(&finding);
    rows.push_back(finding.row);
  }
  if (timed.empty()) return;
  for (Finding& finding : findings) {
    if (gates.outliers && finding.row->status == Status::ok && own_times(*finding.row) == nullptr) {
      mark(finding, "missing", "its peers have times for this row");
    }
  }
  const std::optional<Clock> common = common_clock(rows);
  for (Finding* finding : timed) finding->clock = common ? common : finding->row->clock;
  if (!common) return;
  const auto cost = [&](const Finding* finding) { return unit_cost(*finding->row, *common); };
  std::ranges::sort(timed, {}, cost);
  // A device with several rows has one vote.
  std::vector<const Finding*> votes;
  std::set<std::string> voters;
  for (const Finding* finding : timed) {
    if (voters.insert(identity_of(*finding->file, *finding->device)).second)
      votes.push_back(finding);
  }
  const Finding* median = votes[(votes.size() - 1) / 2];
  for (Finding* finding : timed) {
    const double ratio = cost(finding) / cost(median);
    finding->ratio = ratio;
    if (!gates.outliers || ratio <= 1 + *gates.outliers) continue;
    mark(*finding, "slow",
         join({fmt::format("it runs at {} of its peers' median speed", show_percent(1 / ratio)),
               join(finding->row->warnings, "; ")},
              "; "));
  }
  fleet.spreads.push_back(
      {*median, votes.size(), timed.front()->ratio.value(), timed.back()->ratio.value()});
}

/// What half of the peers can do, all should.
void find_gaps(const Peers& peers, std::vector<Finding>& findings) {
  std::set<std::string> tried;
  std::set<std::string> passed;
  for (const Finding& finding : findings) {
    const std::string identity = identity_of(*finding.file, *finding.device);
    tried.insert(identity);
    if (finding.row->status == Status::ok) passed.insert(identity);
  }
  const bool usual = 2 * passed.size() >= peers.members.size();
  for (Finding& finding : findings) {
    const Status status = finding.row->status;
    if (exit_status_of(status) != ExitStatus::success) {
      mark(finding, name(status), finding.row->reason.value_or(""), exit_status_of(status));
    } else if (status == Status::unsupported && (usual || finding.device->unusable)) {
      mark(finding, name(status), finding.row->reason.value_or(""));
    }
  }
  if (!usual) return;
  for (const auto& [identity, member] : peers.members) {
    if (tried.contains(identity)) continue;
    findings.push_back(missing(member, "its peers have this row"));
    findings.back().label = findings.front().label;
  }
}

/// Hosts with fewer devices of a model than most that have it.
void find_short_hosts(const std::string& model, const Peers& peers, Fleet& fleet) {
  std::map<std::string, std::vector<const Finding*>> hosts;
  std::map<std::string, std::size_t> slots;
  for (const auto& entry : peers.members) {
    const Finding& member = entry.second;
    hosts[member.file->run.host].push_back(&member);
    if (const auto& pci = member.device->pci) ++slots[*pci];
  }
  std::erase_if(slots, [&](const auto& slot) { return 2 * slot.second < hosts.size(); });
  std::vector<std::size_t> counts;
  counts.reserve(hosts.size());
  for (const auto& host : hosts) counts.push_back(host.second.size());
  std::ranges::sort(counts);
  const std::size_t usual = counts[counts.size() / 2];

  for (const auto& [host, members] : hosts) {
    if (members.size() >= usual) continue;
    std::map<std::string, std::size_t> vacant = slots;
    for (const Finding* member : members) vacant.erase(member->device->pci.value_or(""));
    std::string detail =
        fmt::format("it has {} {}, and its peers have {}", members.size(), model, usual);
    for (const auto& slot : vacant) detail += "; none at " + slot.first;
    fleet.findings.push_back(missing({members.front()->file}, detail));
  }
}

/// Hosts with no device at all of a sort that half of the hosts have, as after a driver's failure.
void find_bare_hosts(std::span<const SavedRun> files, Fleet& fleet) {
  std::map<std::string, const SavedRun*> hosts;
  std::map<std::string, std::set<std::string>> owners;
  std::set<std::string> working;
  for (const SavedRun& file : files) {
    hosts.emplace(file.run.host, &file);
    for (const Device& device : file.run.devices) {
      owners[fmt::format("{} on {}", device.kind ? name(*device.kind) : "device", device.backend)]
          .insert(file.run.host);
    }
    if (std::ranges::contains(file.run.results, Status::ok, &Result::status)) {
      working.insert(file.run.host);
    }
  }
  fleet.hosts = hosts.size();
  for (const auto& [host, file] : hosts) {
    if (!working.contains(host)) fleet.findings.push_back(missing({file}, "it measured nothing"));
  }
  for (const auto& [sort, having] : owners) {
    if (2 * having.size() < hosts.size()) continue;
    for (const auto& [host, file] : hosts) {
      if (having.contains(host)) continue;
      fleet.findings.push_back(missing({file}, "unlike its peers, it has no " + sort));
    }
  }
}

void add_file(const SavedRun& file, std::map<std::string, Peers>& models, Fleet& fleet) {
  std::map<std::string, std::pair<const Device*, Peers*>> devices;
  for (const Device& device : file.run.devices) {
    Peers& peers = models[model_of(device)];
    peers.members.emplace(identity_of(file, device), Finding{&file, &device});
    devices[device.id] = {&device, &peers};
  }
  for (const Result& row : file.run.results) {
    const auto [device, peers] = devices.at(row.device);
    Result work = row;
    work.seed.reset();  // Each rank may have its own.
    const std::string label = auto_work_label(work) + ' ' + impl_label(work);
    peers->cases[label].push_back({&file, device, &row, label});
  }
  if (!file.run.complete) {
    mark(fleet.findings.emplace_back(Finding{&file}), "incomplete", file.path.string());
  }
  for (const std::string& reason : file.run.absent)
    fleet.findings.push_back(missing({&file}, reason));
  for (const Problem& problem : file.run.problems) {
    if (!problem.failed) continue;
    mark(fleet.findings.emplace_back(Finding{&file}), "error",
         problem.backend + ": " + problem.message, ExitStatus::failure);
  }
}

void conclude(const FleetGates& gates, Fleet& fleet) {
  std::map<std::pair<std::string, ExitStatus>, std::set<std::string>> hosts;
  for (const Finding& finding : fleet.findings) {
    if (finding.fault.empty()) continue;
    hosts[{finding.fault, finding.status}].insert(finding.file->run.host);
  }
  for (const auto& [fault, names] : hosts) {
    fleet.verdict.add(fault.second,
                      fmt::format("{} on {}: {}", fault.first, counted(names.size(), "host"),
                                  fmt::join(names, ", ")));
  }
  if (gates.expect_hosts > fleet.hosts) {
    fleet.verdict.add(ExitStatus::gate_failed,
                      fmt::format("--expect-hosts {}: the files come from only {}",
                                  gates.expect_hosts.value(), counted(fleet.hosts, "host")));
  }
  if (gates.outliers &&
      std::ranges::none_of(fleet.spreads, [](const Spread& spread) { return spread.count > 1; })) {
    fleet.verdict.add(ExitStatus::gate_failed,
                      "--outliers: no two like devices have a timed row in common");
  }
}

}  // namespace

Fleet survey(std::span<const SavedRun> files, const FleetGates& gates) {
  Fleet fleet;
  std::map<std::string, Peers> models;
  for (const SavedRun& file : files) add_file(file, models, fleet);
  find_bare_hosts(files, fleet);
  for (auto& [model, peers] : models) {
    fleet.devices[model] = peers.members.size();
    find_short_hosts(model, peers, fleet);
    for (auto& entry : peers.cases) {
      find_slow(entry.second, gates, fleet);
      find_gaps(peers, entry.second);
      fleet.findings.append_range(std::views::as_rvalue(entry.second));
    }
  }
  conclude(gates, fleet);
  return fleet;
}

}  // namespace gpubench
