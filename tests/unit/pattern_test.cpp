#include "core/verify/pattern.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <random>
#include <set>

#include "core/ops/max_element.hpp"
#include "tests/support/cases.hpp"

namespace gpubench::test {
namespace {

using Bytes = std::vector<std::byte>;

Bytes bytes_of(const Source& source, std::uint64_t first, std::uint64_t count) {
  return source.elements<std::byte>(first, count * size_of(source.type()));
}

TEST(Pattern, GivesTheSameDataHoweverItIsAskedFor) {
  std::mt19937_64 random(1);
  for (const Type type : all_values<Type>()) {
    for (const Pattern pattern : all_values<Pattern>()) {
      SCOPED_TRACE(testing::Message() << name(type) << ' ' << name(pattern));
      const std::uint64_t n = 1 + random() % 3000;
      const auto source = make_pattern(pattern, type, n, random());
      const Bytes whole = bytes_of(*source, 0, n);

      Bytes pieces;
      for (std::uint64_t first = 0, count = 0; first < n; first += count) {
        count = std::min(n - first, random() % 40);
        pieces.append_range(bytes_of(*source, first, count));
      }
      EXPECT_TRUE(pieces == whole);

      std::vector<std::uint64_t> indices(n);
      std::ranges::iota(indices, 0);
      Bytes gathered(whole.size());
      source->gather(indices, gathered);
      EXPECT_TRUE(gathered == whole);
    }
  }
}

TEST(Pattern, RandomHasOneSingleMaximumThatMayLieAnywhere) {
  for (const Type type : all_values<Type>()) {
    SCOPED_TRACE(name(type));
    std::set<std::uint64_t> places;
    for (std::uint64_t key = 0; key < 100; ++key) {
      EXPECT_FALSE(find_maximum(*make_pattern(Pattern::random, type, 1 + key * 50, key)).tied);
      places.insert(find_maximum(*make_pattern(Pattern::random, type, 5, key)).index);
    }
    EXPECT_EQ(places.size(), 5);
  }
}

TEST(Pattern, EachHoldsWhatItsNameSays) {
  const auto source = [](Pattern pattern) { return make_pattern(pattern, Type::f32, 5000, 1); };
  const auto values = [&](Pattern pattern) { return source(pattern)->elements<float>(0, 5000); };
  EXPECT_TRUE(find_maximum(*source(Pattern::ties)).tied);
  EXPECT_TRUE(find_maximum(*source(Pattern::nan)).is_nan);
  EXPECT_TRUE(std::ranges::is_sorted(values(Pattern::ascending)));
  EXPECT_LT(std::ranges::max(values(Pattern::negative)), 0);
  EXPECT_EQ(std::ranges::max(values(Pattern::extremes)), HUGE_VALF);
  EXPECT_EQ(std::ranges::min(values(Pattern::extremes)), -HUGE_VALF);
}

TEST(Pattern, DiffersBetweenSeedsAndBetweenArrays) {
  Case job = case_of("add", Type::f32, 64);
  std::set<Bytes> seen;
  for (job.seed = 0; job.seed < 50; ++job.seed) {
    for (const auto& input : job.op->inputs(job)) seen.insert(bytes_of(*input, 0, job.n));
  }
  EXPECT_EQ(seen.size(), 100);
}

TEST(Pattern, TheDefaultHasNoPeriodThatATruncatedIndexCouldHideBehind) {
  const Case job = case_of("copy", Type::u8, std::uint64_t{1} << 40U);
  const auto source = job.op->inputs(job).front();
  std::set<Bytes> seen{bytes_of(*source, 0, 16)};
  for (unsigned bit = 0; bit < 40; ++bit)
    seen.insert(bytes_of(*source, std::uint64_t{1} << bit, 16));
  EXPECT_EQ(seen.size(), 41);
}

TEST(Pattern, TheDefaultIsNeitherConstantNorARamp) {
  const Case job = case_of("copy", Type::f32, 1000);
  const std::vector<float> x = job.op->inputs(job).front()->elements<float>(0, job.n);
  std::set<float> steps;
  for (std::size_t i = 1; i < x.size(); ++i) steps.insert(x[i] - x[i - 1]);
  EXPECT_GT(steps.size(), 990);
}

}  // namespace
}  // namespace gpubench::test
