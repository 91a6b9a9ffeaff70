#include "core/measure/runner.hpp"

#include "core/error.hpp"
#include "core/measure/figures.hpp"
#include "core/measure/sampler.hpp"
#include "core/verify/verifier.hpp"

namespace gpubench {
namespace {

bool needs_sweep(const Case& job, Mode mode) {
  return mode == Mode::measure && job.cache == Cache::cold &&
         job.op->info().traffic != Traffic::none;
}

}  // namespace

std::uint64_t scratch_bytes(const Device& device, const Case& job, Mode mode) {
  return needs_sweep(job, mode) ? Sweep::bytes_for(device) : 0;
}

/// What one device keeps from case to case.
class Runner::State {
 public:
  State(Backend& backend, Settings settings)
      : backend_(backend), settings_(std::move(settings)), staging_(backend) {}

  Result run(const Case& job) {
    const Device& device = backend_.device();
    Result row = describe(job, device);
    try {
      // Only a case that passes every check gives its times to the row.
      row = attempt(job, row);
    } catch (const Unsupported& refusal) {
      row.status = Status::unsupported;
      row.reason = refusal.what();
    } catch (const WrongResult& wrong) {
      row.status = Status::wrong;
      row.reason = wrong.what();
      row.mismatch = wrong.mismatch;
      row.reproduce = command_for(job, device, settings_.mode);
    }
    return row;
  }

  [[nodiscard]] std::uint64_t held_bytes() const {
    return sweep_ ? Sweep::bytes_for(backend_.device()) : 0;
  }

 private:
  Result attempt(const Case& job, Result row) {
    const OpInfo& op = job.op->info();
    if (job.refusal) throw Unsupported(*job.refusal);
    const bool needs_f64 = job.type == Type::f64 || (op.converts && job.to == Type::f64);
    if (op.traffic != Traffic::none && needs_f64 && !backend_.traits().has_f64) {
      throw Unsupported("this device has no f64 arithmetic");
    }
    backend_.use_threads(job.threads);
    const bool measuring = settings_.mode == Mode::measure;
    if (measuring) check_clock_once();
    const Sampler sampler(backend_, sweep_for(job), job.batch);

    Workspace workspace(backend_, staging_, job, guard_bytes(settings_));
    const Call prepared = job.implementation->prepare({backend_, job, workspace.buffers()});
    Verifier verifier(workspace, job, backend_.traits());
    const Call* call = &prepared;
    const auto apply = [&]() -> std::optional<Answer> {
      sampler.apply(*call);
      return call->answer ? std::optional(call->answer()) : std::nullopt;
    };
    const std::optional<Answer> answer = verifier.check_first(apply, settings_.dump);
    if (measuring) {
      call = &sampler.fastest(prepared, device_times(prepared) ? Clock::device : Clock::wall);
      sample(row, job, *call, sampler, verifier);
      row.conditions = backend_.conditions();
      add_figures(row, job, backend_.device(), settings_.sampling);
    } else {
      // Measuring may choose any of them.
      for (const Call& alternative : prepared.alternatives) {
        call = &alternative;
        verifier.check_again(apply, " (in another of the launch shapes that a run tries)");
      }
      call = &prepared;
    }
    verifier.check_last(apply);
    if (op.reduces) row.answer = answer;
    row.chosen = call->chosen;
    return row;
  }

  void sample(Result& row, const Case& job, const Call& call, const Sampler& sampler,
              const Verifier& verifier) {
    const OpInfo& op = job.op->info();
    const auto collect = [&](double share, std::uint64_t least, const auto& take) {
      constexpr Seconds warm_up{1e-3};
      const Stopwatch warming;
      while (warming.elapsed() < warm_up) take();

      StoppingRule rule(settings_.sampling, share, least);
      std::vector<double> samples;
      const Stopwatch sampling;
      while (samples.empty() || !rule.done(samples, sampling.elapsed())) {
        samples.push_back(take().count());
        if (op.reduces) verifier.check_sample(call.answer());
      }
      return summarise(std::move(samples));
    };

    constexpr std::uint64_t least = 25;
    constexpr std::uint64_t least_for_tails = 1024;
    const bool both_clocks = device_times(call);
    if (both_clocks) {
      std::optional<std::string> doubt;
      row.device_s = collect(0.5, least, [&] {
        const Reading reading = sampler.on_device(call);
        if (!doubt) doubt = impossible(reading);
        return reading.device;
      });
      if (doubt) {
        row.device_s.reset();
        warn_of_clock(row, *doubt);
      }
    } else if (clock_doubt_) {
      warn_of_clock(row, *clock_doubt_);
    }
    // Tails need their samples even where a launch takes a millisecond.
    const double share = both_clocks ? 0.5 : 1;
    row.wall_s =
        collect(op.host_latency && !settings_.sampling.max_time ? 10 : share,
                op.host_latency ? least_for_tails : least, [&] { return sampler.on_host(call); });
  }

  static void warn_of_clock(Result& row, const std::string& doubt) {
    row.warnings.push_back("timed by the host, because the device's clock cannot be trusted: " +
                           doubt);
  }

  void check_clock_once() {
    if (!clock_checked_ && backend_.timer() != nullptr) clock_doubt_ = check_clock(backend_);
    clock_checked_ = true;
  }

  [[nodiscard]] bool device_times(const Call& call) const {
    return call.device_timed && backend_.timer() != nullptr && !clock_doubt_;
  }

  Sweep* sweep_for(const Case& job) {
    if (!needs_sweep(job, settings_.mode)) return nullptr;
    if (!sweep_) sweep_.emplace(backend_);
    sweep_->mirror(footprint_of(job));
    return &*sweep_;
  }

  Backend& backend_;
  Settings settings_;
  Staging staging_;
  std::optional<Sweep> sweep_;
  bool clock_checked_ = false;
  std::optional<std::string> clock_doubt_;
};

Runner::Runner(Backend& backend, Settings settings)
    : state_(std::make_unique<State>(backend, std::move(settings))) {}

Runner::~Runner() = default;

Result Runner::run(const Case& job) { return state_->run(job); }

std::uint64_t Runner::held_bytes() const { return state_->held_bytes(); }

}  // namespace gpubench
