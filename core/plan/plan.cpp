#include "core/plan/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/plan/defaults.hpp"
#include "core/plan/product.hpp"

namespace gpubench {
namespace {

class Planner {
 public:
  Planner(const Request& request, const Api& api, const Device& device)
      : request_(request), mode_(request.settings.mode), api_(api), device_(device) {}

  Plan plan() && {
    for (const Op* op : request_.ops.values) {
      const std::vector<Way> ways = ways_for(*op);
      if (ways.empty()) continue;
      for (const Case& work : work_for(request_, api_, device_, *op, left_out_)) {
        for (const Way& way : ways) add(work, way);
        add_ceiling(work);
      }
    }
    return {std::move(cases_), left_out_.first()};
  }

 private:
  /// An implementation, or the stand-in for one that the back end lacks.
  struct Way {
    const Implementation* implementation;
    std::optional<std::string> refusal{};
  };

  [[nodiscard]] const Implementation* find(std::string_view op, std::string_view name) const {
    const auto found = std::ranges::find_if(
        api_.implementations, [&](const auto& one) { return one.op == op && one.name == name; });
    return found == api_.implementations.end() ? nullptr : &*found;
  }

  /// Beside the user's kernel go `tuned` and the copy ceiling, unless that case alone is wanted.
  [[nodiscard]] bool kernel_stands_alone() const {
    const auto& named = request_.implementations.values;
    if (!request_.kernel) return false;
    if (request_.implementations.given) {
      return named.size() == 1 && named.front()->name == user_implementation;
    }
    return mode_ == Mode::check || request_.settings.dump;
  }

  std::vector<Way> ways_for(const Op& op) {
    const OpInfo& info = op.info();
    std::vector<Way> ways;
    if (request_.kernel) {
      const Implementation* const user = find(info.name, user_implementation);
      if (user == nullptr) throw UsageError(fmt::format("--kernel: {} takes no kernel", info.name));
      ways.push_back({user});
      if (kernel_stands_alone()) return ways;
    }
    if (request_.implementations.named) {
      for (const Implementation* bearer : request_.implementations.values) {
        if (bearer->name != user_implementation) add_named(info, *bearer, ways);
      }
      return ways;
    }
    for (const Implementation& one : api_.implementations) {
      if (one.op != info.name || one.name == user_implementation) continue;
      if (request_.implementations.given || defaults::runs(one, info, mode_))
        ways.push_back({&one});
    }
    if (ways.empty()) {
      static const Implementation none{.op = "", .name = "none", .prepare = {}};
      const std::string reason = fmt::format("the {} back end has no {}", api_.name, info.name);
      if (left_out_.note(reason, request_.ops.named && request_.apis.named))
        ways.push_back({&none, reason});
    }
    return ways;
  }

  void add_named(const OpInfo& op, const Implementation& bearer, std::vector<Way>& ways) {
    if (const Implementation* found = find(op.name, bearer.name)) return ways.push_back({found});
    const bool known =
        std::ranges::contains(api_.implementations, bearer.name, &Implementation::name);
    const std::string reason = fmt::format("the {} back end has no implementation {} of {}",
                                           api_.name, bearer.name, op.name);
    if (left_out_.note(reason, known ? request_.ops.named : request_.apis.named)) {
      ways.push_back({&bearer, reason});
    }
  }

  void add(Case job, const Way& way) {
    const Implementation& implementation = *way.implementation;
    job.implementation = &implementation;
    if (implementation.sequential && job.threads) {
      if (*job.threads != request_.threads.values.front()) return;
      job.threads.reset();
    }
    if (job.refusal && !request_.implementations.named && !cases_.empty() &&
        cases_.back().refusal == job.refusal) {
      return;  // One row says it for every implementation.
    }
    if (!job.refusal) job.refusal = way.refusal;
    const bool typed = job.op->info().traffic != Traffic::none;
    if (!job.refusal && typed && !implementation.types.contains(job.type)) {
      job.refusal = lacks_type(fmt::format("{}'s {}", implementation.name, implementation.op),
                               implementation.types, job.type);
      if (!left_out_.note(*job.refusal, request_.implementations.named && request_.types.named))
        return;
    }
    const bool user = implementation.name == user_implementation;
    if (user) job.kernel = request_.kernel;
    Cases shapes{job};
    if (!job.refusal && (request_.kernel ? user : implementation.shaped)) {
      vary(shapes, &Case::block, request_.blocks.values);
      vary(shapes, &Case::grid, request_.grids.values);
    }
    limit_cases(cases_.size() + shapes.size());
    cases_.append_range(shapes);
  }

  void add_ceiling(const Case& work) {
    const Op& copy = op_named("copy");
    if (!request_.kernel || kernel_stands_alone() || work.op == &copy || work.refusal) return;
    const Implementation* const tuned = find(copy.info().name, "tuned");
    const auto key = std::tuple(work.type, work.n, work.cache, work.batch, work.pattern, work.seed);
    if (tuned == nullptr || !ceilings_.insert(key).second) return;
    Case job;
    job.op = &copy;
    std::tie(job.type, job.n, job.cache, job.batch, job.pattern, job.seed) = key;
    job.to = job.type;
    job.auto_n = work.auto_n;
    add(job, {tuned});
  }

  const Request& request_;
  Mode mode_;
  const Api& api_;
  const Device& device_;
  Cases cases_;
  LeftOut left_out_;
  std::set<std::tuple<Type, std::uint64_t, Cache, std::uint64_t, Pattern, std::uint64_t>> ceilings_;
};

}  // namespace

Result failed_row(const Case& job, const Device& device, Status status, std::string reason) {
  Result row = describe(job, device);
  row.status = status;
  row.reason = std::move(reason);
  return row;
}

void limit_cases(std::uint64_t count) {
  if (count <= limits::cases) return;
  throw UsageError(
      fmt::format("the lists multiply to more than {} cases; split the run", limits::cases));
}

Plan plan_for(const Request& request, const Api& api, const Device& device) {
  return Planner(request, api, device).plan();
}

}  // namespace gpubench
