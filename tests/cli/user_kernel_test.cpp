#include "tests/cli/harness.hpp"

namespace gpubench {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string examples = " --kernel $SOURCE/examples/kernels/";
const std::string briefly = " --samples 3 --cache warm";

class UserKernels : public Cli {
 protected:
  /// The row of the user's kernel alone.
  [[nodiscard]] Result row(const std::string& arguments, int status = 0) const {
    return results(arguments + " --impl user" + briefly, status).results.at(0);
  }
  /// What the program says as it exits with status 2.
  [[nodiscard]] std::string refusal(const std::string& arguments) const {
    const Outcome outcome = run(arguments + briefly);
    EXPECT_EQ(outcome.status, 2) << outcome;
    return outcome.err;
  }
};

class OpenClKernels : public UserKernels {
 protected:
  void SetUp() override {
    if (!has_device("opencl")) GTEST_SKIP() << "no OpenCL device";
  }
};

class CudaKernels : public UserKernels {
 protected:
  void SetUp() override {
    if (!has_device("cuda")) GTEST_SKIP() << "no CUDA device";
  }
};

TEST_F(OpenClKernels, RunBesideTunedAndCopy) {
  std::set<std::string> rows;
  const gpubench::Run both =
      results("--op axpy --alpha 0.1 --n 1000" + examples + "axpy.cl" + briefly);
  for (const Result& each : both.results) {
    EXPECT_EQ(each.status, Status::ok);
    rows.insert(each.op + " " + each.impl);
    if (each.impl != "user") continue;
    EXPECT_EQ(each.chosen.at("block"), Parameter("250"));
    EXPECT_EQ(each.chosen.at("grid"), Parameter("4"));
  }
  EXPECT_THAT(rows, testing::ElementsAre("axpy tuned", "axpy user", "copy tuned"));
}

TEST_F(OpenClKernels, AreCheckedOnlyForTheTypeAndStrideGiven) {
  const auto rows = results("check --op axpy --n 1000" + examples + "axpy.cl").results;
  EXPECT_EQ(rows.size(), all_values<Pattern>().size());
}

TEST_F(OpenClKernels, DeliverAReduction) {
  const Result found = row("--op max_element --type i32 --n 1000" + examples + "max_element.cl");
  EXPECT_EQ(found.status, Status::ok);
  EXPECT_TRUE(found.answer.value().index);
  write("dot.cl",
        "kernel void k(global float* x, global float* y, global float* sum, int n) {"
        "  while (n--) *sum += x[n] * y[n]; }");
  EXPECT_EQ(row("--op dot --n 100 --kernel dot.cl --block 1 --grid 1 --batch 2").status,
            Status::ok);
}

TEST_F(OpenClKernels, WrongOneExitsWith1) {
  const Result wrong = row("--op copy --n 1003" + examples + "wrong_copy.cl", 1);
  EXPECT_EQ(wrong.mismatch.value().index, 1000);
}

TEST_F(OpenClKernels, TakeHeadersDefinitionsTypedefsAndThreeDimensions) {
  ASSERT_EQ(shell("mkdir 'my kernels'").status, 0);
  write("my kernels/real.h", "typedef float real;\n");
  write("my kernels/k.cl",
        "#include \"real.h\"\r\n"
        "kernel void other() {}\r\n"
        "kernel void k(global const real* x, real alpha, global real* out) {\r\n"
        "  int i = get_global_id(0) + WIDTH * (get_global_id(1) + 4 * get_global_id(2));\r\n"
        "  out[i] = ONE * alpha * x[i]; }");
  const std::string scale =
      "--op scale --n 128 -D ONE -D 'WIDTH=(4 + 4)' --kernel 'my kernels/k.cl";
  EXPECT_EQ(row(scale + ":k' --block 4x2x2 --grid 2x2x2").status, Status::ok);
  EXPECT_THAT(refusal(scale + ":k' --type f64"), HasSubstr("'const real*' points to f32"));
  EXPECT_THAT(refusal(scale + "'"), AllOf(HasSubstr("several kernels"), HasSubstr("other")));
  EXPECT_THAT(refusal(scale + ":j'"), HasSubstr("no single kernel 'j'"));
}

TEST_F(OpenClKernels, ASizeThatDoesNotFitHidesNoWrongResult) {
  write("idle.cl", "kernel void k(global int* x, global int* out) {}");
  EXPECT_EQ(run("check --op copy --n 128,130 --block 64 --kernel idle.cl").status, 1);
}

TEST_F(OpenClKernels, CompileErrorGivesTheUsersLine) {
  write("bad.cl", "kernel void k(global int* x, global int* out) {\n\n  out[0] = nope;\n}\n");
  EXPECT_THAT(refusal("--op copy --n 64 -D A -D B --kernel bad.cl"),
              AllOf(HasSubstr("bad.cl:3:"), HasSubstr("nope")));
}

TEST_F(OpenClKernels, MisfitNamesTheCauseAndTheExpectedSignature) {
  write("k.cl",
        "kernel void swapped(global int* out, global const int* x) {}\n"
        "kernel void three(global int* x, global int* y, global int* out) {}\n"
        "kernel void twice(global int* x, global int* out, int n, int m) {}\n"
        "kernel void narrow(global int* x, global int* out, char n) {}\n"
        "kernel void scaled(global int* x, global int* out, float alpha) {}\n"
        "kernel void shared(global int* x, global int* out, local int* tile) {}\n"
        "kernel void plain(global int* x, global int* out) {}\n");
  const std::vector<std::pair<std::string, std::string>> misfits{
      {"swapped", "out, which is written"},
      {"three", "the kernel takes 3"},
      {"twice", "an integer twice"},
      {"narrow", "cannot hold n = 200"},
      {"scaled", "no alpha"},
      {"shared", "'__local int*' is neither"}};
  for (const auto& [name, cause] : misfits) {
    EXPECT_THAT(refusal("--op copy --n 200 --kernel k.cl:" + name),
                AllOf(HasSubstr(cause),
                      HasSubstr("(__global const float* x, __global float* out[, ulong n])")));
  }
  EXPECT_THAT(refusal("--op scale --n 200 --kernel k.cl:plain"), HasSubstr("x has f32 elements"));
  EXPECT_THAT(refusal("--op copy --n 200 --kernel k.cl:plain --block 64"), HasSubstr("--grid"));
}

TEST_F(CudaKernels, ExamplesAreRight) {
  for (const std::string& arguments :
       {"--op copy --n 1000" + examples + "copy.cu",
        "--op dot --n 100000 --block 256 --grid 64" + examples + "dot.cu",
        "--op permute --type i32 --n 2^20 --block 32x8 --grid 1024" + examples + "reverse.cu"}) {
    EXPECT_EQ(row(arguments).status, Status::ok) << arguments;
  }
}

TEST_F(CudaKernels, WrongOneExitsWith1AndUncompilableOneWith2) {
  EXPECT_EQ(row("--op permute --n 1024" + examples + "copy.cu", 1).status, Status::wrong);
  write("bad.cu", "__global__ void k(const int* x, int* out) {\n  out[0] = nope;\n}\n");
  EXPECT_THAT(refusal("--op copy --n 64 --kernel bad.cu"), HasSubstr("bad.cu(2)"));
}

TEST_F(CudaKernels, WriteOutOfBoundsCostsOneCase) {
  write("wild.cu", "__global__ void k(const int* x, int* out) { out[1ULL << 42] = x[0]; }");
  const auto rows = results("--op copy --n 64 --kernel wild.cu" + briefly, 5).results;
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(rows[0].status, Status::error);
  EXPECT_EQ(rows[1].status, Status::ok);
}

}  // namespace
}  // namespace gpubench
