#include "core/measure/statistics.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <ranges>

namespace gpubench {
namespace {

TEST(Statistics, BoundsTheMedianByTheTabulatedRanks) {
  std::vector<double> samples(100);
  std::ranges::copy(std::views::iota(1, 101), samples.rbegin());
  const Times times = summarise(samples);
  EXPECT_EQ(times.median, 50.5);
  EXPECT_EQ(times.low, 40);
  EXPECT_EQ(times.high, 61);
  EXPECT_EQ(times.min, 1);
  EXPECT_DOUBLE_EQ(times.p95, 95.05);
  EXPECT_EQ(times.samples, samples);
}

/// Skewed, as times are. The true median is 1.
std::vector<double> draw(std::mt19937_64& random, std::size_t count, double spread) {
  std::lognormal_distribution<double> distribution(0, spread);
  std::vector<double> samples(count);
  std::ranges::generate(samples, [&] { return distribution(random); });
  return samples;
}

TEST(Statistics, AreOrderedAndIgnoreTheOrderOfSamples) {
  std::mt19937_64 random(1);
  for (std::size_t count = 1; count < 5000; count += 1 + count / 8) {
    std::vector<double> samples = draw(random, count, 1);
    const Times times = summarise(samples);
    EXPECT_TRUE(std::ranges::is_sorted(std::array{times.min, times.low, times.median, times.high}));
    EXPECT_TRUE(std::ranges::is_sorted(std::array{
        times.median, times.p95, times.p99.value_or(times.p95), std::ranges::max(samples)}));
    EXPECT_EQ(times.p99.has_value(), count >= 100);
    std::ranges::shuffle(samples, random);
    const Times again = summarise(samples);
    EXPECT_EQ((std::array{again.low, again.median, again.high, again.p95}),
              (std::array{times.low, times.median, times.high, times.p95}));
  }
}

TEST(Statistics, TheIntervalHoldsTheTrueMedian19TimesIn20) {
  std::mt19937_64 random(2);
  for (const std::size_t count : {6U, 11U, 30U, 200U}) {
    int held = 0;
    for (int trial = 0; trial < 2000; ++trial) {
      const Times times = summarise(draw(random, count, 1));
      held += times.low <= 1 && 1 <= times.high ? 1 : 0;
    }
    // Three standard errors under 95%, and short of an interval so wide that it always holds.
    EXPECT_GE(held, 1870) << count;
    EXPECT_LT(held, 1995) << count;
  }
}

TEST(Statistics, OutliersDoNotMoveTheMedian) {
  std::vector<double> samples(101, 1.0);
  std::fill_n(samples.begin(), 20, 1000.0);
  const Times times = summarise(samples);
  EXPECT_EQ(times.median, 1);
  EXPECT_EQ(noise(times), 0);
  EXPECT_EQ(times.p95, 1000);
}

/// The samples taken when each costs `cost`.
std::vector<double> sample(const Sampling& sampling, double spread, Seconds cost,
                           std::uint64_t seed = 1) {
  std::mt19937_64 random(seed);
  StoppingRule rule(sampling, 1, 10);
  std::vector<double> samples = draw(random, 1, spread);
  while (!rule.done(samples, cost * samples.size())) samples.push_back(draw(random, 1, spread)[0]);
  return samples;
}

constexpr Seconds instant{0};

TEST(StoppingRule, StopsEarlyOnASteadyDevice) { EXPECT_EQ(sample({}, 1e-4, instant).size(), 10); }

TEST(StoppingRule, DeliversThePrecisionThatItClaims) {
  int close = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const Times times = summarise(sample({}, 0.03, instant, seed));
    EXPECT_LE(noise(times), 0.005);
    close += std::abs(times.median - 1) <= 0.005 ? 1 : 0;
  }
  EXPECT_GE(close, 274);  // Three standard errors under 95%.
}

TEST(StoppingRule, GivesUpOnANoisyDeviceAtTheCap) {
  EXPECT_EQ(sample({.max_time = Seconds(2)}, 1, Seconds(1.0 / 64)).size(), 128);
  EXPECT_EQ(sample({}, 1, instant).size(), 2000);
}

TEST(StoppingRule, TakesEnoughForAnIntervalOnASlowDevice) {
  EXPECT_EQ(sample({}, 1, Seconds(60)).size(), 6);
}

TEST(StoppingRule, TakesTheNumberAskedForUnlessATimeIsGivenToo) {
  EXPECT_EQ(sample({.samples = 1}, 1, instant).size(), 1);
  EXPECT_EQ(sample({.samples = 5000}, 1e-4, Seconds(1)).size(), 5000);
  EXPECT_EQ(sample({.samples = 5000, .max_time = Seconds(20)}, 1, Seconds(1)).size(), 20);
}

}  // namespace
}  // namespace gpubench
