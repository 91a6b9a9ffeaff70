// Broken implementations, each of which the runner must catch.
#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <ranges>

#include "tests/support/cases.hpp"
#include "tests/support/fake_backend.hpp"

namespace gpubench::test {
namespace {

using testing::HasSubstr;

constexpr std::int64_t n = 1025;

Case f32_case(std::string_view op) { return case_of(op, Type::f32, n); }

double input_at(const Case& job, std::size_t input, std::uint64_t index) {
  return job.op->inputs(job).at(input)->elements<float>(index, 1).front();
}

/// A right kernel, followed by some damage to one of its arrays.
FakeKernel then_damage(const FakeKernel& right, std::size_t array,
                       const std::function<void(float*)>& damage) {
  return [=](const Task& task) {
    const Answer answer = right(task);
    damage(floats_of(task, array).data());
    return answer;
  };
}

/// Expects a wrong row that blames this place and has no speed. Gives its mismatch.
Mismatch expect_wrong(const Result& row, std::string_view array,
                      std::optional<std::int64_t> index) {
  EXPECT_EQ(name(row.status), "wrong");
  EXPECT_FALSE(row.wall_s || row.device_s || row.bytes_per_s || row.items_per_s ||
               row.peak_fraction || row.answer);
  EXPECT_THAT(row.reproduce.value_or(""), HasSubstr("--op " + row.op));
  EXPECT_THAT(row.reason.value_or(""), HasSubstr(", expected "));
  Mismatch mismatch = row.mismatch.value();
  EXPECT_EQ(mismatch.array, array);
  EXPECT_EQ(mismatch.index, index);
  EXPECT_NE(mismatch.expected, mismatch.actual);
  return mismatch;
}

class Verdict : public testing::TestWithParam<Mode> {
 protected:
  static Result run(const Case& job, const FakeKernel& kernel, bool guards = true) {
    return run_fake(job, kernel,
                    {.mode = GetParam(), .sampling = {.samples = 8}, .guards = guards});
  }
};
INSTANTIATE_TEST_SUITE_P(Modes, Verdict, testing::Values(Mode::measure, Mode::check),
                         [](const auto& mode) { return std::string(name(mode.param)); });

TEST_P(Verdict, RightKernelsPassAtAwkwardSizesWithAndWithoutGuards) {
  const std::map<std::string, FakeKernel> kernels{
      {"copy", copy}, {"axpy", axpy}, {"max_element", max_element}};
  for (const auto& [op, kernel] : kernels) {
    for (const std::uint64_t size : {1U, 2U, 144U, 1023U, 1025U, 1'000'003U}) {
      const Result row = run(case_of(op, Type::f32, size), kernel, size % 2 == 1);
      EXPECT_EQ(row.reason, std::nullopt) << op << ' ' << size;
      EXPECT_EQ(row.bytes_per_s.has_value(), GetParam() == Mode::measure);
    }
  }
}

TEST_P(Verdict, DoingNothingIsWrong) {
  const auto nothing = [](const Task&) { return Answer{0, 0.0}; };
  const Case job = f32_case("copy");
  EXPECT_EQ(expect_wrong(run(job, nothing), "out", 0).expected, Value(input_at(job, 0, 0)));
  EXPECT_EQ(expect_wrong(run(f32_case("axpy"), nothing), "y", 0).actual,
            Value(input_at(f32_case("axpy"), 1, 0)));
  expect_wrong(run(f32_case("max_element"), nothing), "the index", std::nullopt);
  expect_wrong(run(f32_case("dot"), nothing), "the sum", std::nullopt);
}

TEST_P(Verdict, DoingNothingIsWrongEvenWhereThePoisonIsTheRightResult) {
  Case job = case_of("copy", Type::u8, 1);
  for (job.seed = 0; job.seed < 1000; ++job.seed) {
    const Result row = run_fake(job, [](const Task&) { return Answer{}; }, {.mode = Mode::check});
    ASSERT_EQ(row.status, Status::wrong) << job.seed;
  }
}

TEST_P(Verdict, CopyingElementZeroEverywhereIsWrong) {
  const Case job = f32_case("copy");
  const Result row =
      run(job, then_damage(copy, 1, [](float* out) { std::fill_n(out, n, out[0]); }));
  const Mismatch mismatch = expect_wrong(row, "out", 1);
  EXPECT_EQ(mismatch.expected, Value(input_at(job, 0, 1)));
  EXPECT_EQ(mismatch.actual, Value(input_at(job, 0, 0)));
}

TEST_P(Verdict, SkippingTheTailIsWrong) {
  const auto kernel = [](const Task& task) {
    std::ranges::copy(floats_of(task, 0).first(1024), floats_of(task, 1).begin());
    return Answer{};
  };
  expect_wrong(run(f32_case("copy"), kernel), "out", 1024);
}

TEST_P(Verdict, SwappingTwoElementsIsWrongAtTheFirstOfThem) {
  // They lie in the second and third of the chunks in which an array comes back.
  const Case job = case_of("copy", Type::f32, 4'500'000);
  const Result row =
      run(job, then_damage(copy, 1, [](float* out) { std::swap(out[4'000'000], out[4'200'000]); }));
  const Mismatch mismatch = expect_wrong(row, "out", 4'000'000);
  EXPECT_EQ(mismatch.expected, Value(input_at(job, 0, 4'000'000)));
  EXPECT_EQ(mismatch.actual, Value(input_at(job, 0, 4'200'000)));
}

TEST_P(Verdict, WritingOutsideAnArrayIsWrong) {
  const Case job = f32_case("copy");
  const Result after = run(job, then_damage(copy, 1, [](float* out) { out[n] = 7; }));
  EXPECT_EQ(expect_wrong(after, "out", n).actual, Value(7.0));
  expect_wrong(run(job, then_damage(copy, 0, [](float* x) { x[-1] = 7; })), "x", -1);
}

TEST_P(Verdict, GoingOneElementTooFarIsWrong) {
  const auto too_far = [](const FakeKernel& right, float keep) {
    return [=](const Task& task) {
      float* const past = std::to_address(floats_of(task, 1).end());
      *past = keep * *past + *std::to_address(floats_of(task, 0).end());
      return right(task);
    };
  };
  expect_wrong(run(f32_case("copy"), too_far(copy, 0)), "out", n);
  expect_wrong(run(f32_case("axpy"), too_far(axpy, 1)), "y", n);
}

TEST_P(Verdict, TouchingAStrideGapIsWrong) {
  Case job = f32_case("axpy");
  job.stride = {.x = 2, .y = 3};
  EXPECT_EQ(run(job, axpy).reason, std::nullopt);
  const Result row = run(job, then_damage(axpy, 1, [](float* y) { y[301] = y[300]; }));
  EXPECT_EQ(expect_wrong(row, "y", 301).expected, Value(input_at(job, 1, 301)));
}

TEST_P(Verdict, ChangingAnInputIsWrong) {
  const Result row = run(f32_case("copy"), then_damage(copy, 0, [](float* x) { x[77] = 7; }));
  EXPECT_EQ(expect_wrong(row, "x", 77).actual, Value(7.0));
}

TEST_P(Verdict, ReturningTheLastTieIsWrong) {
  Case job = f32_case("max_element");
  job.pattern = Pattern::ties;
  const Result right = run(job, max_element);
  const Result row = run(job, [](const Task& task) {
    const std::span<const float> x = floats_of(task, 0);
    const auto last = std::ranges::max_element(std::views::reverse(x));
    return Answer{x.rend() - last - 1, to_value(*last)};
  });
  EXPECT_EQ(expect_wrong(row, "the index", std::nullopt).expected,
            Value(right.answer.value().index.value()));
}

TEST_P(Verdict, WritingANanIsWrong) {
  const Result row = run(f32_case("axpy"), then_damage(axpy, 1, [](float* y) { y[500] = NAN; }));
  EXPECT_TRUE(std::isnan(std::get<double>(expect_wrong(row, "y", 500).actual)));
}

TEST_P(Verdict, WorkingOnlyOnTheFirstCallIsWrong) {
  // Later calls leave the old result in place, as a reduction does that never resets its counter.
  const auto once = [](const FakeKernel& right) {
    return [right, first = std::optional<Answer>()](const Task& task) mutable {
      if (!first) first = right(task);
      return *first;
    };
  };
  expect_wrong(run(f32_case("copy"), once(copy)), "out", 0);
  expect_wrong(run(f32_case("axpy"), once(axpy)), "y", 0);
  for (const std::uint64_t size : {2U, 1025U}) {
    Case job = case_of("max_element", Type::f32, size);
    for (job.seed = 0; job.seed < 8; ++job.seed) {
      expect_wrong(run(job, once(max_element)), "the index", std::nullopt);
    }
  }
}

TEST_P(Verdict, ADotThatLacksOneTermIsWrongWhereRoundingCouldHideIt) {
  const auto dot = [](std::size_t skipped) {
    return [=](const Task& task) {
      const auto x = floats_of(task, 0).subspan(skipped);
      const auto y = floats_of(task, 1).subspan(skipped);
      return Answer{{}, to_value(std::inner_product(x.begin(), x.end(), y.begin(), 0.0F))};
    };
  };
  const Case job = case_of("dot", Type::f32, 100'003);
  EXPECT_EQ(run(job, dot(0)).reason, std::nullopt);
  expect_wrong(run(job, dot(1)), "the sum", std::nullopt);
}

TEST_P(Verdict, ADotThatDropsSignsOrFractionsIsWrongWhereRoundingCouldHideIt) {
  const auto dot_of = [](float (*term)(float, float)) {
    return [=](const Task& task) {
      const auto x = floats_of(task, 0);
      return Answer{{},
                    to_value(std::inner_product(x.begin(), x.end(), floats_of(task, 1).begin(), 0.0,
                                                std::plus(), term))};
    };
  };
  const Case job = case_of("dot", Type::f32, 1U << 23U);
  expect_wrong(run(job, dot_of([](float x, float y) { return std::abs(x * y); })), "the sum",
               std::nullopt);
  expect_wrong(run(job, dot_of([](float x, float y) { return std::trunc(x) * std::trunc(y); })),
               "the sum", std::nullopt);
}

TEST(Sampling, OneWrongAnswerAmongTheSamplesIsWrong) {
  int calls = 0;
  const auto flaky = [&](const Task& task) {
    return ++calls == 20'000 ? Answer{99, 0.0} : max_element(task);
  };
  const Result row =
      run_fake(case_of("max_element", Type::f32, 4), flaky, {.sampling = {.samples = 20'000}});
  expect_wrong(row, "the index", std::nullopt);
}

TEST(Sampling, AxpyStaysFiniteAndVerifiedOver10000Samples) {
  bool finite = true;
  const auto watched = then_damage(axpy, 1, [&](const float* y) {
    finite = finite && std::all_of(y, y + 16, [](float value) { return std::isfinite(value); });
  });
  const Result row =
      run_fake(case_of("axpy", Type::f32, 16), watched, {.sampling = {.samples = 10'000}});
  EXPECT_EQ(row.reason, std::nullopt);
  EXPECT_EQ(row.wall_s.value().samples.size(), 10'000);
  EXPECT_TRUE(finite);
}

}  // namespace
}  // namespace gpubench::test
