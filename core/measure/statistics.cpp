#include "core/measure/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/limits.hpp"

namespace gpubench {
namespace {

/// More would only make the result file large.
constexpr std::uint64_t most_by_default = 2000;

/// How many samples at each end lie outside the median's 95% interval. The number of samples below
/// the true median is binomial, whatever their distribution.
std::size_t outside_interval(std::size_t count) {
  const auto n = static_cast<double>(count);
  double log_chance = -n * std::numbers::ln2;
  double tail = std::exp(log_chance);
  for (std::size_t below = 1;; ++below) {
    log_chance += std::log((n + 1 - static_cast<double>(below)) / static_cast<double>(below));
    tail += std::exp(log_chance);
    if (tail > 0.025) return below - 1;
  }
}

/// Interpolates between neighbours, as NumPy does by default.
double quantile(const std::vector<double>& sorted, double share) {
  const double place = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                   place - static_cast<double>(below));
}

}  // namespace

Times summarise(std::vector<double> samples) {
  std::vector<double> sorted = samples;
  std::ranges::sort(sorted);
  const std::size_t outside = outside_interval(sorted.size());
  return {.median = quantile(sorted, 0.5),
          .low = sorted[outside],
          .high = sorted[sorted.size() - 1 - outside],
          .min = sorted.front(),
          .p95 = quantile(sorted, 0.95),
          .p99 = sorted.size() >= 100 ? std::optional(quantile(sorted, 0.99)) : std::nullopt,
          .samples = std::move(samples)};
}

StoppingRule::StoppingRule(const Sampling& sampling, double share, std::uint64_t least)
    : sampling_(sampling),
      cap_(sampling.max_time.value_or(Sampling::default_max_time) * share),
      next_look_(least) {}

bool StoppingRule::done(std::span<const double> samples, Seconds elapsed) {
  const std::uint64_t count = samples.size();
  const bool late = elapsed >= cap_ && count >= fewest_for_interval;
  if (sampling_.samples) return count >= *sampling_.samples || (late && sampling_.max_time);
  if (late || count >= (sampling_.max_time ? limits::samples : most_by_default)) return true;
  if (count < next_look_) return false;
  // Looking after every sample would stop on the first lucky streak.
  next_look_ = count + count / 2;
  return noise(summarise({samples.begin(), samples.end()})) <= sampling_.precision;
}

}  // namespace gpubench
