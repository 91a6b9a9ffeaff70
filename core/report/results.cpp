#include "core/report/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "core/report/ranking.hpp"
#include "core/report/work.hpp"

namespace gpubench {
namespace {

template <class Get>
std::optional<double> from(const Times* times, Get get) {
  if (times == nullptr) return std::nullopt;
  return std::invoke(get, *times);
}

template <class Get>
std::optional<double> own(const Ranked& entry, Get get) {
  return from(own_times(*entry.row), get);
}

std::optional<double> median_on(const Ranked& entry, Clock clock) {
  const std::optional<Times>& times = times_on(*entry.row, clock);
  return from(times ? &*times : nullptr, &Times::median);
}

/// For a call that moves no data, the tail matters as much as the median.
bool is_latency(const Result& row) { return row.bytes.value_or(0) == 0; }

/// A file may have had its samples taken out.
bool has_interval(const Result& row) {
  const Times* const times = own_times(row);
  return times != nullptr &&
         (times->samples.empty() || times->samples.size() >= fewest_for_interval);
}

template <class T>
std::optional<T> only_if(bool wanted, const std::optional<T>& value) {
  return wanted ? value : std::nullopt;
}

std::vector<Column<Ranked>> result_columns() {
  using R = const Ranked&;
  return {
      {"host", "", [](R r) { return r.device->host.value_or(r.run->host); }},
      {"op", "", [](R r) { return r.row->op; }},
      {"", "op", [](R r) { return op_label(*r.row); }},
      {"type", "type", [](R r) { return r.row->type; }},
      {"n", "n", [](R r) { return r.row->n; }, show_size},
      {"device", "", [](R r) { return r.row->device; }},
      {"", "device", [](R r) { return r.run->devices.size() > 1 ? r.row->device : ""; }},
      {"backend", "", [](R r) { return r.row->backend; }},
      {"device_name", "", [](R r) { return r.device->name; }},
      {"impl", "", [](R r) { return r.row->impl; }},
      {"", "impl", [](R r) { return r.row->impl == "user" ? r.row->impl : impl_label(*r.row); }},
      {"params", "", [](R r) { return show(r.row->params); }},
      {"pattern", "", [](R r) { return r.row->pattern; }},
      {"seed", "", [](R r) { return r.row->seed ? std::to_string(*r.row->seed) : ""; }},
      {"cache", "", [](R r) { return r.row->cache; }},
      {"clock", "", [](R r) { return r.row->clock; }},
      {"median_s", "time", [](R r) { return own(r, &Times::median); }, show_seconds},
      {"low_s", "", [](R r) { return own(r, &Times::low); }, show_seconds},
      {"high_s", "", [](R r) { return own(r, &Times::high); }, show_seconds},
      {"noise", "noise", [](R r) { return only_if(has_interval(*r.row), own(r, noise)); },
       show_percent},
      {"min_s", "", [](R r) { return own(r, &Times::min); }, show_seconds},
      {"p95_s", "", [](R r) { return own(r, &Times::p95); }, show_seconds},
      {"p99_s", "", [](R r) { return own(r, &Times::p99); }, show_seconds},
      {"", "p95", [](R r) { return only_if(is_latency(*r.row), own(r, &Times::p95)); },
       show_seconds},
      {"", "p99", [](R r) { return only_if(is_latency(*r.row), own(r, &Times::p99)); },
       show_seconds},
      {"device_median_s", "", [](R r) { return median_on(r, Clock::device); }, show_seconds},
      {"wall_median_s", "", [](R r) { return median_on(r, Clock::wall); }, show_seconds},
      {"", "wall",
       [](R r) {
         // Where it explains the ranking, or is what the caller of a reduction waits for.
         const bool awaited = r.row->clock == Clock::device && r.row->answer;
         return only_if(r.mixed_clocks || awaited, median_on(r, Clock::wall));
       },
       show_seconds},
      {"bytes", "", [](R r) { return r.row->bytes; }, show_exact},
      {"bytes_per_s", "GB/s", [](R r) { return r.row->bytes_per_s; }, show_gigabytes},
      {"items_per_s", "", [](R r) { return r.row->items_per_s; }, show_exact},
      {"peak_fraction", "peak", [](R r) { return r.row->peak_fraction; }, show_percent},
      {"in_cache", "", [](R r) { return r.row->in_cache; }},
      {"above_peak", "", [](R r) { return r.row->above_peak; }},
      {"ratio_to_best", "vs best", [](R r) { return r.ratio_to_best; }, show_ratio},
      {"ranked_on", "", [](R r) { return r.ranked_on; }},
      {"share_of_tuned", "", [](R r) { return r.share_of_tuned; }, show_percent},
      {"share_of_copy", "", [](R r) { return r.share_of_copy; }, show_percent},
      {"status", "verdict", [](R r) { return r.row->status; }},
      {"answer_index", "", [](R r) { return r.row->answer ? r.row->answer->index : std::nullopt; },
       show_exact},
      {"answer_value", "", [](R r) { return r.row->answer ? show(r.row->answer->value) : ""; }},
      {"reason", "", [](R r) { return r.row->reason.value_or(""); }},
      {"warnings", "", [](R r) { return join(r.row->warnings, "; "); }},
  };
}

std::string answer_text(const Result& row) {
  if (!row.answer || row.status != Status::ok) return "";
  const std::string value = show(row.answer->value);
  return row.answer->index ? fmt::format("x[{}] = {}", *row.answer->index, value) : "= " + value;
}

/// Says each thing once: an answer for its case, and the clock for a device that has only one.
class Describer {
 public:
  explicit Describer(const Run& run) {
    for (const Result& row : run.results) {
      if (row.clock) clocks_[row.device].insert(*row.clock);
    }
  }

  [[nodiscard]] bool only_wall(const std::string& device) const {
    const auto found = clocks_.find(device);
    return found != clocks_.end() && !found->second.contains(Clock::device);
  }

  [[nodiscard]] bool marks_wall(const Result& row) const {
    return row.clock == Clock::wall && !only_wall(row.device);
  }

  Line operator()(const Ranked& entry) {
    const Result& row = *entry.row;
    Line line{.name = row.device + ' ' + case_label(row),
              .grade = grade_of(row.status),
              .command = row.reproduce,
              .source = &row,
              .group = entry.group};
    if (marks_wall(row)) line.remarks.emplace_back("wall");
    if (row.in_cache) line.remarks.emplace_back("in cache");
    if (row.above_peak) line.remarks.emplace_back("above peak");
    const std::string answer = answer_text(row);
    if (!answer.empty() && answers_.emplace(entry.group, answer).second) {
      line.remarks.push_back(answer);
    }
    if (row.impl == "user") line.notes.push_back(user_note(entry));
    if (row.reason) line.notes.push_back(*row.reason);
    for (const std::string& warning : row.warnings) line.notes.push_back("warning: " + warning);
    return line;
  }

 private:
  static std::string user_note(const Ranked& entry) {
    const auto share = [](const std::optional<double>& value, std::string_view whole) {
      return value ? fmt::format("{} of {}", show_percent(*value), whole) : "";
    };
    return join({impl_label(*entry.row), join({share(entry.share_of_tuned, "tuned"),
                                               share(entry.share_of_copy, "tuned copy")},
                                              ", ")},
                ": ");
  }

  std::map<std::string, std::set<Clock>> clocks_;
  std::set<std::pair<std::size_t, std::string>> answers_;
};

/// How the cases of one op ended on one device.
struct Tally {
  const Result* first = nullptr;
  const Result* first_unsupported = nullptr;
  std::array<std::size_t, names_of(Status{}).size()> counts{};

  [[nodiscard]] std::size_t of(Status status) const {
    return counts.at(std::to_underlying(status));
  }
};

Sheet check_summary(const Run& run) {
  std::vector<Tally> tallies;
  std::map<std::pair<std::string, std::string>, std::size_t> places;
  for (const Result& row : run.results) {
    const auto [place, fresh] = places.try_emplace({row.device, row.op}, tallies.size());
    Tally& tally = fresh ? tallies.emplace_back(Tally{&row}) : tallies[place->second];
    if (++tally.counts.at(static_cast<std::size_t>(row.status)) == 1 &&
        row.status == Status::unsupported) {
      tally.first_unsupported = &row;
    }
  }
  using T = const Tally&;
  const std::vector<Column<Tally>> columns{
      {"", "device", [](T t) { return t.first->device; }},
      {"", "op", [](T t) { return t.first->op; }},
      {"", "ok", [](T t) { return t.of(Status::ok); }, show_exact},
      {"", "wrong", [](T t) { return t.of(Status::wrong); }, show_exact},
      {"", "error", [](T t) { return t.of(Status::error); }, show_exact},
      {"", "timeout", [](T t) { return t.of(Status::timeout); }, show_exact},
      {"", "unsupported", [](T t) { return t.of(Status::unsupported); }, show_exact},
  };
  return tabulate("Cases checked", columns, tallies, Audience::people, [](T tally) {
    Line line;
    if (tally.of(Status::wrong) + tally.of(Status::error) + tally.of(Status::timeout) > 0) {
      line.grade = Grade::failed;
    }
    if (const Result* row = tally.first_unsupported) {
      line.notes.push_back("first unsupported: " + case_label(*row) + ": " +
                           row->reason.value_or(""));
    }
    return line;
  });
}

std::vector<std::string> footnotes(const Run& run, const Describer& describer) {
  std::vector<std::string> notes;
  if (std::ranges::any_of(run.results, [&](auto& row) { return describer.marks_wall(row); })) {
    notes.emplace_back(
        "A row marked wall is timed on the wall clock, and so its case is ranked on it.");
  }
  if (std::ranges::any_of(run.results, [](auto& row) { return row.in_cache || row.above_peak; })) {
    notes.emplace_back("A rate that is in cache or above peak is not the memory's bandwidth.");
  }
  for (const Problem& problem : run.problems) {
    if (problem.failed) notes.push_back(problem.backend + ": " + problem.message);
  }
  if (!run.complete) notes.emplace_back("Incomplete: the run ended before its last case.");
  return notes;
}

}  // namespace

Grade grade_of(Status status) {
  if (status == Status::ok) return Grade::passed;
  if (status == Status::unsupported) return Grade::skipped;
  return status == Status::wrong ? Grade::failed : Grade::broken;
}

Document results_document(const Run& run, Audience audience) {
  std::vector<Ranked> rows = rank(run);
  Describer describer(run);
  Document document{.title = "gpubench results",
                    .subtitle = run_summary(run),
                    .notes = footnotes(run, describer)};
  for (const Device& device : run.devices) {
    document.legend.emplace_back(
        device.id, device_summary(device) + (describer.only_wall(device.id) ? ", wall clock" : ""));
  }
  const auto add_sheet = [&](const char* title, const auto& wanted) {
    std::vector<Ranked> chosen;
    std::ranges::copy_if(rows, std::back_inserter(chosen),
                         [&](const Ranked& entry) { return wanted(*entry.row); });
    document.sheets.push_back(
        tabulate(title, result_columns(), chosen, audience, std::ref(describer)));
  };
  if (audience == Audience::programs) {
    add_sheet("Results", [](const Result&) { return true; });
  } else if (run.mode == Mode::check) {
    document.sheets.push_back(check_summary(run));
    add_sheet("Failures", [](const Result& row) { return grade_of(row.status) >= Grade::failed; });
  } else {
    add_sheet("Results", std::not_fn(is_latency));
    add_sheet("Latencies", is_latency);
  }
  return document;
}

Document devices_document(std::span<const Device> devices, std::span<const Problem> problems,
                          Audience audience) {
  using D = const Device&;
  const auto gibibytes = [](double bytes) { return fmt::format("{:.1f} GiB", bytes / 0x1p30); };
  const std::vector<Column<Device>> columns{
      {"id", "device", [](D d) { return d.id; }},
      {"kind", "kind", [](D d) { return d.kind; }},
      {"name", "name", [](D d) { return d.name; }},
      {"vendor", "", [](D d) { return d.vendor; }},
      {"driver", "driver", [](D d) { return d.driver; }},
      {"memory_bytes", "memory", [](D d) { return d.memory_bytes; }, gibibytes},
      {"peak_bytes_per_s", "peak GB/s", [](D d) { return d.peak_bytes_per_s; }, show_gigabytes},
      {"pci", "PCI", [](D d) { return d.pci; }},
      {"uuid", "", [](D d) { return d.uuid; }},
      {"unusable", "", [](D d) { return d.unusable; }},
  };
  Document document{.title = "gpubench devices"};
  document.sheets.push_back(
      tabulate("Devices", columns, {devices.begin(), devices.end()}, audience, [](D device) {
        Line line;
        if (device.unusable) line.notes.push_back("unusable: " + *device.unusable);
        return line;
      }));
  for (const Problem& problem : problems) {
    document.notes.push_back(problem.backend + ": " + problem.message);
  }
  return document;
}

}  // namespace gpubench
