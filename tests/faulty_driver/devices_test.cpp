// The real program against a driver that misbehaves. driver.cpp lists the FAULT_ variables.
#include "tests/cli/harness.hpp"

namespace gpubench {
namespace {

using testing::HasSubstr;

class FaultyDriver : public Cli {
 protected:
  void SetUp() override {
    if (std::string_view(POCL_LIBRARY).ends_with("NOTFOUND"))
      GTEST_SKIP() << "PoCL is not installed";
    write("vendors/faulty.icd", FAULTY_DRIVER "\n");
    set_variable("OCL_ICD_VENDORS", path("vendors"));
    set_variable("FAULT_LOG", path("calls"));
  }

  void inject(const std::string& action, const std::string& function, std::size_t first = 1,
              std::size_t count = 1) {
    write("calls", "");
    set_variable("FAULT_DOES", action);
    set_variable("FAULT_AT", function);
    set_variable("FAULT_FIRST", std::to_string(first));
    set_variable("FAULT_COUNT", std::to_string(count));
  }

  /// The rows' statuses, as in "ok error ok".
  static std::string statuses(const gpubench::Run& run) {
    std::string text;
    for (const Result& row : run.results)
      text += (text.empty() ? "" : " ") + std::string(name(row.status));
    return text;
  }

  /// Fails the calls of one run in turn. Of each function's calls it takes the first and the last,
  /// or all with GPUBENCH_EVERY_FAULT set, which takes minutes.
  void fail_each_call(const std::string& arguments) {
    inject("error", "any", 1, 0);
    const auto clean = results(arguments).results;
    std::map<std::string, std::vector<std::size_t>> places;
    std::istringstream calls(read("calls"));
    std::size_t count = 0;
    for (std::string function; calls >> function;) places[function].push_back(++count);
    ASSERT_GT(places.size(), 15U);

    std::size_t injected = 0;
    for (const auto& [function, own] : places) {
      for (const std::size_t place : own) {
        if (place != own.front() && place != own.back() &&
            std::getenv("GPUBENCH_EVERY_FAULT") == nullptr)
          continue;
        inject("error", "any", place);
        SCOPED_TRACE(function + ", call " + std::to_string(place));
        expect_honest(run(arguments + " --timeout 60s --format json"), clean);
        ++injected;
      }
    }
    std::cout << "failed " << injected << " of " << count << " calls in turn\n";
  }

  /// A refused call is no crash, no hang and no wrong result, and what passes has the right answer.
  static void expect_honest(const Outcome& outcome, const std::vector<Result>& clean) {
    ASSERT_THAT(outcome.status, testing::AnyOf(0, 3, 5)) << outcome;
    EXPECT_THAT(outcome.out, testing::Not(testing::ContainsRegex("driver's process|\"timeout\"")))
        << outcome;
    const auto rows = outcome.results().results;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      EXPECT_EQ(rows[i].status == Status::ok, !rows[i].reason) << outcome;
      if (rows[i].status != Status::ok || !clean.at(i).answer) continue;
      EXPECT_EQ(rows[i].answer.value().index, clean[i].answer.value().index);
    }
  }
};

const std::string copies =
    "check --backend opencl --op copy --impl tuned --type f32 --pattern random --n ";
const std::string timed = "--backend opencl --op copy --n 2^16 --samples 6 --cache warm";

TEST_F(FaultyDriver, WithoutAPlatformTheRestRunAndListGivesTheCause) {
  std::filesystem::remove(path("vendors/faulty.icd"));
  EXPECT_THAT(run("list").out, testing::ContainsRegex("opencl.*platform"));
  EXPECT_EQ(run("--backend opencl").status, 3);
  EXPECT_EQ(results("--op copy --n 8 --samples 1").results.back().backend, "cpu");
}

TEST_F(FaultyDriver, ListNoticesAnNvidiaDriverWithoutItsIcdFile) {
  std::filesystem::create_symlink(FAULTY_DRIVER, path("libnvidia-opencl.so.1"));
  EXPECT_THAT(shell("LD_LIBRARY_PATH=$PWD:$LD_LIBRARY_PATH gpubench list --format json").out,
              HasSubstr("ICD file is missing"));
}

TEST_F(FaultyDriver, ADriverThatTurnsOnDecimalCommasChangesNothing) {
  if (shell("localedef -i de_DE -f ISO-8859-1 ./de_DE").status != 0) {
    GTEST_SKIP() << "the locales package is not installed";
  }
  const std::string work =
      "check --backend opencl --op axpy,max_element --impl tuned --type f32 --pattern random --n "
      "5001 --format csv";
  const std::string plain = run(work).out;
  const Outcome german = shell("FAULT_LOCALE=1 LOCPATH=$PWD LC_ALL=de_DE gpubench " + work);
  EXPECT_EQ(german.status, 0) << german;
  EXPECT_EQ(german.out, plain);
}

TEST_F(FaultyDriver, AFailureOnOneDeviceSparesTheNext) {
  set_variable("POCL_DEVICES", "pthread pthread");
  inject("error", "clCreateContext", 1);
  const auto run = results(copies + "1,2 --device all", 5);
  ASSERT_EQ(statuses(run), "error ok ok ok");
  EXPECT_EQ(run.results.back().device, "opencl:1");
}

TEST_F(FaultyDriver, AnEmptyPlatformHidesNoOther) {
  set_variable("FAULT_EMPTY", "1");
  EXPECT_THAT(run("list --backend opencl").out, HasSubstr("no device"));
  EXPECT_EQ(statuses(results(copies + "8")), "ok");
}

TEST_F(FaultyDriver, AnyWorkGroupLimitGivesTheSameAnswer) {
  const std::string work =
      "check --backend opencl --op copy,max_element --type f32 --pattern ties --n 5001";
  const auto clean = results(work).results;
  set_variable("FAULT_PCI", "1");  // Only a GPU's kernels want large groups.
  for (const char* limit : {"FAULT_DEVICE_GROUP", "FAULT_KERNEL_GROUP"}) {
    for (const char* size : {"1", "12", "64"}) {
      set_variable(limit, size);
      const auto limited = results(work);
      EXPECT_THAT(statuses(limited), testing::MatchesRegex("ok( ok)+")) << limit << size;
      EXPECT_EQ(limited.results.back().answer.value().index, clean.back().answer.value().index);
    }
    set_variable(limit, "");
  }
}

TEST_F(FaultyDriver, WithoutFp64OnlyF64IsUnsupported) {
  set_variable("FAULT_NO_FP64", "1");
  EXPECT_EQ(
      statuses(results("--backend opencl --op axpy,max_element --type f32,f64 --n 99 --samples 1")),
      "ok unsupported ok unsupported");
}

TEST_F(FaultyDriver, ABufferPastTheLimitIsRefusedAndOnlyAutoShrinks) {
  set_variable("FAULT_MAX_BUFFER", "20000000");
  const auto run =
      results("--backend opencl --op copy --samples 1 --cache warm --n 4997953,4997952,auto");
  EXPECT_EQ(statuses(run), "unsupported ok ok");
  EXPECT_THAT(run.results.at(0).reason.value(),
              testing::MatchesRegex(".*20000004 bytes.*20000000 bytes.* 4997952"));
  EXPECT_EQ(run.results.at(2).n, 1U << 22U);
}

TEST_F(FaultyDriver, ACardIsKnownByItsWholePciAddress) {
  set_variable("FAULT_PCI", "1");
  EXPECT_EQ(results(copies + "8 --device 0001:3B:00.2").devices.at(0).pci, "0001:3b:00.2");
  EXPECT_EQ(run(copies + "8 --device 0000:3b:00.2").status, 3);
}

TEST_F(FaultyDriver, AClockThatLiesGivesWayToTheHosts) {
  EXPECT_EQ(results(timed).results.at(0).clock, Clock::device);
  for (const char* lie : {"zero", "backwards", "fast", "slow", "refused", "unavailable"}) {
    set_variable("FAULT_CLOCK", lie);
    const Result row = results(timed).results.at(0);
    EXPECT_TRUE(row.clock == Clock::wall && row.wall_s && !row.device_s) << lie;
  }
}

TEST_F(FaultyDriver, ACrashCostsOneCase) {
  const std::map<std::string, std::string> reasons{{"crash", "crashed with signal 11"},
                                                   {"exit", "exited with status 0"},
                                                   {"error", "Out of Resources"}};
  for (const auto& [action, reason] : reasons) {
    inject(action, "clCreateSubBuffer", 3);
    const auto run = results(copies + "1,2,3", 5);
    EXPECT_EQ(statuses(run), "ok error ok") << action;
    EXPECT_THAT(run.results.at(1).reason.value_or(""), HasSubstr(reason));
    EXPECT_TRUE(run.complete);
  }
}

TEST_F(FaultyDriver, AHangCostsOneCaseAndLeavesNoProcess) {
  ASSERT_EQ(statuses(results(copies + "2")), "ok");  // The kernel is compiled now.
  inject("hang", "clEnqueueNDRangeKernel");
  EXPECT_EQ(statuses(results(copies + "1,2 --timeout 3s", 5)), "timeout ok");
  EXPECT_FALSE(std::filesystem::exists("/proc/" + read("calls.hung")));
}

TEST_F(FaultyDriver, AKernelThatNeverEndsTimesOut) {
  write(
      "endless.cl",
      "kernel void k(global const float* in, global volatile float* out) { for (;;) out[0] = 1; }");
  const auto run = results(
      "check --op copy --type f32 --pattern random --n 1 --kernel endless.cl --timeout 2s", 5);
  EXPECT_EQ(statuses(run), "timeout");
}

TEST_F(FaultyDriver, ADeviceThatKeepsFailingIsGivenUp) {
  inject("crash", "clCreateContext", 1, 100);
  const auto run = results(copies + "1,2,3,4,5 --backend cpu", 5);
  EXPECT_EQ(statuses(run), "error error error error error ok ok ok ok ok");
  EXPECT_THAT(run.results.at(3).reason.value(), HasSubstr("given up"));
  EXPECT_EQ(std::ranges::count(read("calls"), '\n'), 3);
}

TEST_F(FaultyDriver, AFailureWhileListingCostsOneBackEnd) {
  inject("crash", "clGetDeviceInfo");
  EXPECT_EQ(statuses(results(copies + "1 --backend cpu", 5)), "ok");
  inject("error", "clGetDeviceInfo", 1, 1000);
  EXPECT_EQ(statuses(results(copies + "1 --backend cpu", 5)), "ok");
  inject("hang", "clGetDeviceIDs");
  const Outcome outcome = run("list --timeout 1s");
  EXPECT_EQ(outcome.status, 5);
  EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("cpu:0"), HasSubstr("listing devices failed")));
}

TEST_F(FaultyDriver, ALaunchThatIsDroppedIsNeverOk) {
  inject("error", "clEnqueueNDRangeKernel", 1, 1000);
  set_variable("FAULT_CODE", "0");
  EXPECT_EQ(statuses(results(copies + "1025 --op max_element", 1)), "wrong error");
}

TEST_F(FaultyDriver, ARefusalInsideTheTimingSpoilsNoLaterCase) {
  inject("error", "clEnqueueNDRangeKernel", 2);  // The first launch that tries the clock.
  set_variable("FAULT_CODE", "4");               // CL_MEM_OBJECT_ALLOCATION_FAILURE
  EXPECT_EQ(statuses(results(timed + " --n 5002")), "unsupported ok");
}

TEST_F(FaultyDriver, WhatADriverPrintsStaysOutOfTheResults) {
  inject("print", "clCreateContext");
  const Outcome outcome = run(copies + "1 --format json");
  EXPECT_EQ(statuses(outcome.results()), "ok");
  EXPECT_THAT(outcome.err, HasSubstr("the driver chatters"));
}

TEST_F(FaultyDriver, SurvivesTheFailureOfEachCall) {
  fail_each_call("--backend opencl --op max_element --n 5001 --samples 1 --cache warm");
}

}  // namespace
}  // namespace gpubench
