#include "core/plan/product.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/error.hpp"
#include "core/plan/defaults.hpp"

namespace gpubench {
namespace {

template <class T>
std::vector<T> given_or(const Choice<T>& choice, const std::vector<T>& fallback) {
  return choice.given ? choice.values : fallback;
}

/// The n that the user's files stand for. A strided array may end at its last element, or anywhere
/// in the gap after it.
std::uint64_t size_of_inputs(const Case& job) {
  const std::uint64_t n = divide_up(job.inputs.front()->count(), job.stride.x);
  const std::uint64_t other = divide_up(job.inputs.back()->count(), job.stride.y);
  if (n == other) return n;
  throw UsageError(fmt::format("--input: {} gives n = {}, but {} gives n = {}",
                               job.inputs.front()->path().string(), n,
                               job.inputs.back()->path().string(), other));
}

class Product {
 public:
  Product(const Request& request, const Api& api, const Device& device, LeftOut& left_out)
      : request_(request),
        mode_(request.settings.mode),
        api_(api),
        device_(device),
        left_out_(left_out) {}

  Cases cases_of(const Op& op) {
    const OpInfo& info = op.info();
    Cases cases(1);
    cases.front().op = &op;
    if (info.uses_duration) {
      vary(cases, &Case::duration, given_or(request_.durations, {defaults::duration}));
    }
    if (info.traffic != Traffic::none) {
      vary_parameters(cases, info);
      vary_by(cases, &Case::n, [&](const Case& job) { return sizes_for(job); });
      for (Case& job : cases) {
        job.auto_n = job.n == automatic_size;
        if (job.auto_n) job.n = defaults::automatic_n(job, device_);
      }
      vary_data(cases, info);
    }
    std::erase_if(cases, [&](Case& job) { return !admit(job); });
    if (mode_ == Mode::measure) vary(cases, &Case::batch, request_.batches.values);
    if (api_.has_threads) vary(cases, &Case::threads, request_.threads.values);
    return cases;
  }

  /// A user's kernel computes one thing, so a check of it varies only sizes and patterns unasked.
  [[nodiscard]] Mode parameter_mode() const { return request_.kernel ? Mode::measure : mode_; }

 private:
  void vary_parameters(Cases& cases, const OpInfo& op) {
    if (!request_.inputs.empty()) {
      const std::size_t needed = input_count(*cases.front().op);
      if (needed == 0 || needed > request_.inputs.size()) {
        const auto reason =
            fmt::format("{} reads {} array(s); give --input once for each", op.name, needed);
        if (left_out_.note(reason, request_.ops.named)) throw UsageError(reason);
        return cases.clear();
      }
      cases.front().inputs = request_.inputs;
      cases.front().inputs.resize(needed);
    }
    vary(cases, &Case::type, given_or(request_.types, defaults::types(op, parameter_mode())));
    vary_by(cases, &Case::to, [&](const Case& job) {
      if (!op.converts) return std::vector{job.type};
      return given_or(request_.to, {defaults::output_type(job, parameter_mode())});
    });
    if (op.uses_alpha)
      vary(cases, &Case::alpha, given_or(request_.alphas, {defaults::alpha(parameter_mode())}));
    if (op.uses_stride && (request_.inputs.empty() || request_.strides.given)) {
      vary(cases, &Case::stride, given_or(request_.strides, defaults::strides(parameter_mode())));
    }
    if (op.uses_permutation) {
      vary(cases, &Case::permutation,
           given_or(request_.permutations, defaults::permutations(parameter_mode())));
    }
  }

  [[nodiscard]] std::vector<std::uint64_t> sizes_for(const Case& job) const {
    const bool open = !request_.sizes.given || request_.sizes.values == std::vector{automatic_size};
    if (!job.inputs.empty()) {
      const std::uint64_t n = size_of_inputs(job);
      if (open || request_.sizes.values == std::vector{n}) return {n};
      throw UsageError(fmt::format("--input gives n = {}, which differs from --n", n));
    }
    if (open && job.permutation && job.permutation->matrix) {
      return {std::uint64_t{1} << job.permutation->matrix->size()};
    }
    return given_or(request_.sizes, defaults::sizes(job, mode_));
  }

  void vary_data(Cases& cases, const OpInfo& op) const {
    if (op.uses_permutation) {
      vary_by(cases, &Case::complement, [&](const Case& job) {
        return given_or(request_.complements, defaults::complements(job, parameter_mode()));
      });
    }
    if (request_.inputs.empty()) {
      vary_by(cases, &Case::pattern, [&](const Case& job) {
        return given_or(request_.patterns, defaults::patterns(job, request_));
      });
    }
    vary(cases, &Case::seed, request_.seeds.values);
    if (mode_ == Mode::measure) vary(cases, &Case::cache, request_.caches.values);
  }

  bool admit(Case& job) {
    const OpInfo& op = job.op->info();
    if (!op.types.contains(job.type)) {
      job.refusal = lacks_type(op.name, op.types, job.type);
      return left_out_.note(*job.refusal, request_.ops.named && request_.types.named);
    }
    try {
      job.op->validate(job);
      return true;
    } catch (const UsageError& error) {
      const bool asked = request_.ops.named || (op.uses_permutation && request_.permutations.given);
      const bool swept = mode_ == Mode::check && !request_.sizes.given && job.inputs.empty();
      if (left_out_.note(error.what(), asked && !swept)) throw;
      return false;
    }
  }

  const Request& request_;
  Mode mode_;
  const Api& api_;
  const Device& device_;
  LeftOut& left_out_;
};

}  // namespace

Cases work_for(const Request& request, const Api& api, const Device& device, const Op& op,
               LeftOut& left_out) {
  return Product(request, api, device, left_out).cases_of(op);
}

std::string lacks_type(std::string_view subject, TypeSet types, Type type) {
  std::vector<std::string_view> names;
  for (const Type other : all_values<Type>()) {
    if (types.contains(other)) names.push_back(name(other));
  }
  return fmt::format("{} takes {}, not {}", subject, fmt::join(names, ", "), name(type));
}

}  // namespace gpubench
