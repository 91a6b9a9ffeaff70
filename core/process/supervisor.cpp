#include "core/process/supervisor.hpp"

#include <fmt/format.h>

#include "core/limits.hpp"
#include "core/op.hpp"
#include "core/plan/plan.hpp"

namespace gpubench {
namespace {

constexpr unsigned failures_to_give_up = 3;
/// A `--timeout` that suits one case may be too short for a driver to start.
constexpr Seconds least_time_to_list{10};

/// The cases of one device.
struct Assignment {
  Worker* worker;
  std::size_t index;
  Device device;
  std::vector<Case> cases;
};

void prepare_dump(const Request& request, std::size_t cases) {
  const std::filesystem::path& directory = request.settings.dump.value();
  if (cases > 1) {
    throw UsageError(
        fmt::format("--dump takes one case, but this run has {}; name one --backend, --op, --impl, "
                    "--type and --n",
                    cases));
  }
  std::error_code error;
  for (const auto& input : request.inputs) {
    for (const char* const name : {"x.npy", "y.npy", "out.npy"}) {
      if (!std::filesystem::equivalent(directory / name, input->path(), error)) continue;
      throw UsageError(fmt::format("--dump would replace the input {}; choose another folder",
                                   input->path().string()));
    }
  }
  std::filesystem::create_directories(directory, error);
  if (error) {
    throw Failure(fmt::format("--dump: cannot create {}: {}", directory.string(), error.message()));
  }
}

void carry_out(const Assignment& assignment, const Request& request, std::size_t total, Run& run,
               Waiter& waiter, Observer& observer) {
  const Device& device = assignment.device;
  unsigned failures = 0;
  const auto row_of = [&](std::size_t place) {
    const Case& job = assignment.cases[place];
    if (job.refusal) return failed_row(job, device, Status::unsupported, *job.refusal);
    if (failures >= failures_to_give_up) {
      return failed_row(
          job, device, Status::error,
          fmt::format("not run: {} was given up after {} failures in a row", device.id, failures));
    }
    observer.starting(job, device, total);
    const Seconds limit =
        request.timeout.value_or(default_timeout(job, device, request.settings.sampling));
    Result row = assignment.worker->run(waiter, assignment.index, place, job, limit);
    if (row.status == Status::ok || row.status == Status::wrong) {
      failures = 0;
    } else if (row.status != Status::unsupported && !job.kernel) {
      ++failures;  // The user's kernel says nothing of the device.
    }
    return row;
  };
  for (std::size_t place = 0; place < assignment.cases.size(); ++place) {
    run.results.push_back(row_of(place));
    observer.changed();
  }
}

}  // namespace

Seconds default_timeout(const Case& job, const Device& device, const Sampling& sampling) {
  // A small part of what the slowest device of each kind manages.
  const double bytes_per_s = device.kind == DeviceKind::gpu ? 2e9 : 2e8;
  double bytes = 0;
  for (const Array& array : job.op->arrays(job)) bytes += static_cast<double>(size_in_bytes(array));
  const Seconds call = Seconds{bytes / bytes_per_s + 1e-3} + job.duration;
  // Each clock has its samples, and warming up and verifying cost about ten more.
  const std::uint64_t samples = 2 * (sampling.max_time ? 6 : sampling.samples.value_or(6)) + 10;
  const Seconds sample = call * static_cast<double>(job.batch) + Seconds{0.05};
  const Seconds limit = Seconds{60} + 2 * sampling.max_time.value_or(Sampling::default_max_time) +
                        sample * static_cast<double>(samples);
  return std::chrono::ceil<std::chrono::seconds>(std::min(limit, 3 * limits::duration));
}

Supervisor::Supervisor(const Request& request, std::span<const Api* const> apis)
    : request_(request) {
  for (const Api* api : apis) workers_.emplace_back(*api, request);
}

std::vector<Offer> Supervisor::list(Waiter& waiter, Seconds limit) {
  std::vector<Offer> offers;
  offers.reserve(workers_.size());
  for (Worker& worker : workers_) offers.push_back(worker.list(waiter, limit));
  return offers;
}

void Supervisor::execute(Run& run, Waiter& waiter, Observer& observer) {
  const std::vector<Offer> offers =
      list(waiter, std::max(request_.timeout.value_or(time_to_list), least_time_to_list));
  for (const Offer& offer : offers) {
    run.problems.append_range(offer.problems);
  }
  const Selection selection = select_devices(request_, offers);
  run.absent = selection.absent;
  std::vector<Assignment> assignments;
  std::size_t total = 0;
  for (const Selection::Pick& pick : selection.picks) {
    const Offer& offer = offers[pick.offer];
    const Device& device = offer.devices[pick.device];
    run.devices.push_back(device);
    assignments.push_back(
        {&workers_[pick.offer], pick.device, device, plan_for(request_, *offer.api, device).cases});
    total += assignments.back().cases.size();
    limit_cases(total);
  }
  if (request_.settings.dump && total > 0) prepare_dump(request_, total);

  for (const Assignment& assignment : assignments) {
    if (request_.settings.mode == Mode::measure) lock_.emplace(assignment.device, waiter);
    carry_out(assignment, request_, total, run, waiter, observer);
    // The last worker ends while the results are being written.
    if (&assignment != &assignments.back()) assignment.worker->release();
  }
}

void Supervisor::dismiss() {
  for (Worker& worker : workers_) worker.dismiss();
}

}  // namespace gpubench
