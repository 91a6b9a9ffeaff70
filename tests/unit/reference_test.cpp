// The host's references: what they accept, and what they refuse.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numeric>

#include "core/ops/max_element.hpp"
#include "core/verify/blocks.hpp"
#include "tests/support/cases.hpp"

namespace gpubench::test {
namespace {

using Floats = std::vector<float>;
using Limits = std::numeric_limits<float>;
constexpr float infinity = Limits::infinity();
constexpr float not_a_number = Limits::quiet_NaN();
constexpr Traits flushing{.has_f32_denormals = false};

Sources floats(const std::vector<Floats>& arrays) {
  Sources sources;
  for (const Floats& array : arrays) sources.push_back(listed<Type::f32>(array));
  return sources;
}

/// The first bad index of an output, or null where all of it is accepted.
template <class T = float>
std::optional<std::int64_t> first_bad(const Reference& reference, const std::vector<T>& output) {
  const auto mismatch = reference.outputs.at(0)(0, std::as_bytes(std::span(output)));
  return mismatch ? mismatch->index : std::nullopt;
}

bool accepts(const Reference& reference, double sum) { return !reference.answer({{}, sum}); }

Reference reference_of(std::string_view op, const std::vector<Floats>& inputs, double alpha = 2,
                       const Traits& device = {}) {
  Case job = case_of(op, Type::f32, inputs.front().size());
  job.alpha = alpha;
  return job.op->reference(job, floats(inputs), device);
}

TEST(MaxElementReference, FindsTheFirstMaximum) {
  EXPECT_EQ(find_maximum(*listed<Type::i32>({4, -2, 11, 6, 11, 3})).index, 2);
  EXPECT_EQ(find_maximum(*listed<Type::i32>({-5, -4, -9})).index, 1);
  EXPECT_EQ(find_maximum(*listed<Type::f32>({0.25F, 0.75F, 0.5F})).index, 1);
  EXPECT_EQ(find_maximum(*listed<Type::f32>({3, not_a_number, 8, not_a_number})).index, 1);
  EXPECT_EQ(find_maximum(*listed<Type::f32>({-0.0F, 0.0F})).index, 0);
  EXPECT_EQ(find_maximum(*listed<Type::f32>(Floats(9, -infinity))).index, 0);
  EXPECT_EQ(find_maximum(*listed<Type::i8>({-128, -128, -128})).index, 0);
  EXPECT_EQ(find_maximum(*listed<Type::u64>({~std::uint64_t{1}, ~std::uint64_t{0}})).index, 1);
}

TEST(MaxElementReference, KeepsTheFirstAcrossBlocksAndThreads) {
  Floats x(1U << 20U);
  x[511] = x[512] = x.back() = 1;
  EXPECT_EQ(find_maximum(*listed<Type::f32>(x)).index, 511);
  x[700'000] = x[900'000] = not_a_number;
  EXPECT_EQ(find_maximum(*listed<Type::f32>(x)).index, 700'000);
}

TEST(MaxElementReference, WantsBothIndexAndValue) {
  const Reference reference = reference_of("max_element", {{1, 7, 7}});
  EXPECT_FALSE(reference.answer({1, 7.0}));
  EXPECT_TRUE(reference.answer({2, 7.0}));
  EXPECT_TRUE(reference.answer({1, 6.0}));
  EXPECT_TRUE(reference.answer({std::nullopt, 7.0}));
}

TEST(CopyReference, WantsTheVeryBits) {
  const Reference reference = reference_of("copy", {{0.0F, not_a_number}}, 2, flushing);
  EXPECT_EQ(first_bad(reference, {0.0F, not_a_number}), std::nullopt);
  EXPECT_EQ(first_bad(reference, {-0.0F, not_a_number}), 0);
  EXPECT_EQ(first_bad(reference, {0.0F, -not_a_number}), 1);
}

TEST(AxpyReference, AcceptsFusedAndUnfusedAndNothingElse) {
  // (1 + 2^-12)^2 is 1 + 2^-11 + 2^-24, whose last term only a fused operation keeps.
  const float factor = 1 + 0x1p-12F;
  const float unfused = 0x1p-11F;
  const float fused = 0x1p-11F + 0x1p-24F;
  const Reference reference = reference_of("axpy", {Floats(3, factor), Floats(3, -1)}, factor);
  EXPECT_EQ(first_bad(reference, {fused, unfused, fused}), std::nullopt);
  EXPECT_EQ(first_bad(reference, {fused, std::nextafter(unfused, 1.0F), fused}), 1);
  EXPECT_EQ(first_bad(reference, {fused, unfused, std::nextafter(fused, 1.0F)}), 2);
}

TEST(AxpyReference, FollowsIeeeAtTheEdges) {
  const Reference overflow = reference_of("axpy", {{Limits::max()}, {Limits::lowest()}});
  EXPECT_EQ(first_bad(overflow, {infinity}), std::nullopt);
  EXPECT_EQ(first_bad(overflow, {Limits::max()}), std::nullopt);
  EXPECT_EQ(first_bad(overflow, {not_a_number}), 0);

  const Reference zero = reference_of("axpy", {{infinity, 5}, {1, 1}}, 0);
  EXPECT_EQ(first_bad(zero, {-not_a_number, 1}), std::nullopt);
  EXPECT_EQ(first_bad(zero, {1, 1}), 0);
}

TEST(AxpyReference, ExcusesAFlushOnlyWhereTheDeviceLacksDenormals) {
  const std::vector<Floats> inputs{{Limits::denorm_min(), 1}, {0, 0}};
  EXPECT_EQ(first_bad(reference_of("axpy", inputs), {0, 2}), 0);
  EXPECT_EQ(first_bad(reference_of("axpy", inputs, 2, flushing), {0, 2}), std::nullopt);
  EXPECT_EQ(first_bad(reference_of("axpy", inputs, 2, flushing), {0, 0}), 1);
}

TEST(AxpyReference, LeavesGapsAndWhatLiesPastTheLastTerm) {
  Case job = case_of("axpy", Type::f32, 2);
  job.stride = {.x = 1, .y = 2};
  const Reference reference = job.op->reference(job, floats({{1, 2}, {10, 20, 30, 40, 50}}), {});
  EXPECT_EQ(first_bad(reference, {12, 20, 34, 40, 50}), std::nullopt);
  EXPECT_EQ(first_bad(reference, {12, 12, 34, 40, 50}), 1);
  EXPECT_EQ(first_bad(reference, {12, 20, 34, 40, 54}), 4);
}

TEST(ConversionReference, FollowsC) {
  Case cast = case_of("cast", Type::f32, 2);
  cast.to = Type::i8;
  const Reference truncated = cast.op->reference(cast, floats({{-1.75F, 127.5F}}), {});
  EXPECT_EQ(first_bad<std::int8_t>(truncated, {-1, 127}), std::nullopt);
  EXPECT_EQ(first_bad<std::int8_t>(truncated, {-2, 127}), 0);

  Case mod2 = case_of("mod2", Type::i32, 3);
  mod2.to = Type::f32;
  const Reference remainder = mod2.op->reference(mod2, {listed<Type::i32>({-3, 4, 5})}, {});
  EXPECT_EQ(first_bad(remainder, {-1, 0, 1}), std::nullopt);
  EXPECT_EQ(first_bad(remainder, {1, 0, 1}), 0);
}

/// The products in f32, as a device forms them.
Floats products(const Sources& inputs, std::uint64_t first, std::size_t count) {
  Floats terms = inputs[0]->elements<float>(first, count);
  const Floats y = inputs[1]->elements<float>(first, count);
  std::ranges::transform(terms, y, terms.begin(), std::multiplies());
  return terms;
}

float pairwise_sum(std::span<const float> terms) {
  if (terms.size() == 1) return terms[0];
  return pairwise_sum(terms.first(terms.size() / 2)) +
         pairwise_sum(terms.subspan(terms.size() / 2));
}

TEST(DotReference, AcceptsEveryOrderOfAdding) {
  for (const Pattern pattern : all_values<Pattern>()) {
    for (const std::uint64_t n : {1U, 2U, 3U, 5U, 144U, 1025U, 70'001U}) {
      for (std::uint64_t seed = 1; seed <= (n < 10 ? 300U : 2U); ++seed) {
        SCOPED_TRACE(testing::Message() << name(pattern) << ", n " << n << ", seed " << seed);
        Case job = case_of("dot", Type::f32, n);
        job.pattern = pattern;
        job.seed = seed;
        const Sources inputs = job.op->inputs(job);
        const Reference reference = job.op->reference(job, inputs, {});
        const Floats terms = products(inputs, 0, n);
        const Floats x = inputs[0]->elements<float>(0, n);
        const Floats y = inputs[1]->elements<float>(0, n);
        float fused = 0;
        for (std::size_t i = 0; i < n; ++i) fused = std::fma(x[i], y[i], fused);
        for (const float sum :
             {std::accumulate(terms.begin(), terms.end(), 0.0F),
              std::accumulate(terms.rbegin(), terms.rend(), 0.0F), pairwise_sum(terms), fused}) {
          ASSERT_TRUE(accepts(reference, sum)) << sum;
        }
      }
    }
  }
}

TEST(DotReference, AcceptsOnlyTheNonFiniteSumsThatCanArise) {
  const float big = Limits::max();
  const auto accepted = [](const Floats& x) {
    const Reference reference = reference_of("dot", {x, Floats(x.size(), 1)});
    return std::vector{accepts(reference, infinity), accepts(reference, -infinity),
                       accepts(reference, not_a_number)};
  };
  EXPECT_EQ(accepted({1, 2}), (std::vector{false, false, false}));
  EXPECT_EQ(accepted({big, big, -1}), (std::vector{true, false, false}));
  EXPECT_EQ(accepted({-infinity, 1}), (std::vector{false, true, false}));
  EXPECT_EQ(accepted({big, big, -big, -big}), (std::vector{true, true, true}));
  EXPECT_EQ(accepted({infinity, -infinity}), (std::vector{false, false, true}));
  EXPECT_FALSE(accepts(reference_of("dot", {{infinity}, {1}}), big));
}

TEST(DotReference, ExcusesAFlushOnlyWhereTheDeviceLacksDenormals) {
  const std::vector<Floats> finite{{Limits::denorm_min()}, {Limits::max()}};
  EXPECT_FALSE(accepts(reference_of("dot", finite), 0));
  EXPECT_TRUE(accepts(reference_of("dot", finite, 2, flushing), 0));
  const std::vector<Floats> infinite{{Limits::denorm_min()}, {infinity}};
  EXPECT_FALSE(accepts(reference_of("dot", infinite), not_a_number));
  EXPECT_TRUE(accepts(reference_of("dot", infinite, 2, flushing), not_a_number));
}

TEST(DotReference, MissesNoRunOf1024TermsAmongAQuarterOfABillion) {
  const Case job = case_of("dot", Type::f32, std::uint64_t{1} << 28U);
  const std::vector<Op::Probe> probes = job.op->probes(job);
  ASSERT_EQ(probes.size(), 1);
  // Any 1024 consecutive terms hold one of these runs whole.
  constexpr std::size_t run = 512;
  Floats run_sums(job.n / run);
  for_each_block(job.n, [&](std::size_t, std::uint64_t first, std::size_t count) {
    const Floats terms = products(probes[0].inputs, first, count);
    for (std::size_t i = 0; i < count; i += run) {
      const auto part = std::span(terms).subspan(i, run);
      run_sums[(first + i) / run] = std::reduce(part.begin(), part.end());
    }
  });
  const Reference& reference = probes[0].reference;
  const float sum = pairwise_sum(run_sums);
  EXPECT_TRUE(accepts(reference, sum));
  EXPECT_TRUE(accepts(reference, std::accumulate(run_sums.begin(), run_sums.end(), 0.0F)));
  EXPECT_FALSE(accepts(reference, 0));
  EXPECT_FALSE(accepts(
      reference, sum - std::ranges::min(run_sums, {}, [](float each) { return std::abs(each); })));
}

TEST(DotReference, CountsEveryTermInDoublePrecision) {
  const Case job = case_of("dot", Type::f64, (std::uint64_t{1} << 34U) + 1);
  const std::vector<Op::Probe> probes = job.op->probes(job);
  ASSERT_EQ(probes.size(), 1);
  EXPECT_TRUE(accepts(probes[0].reference, (0x1p34 + 1) / -8));
  EXPECT_FALSE(accepts(probes[0].reference, 0x1p34 / -8));
}

}  // namespace
}  // namespace gpubench::test
