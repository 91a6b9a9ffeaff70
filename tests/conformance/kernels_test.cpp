#include <unistd.h>

#include <fstream>
#include <random>

#include "tests/conformance/devices.hpp"

namespace gpubench::test {
namespace {

constexpr std::array own_kernels{"tuned", "naive", "gridstride"};

/// A case of max_element on `zeros` zeros and then `last`.
template <Type type>
Case max_element_of(const std::vector<Element<type>>& last, std::uint64_t zeros = 0) {
  const std::filesystem::path path = testing::TempDir() + std::to_string(getpid()) + "-input.npy";
  {
    // The zeros are a hole in the file, so even gigabytes of them cost no writing.
    std::ofstream file(path, std::ios::binary);
    file << format_npy_header(type, zeros + last.size());
    file.seekp(static_cast<std::streamoff>(zeros * size_of(type)), std::ios::cur);
    file.write(reinterpret_cast<const char*>(last.data()),
               std::ssize(std::as_bytes(std::span(last))));
  }
  Case job = case_of("max_element", type, zeros + last.size());
  job.inputs = {std::make_shared<NpyFile>(path)};
  std::filesystem::remove(path);
  return job;
}

TEST_P(OnDevice, MaxElementGivesTheKnownIndex) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  constexpr float infinity = std::numeric_limits<float>::infinity();
  constexpr float tiny = std::numeric_limits<float>::denorm_min();
  const std::vector<std::pair<Case, std::uint64_t>> known{
      {max_element_of<Type::i32>({4, -2, 11, 6, 11, 3}), 2},
      {max_element_of<Type::i32>({-5, -4, -9}), 1},
      {max_element_of<Type::f32>({0.25F, 0.75F, 0.5F}), 1},
      {max_element_of<Type::f32>({3, nan, 8, nan}), 1},
      {max_element_of<Type::f32>({infinity, -nan, nan}), 1},
      {max_element_of<Type::f32>({-1, -0.0F, 0.0F}), 1},
      // Four lanes make a pack on a GPU, where they are compared as floats.
      {max_element_of<Type::f32>({infinity, 1, -nan, nan}), 2},
      {max_element_of<Type::f32>({-1, -0.0F, 0.0F, -0.0F}), 1},
      {max_element_of<Type::f32>({0, tiny, 2 * tiny, -tiny}), 2},
      {max_element_of<Type::f32>(std::vector(1000, -infinity)), 0},
      {max_element_of<Type::i32>(std::vector(1000, std::numeric_limits<std::int32_t>::lowest())),
       0},
      {max_element_of<Type::u8>({0}, 1000), 0}};
  for (auto [job, index] : known) {
    for (const char* const name : own_kernels) {
      job.implementation = implementation("max_element", name);
      if (job.implementation == nullptr) continue;
      const Result row = run(job);
      ASSERT_EQ(row.status, Status::ok) << name << ": " << row.reason.value_or("");
      EXPECT_EQ(row.answer.value().index, index) << name;
    }
  }
}

TEST_P(OnDevice, TheFirstTieWinsAtEveryBlockSize) {
  std::vector<std::int32_t> values(1U << 20U);
  values[511] = values[512] = values.back() = 1;
  Case job = max_element_of<Type::i32>(values);
  const std::uint64_t limit =
      backend().load({"max_element", "reduce_packs", Type::i32})->max_block();
  for (const std::uint64_t block : {1U, 12U, 32U, 64U, 256U, 512U, 1024U}) {
    if (block > limit) continue;
    job.block = Extent{block};
    EXPECT_EQ(run(job).answer.value_or(Answer{}).index, 511U) << block;
  }
}

TEST_P(OnDevice, EveryOpIsRightAtAwkwardSizes) {
  for (const Implementation& each : api().implementations) {
    const OpInfo& op = op_named(each.op).info();
    if (each.library || each.name == user_implementation || op.traffic == Traffic::none ||
        op.uses_permutation) {
      continue;
    }
    for (const std::uint64_t n : {1U, 144U, 1023U, 1025U, 1000003U}) {
      Case job = case_of(each.op, op.types.contains(Type::f32) ? Type::f32 : Type::i32, n);
      job.implementation = &each;
      EXPECT_TRUE(passes(job));
    }
  }
}

TEST_P(OnDevice, EveryImplementationUsesAllOfAlphasDigits) {
  for (const Implementation& each : api().implementations) {
    if (each.op != "axpy" && each.op != "scale") continue;
    if (each.name == user_implementation) continue;
    for (const Type type : {Type::f32, Type::f64}) {
      Case job = case_of(each.op, type, 1025);
      job.implementation = &each;
      job.alpha = 0.123456789012345;
      const Result row = run(job);
      EXPECT_NE(row.status, Status::wrong) << each.name << ": " << row.reason.value_or("");
    }
  }
}

TEST_P(OnDevice, RandomCasesAreRightInAnyShape) {
  std::mt19937_64 random(7);
  const auto pick = [&](const auto& choices) { return choices[random() % std::size(choices)]; };
  const std::array ops{"copy", "axpy", "max_element", "cast", "mod2", "triad", "dot"};
  for (int round = 0; round < 24; ++round) {
    Case job = case_of(pick(ops), pick(all_values<Type>()), 1);
    const OpInfo& op = job.op->info();
    while (!op.types.contains(job.type)) job.type = pick(all_values<Type>());
    job.to = op.converts ? pick(all_values<Type>()) : job.type;
    if (op.uses_alpha) job.alpha = -0.3;
    if (op.uses_stride) job.stride = {1 + random() % 3, 1 + random() % 3};
    job.block = Extent{pick(std::array{1U, 12U, 32U})};
    for (const Pattern pattern : all_values<Pattern>()) {
      job.pattern = pattern;
      job.seed = random() % 1000;
      job.n = 1 + random() % 40'000;
      job.grid = Extent{pick(std::array{3U, 100U, 2500U})};
      EXPECT_TRUE(passes(job));
    }
  }
}

TEST_P(OnDevice, IndicesPassThirtyTwoBits) {
  if (!is_gpu()) GTEST_SKIP() << "it takes gigabytes, so it runs on GPUs";
  EXPECT_TRUE(passes(case_of("copy", Type::u32, (1U << 30U) + 1)));
  EXPECT_TRUE(passes(case_of("dot", Type::f32, 1U << 28U)));
  constexpr std::uint64_t last = std::uint64_t{1} << 32U;
  EXPECT_TRUE(passes(case_of("copy", Type::u8, last + 17)));
  EXPECT_EQ(run(max_element_of<Type::u8>({1}, last)).answer.value_or(Answer{}).index, last);
}

}  // namespace
}  // namespace gpubench::test
