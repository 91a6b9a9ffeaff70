#include "tests/cli/harness.hpp"

namespace gpubench {
namespace {

using testing::HasSubstr;
using testing::Not;

class CommandLine : public Cli {};

TEST_F(CommandLine, MeasuresTheThreeMainOpsAndCountsTheirBytes) {
  const auto run = results("--backend cpu --n 2^24 --samples 1");
  EXPECT_TRUE(run.complete);
  std::map<std::string, std::uint64_t> bytes;
  for (const Result& row : run.results) {
    EXPECT_EQ(row.status, Status::ok);
    EXPECT_EQ(row.pattern, Pattern::random);
    bytes[row.op] = row.bytes.value();
  }
  EXPECT_EQ(bytes,
            (decltype(bytes){{"copy", 134217728}, {"axpy", 201326592}, {"max_element", 67108864}}));
}

TEST_F(CommandLine, RefusesBadUsageInOneLine) {
  write("empty.cl", "");
  write("wide.cl", std::string_view("\xff\xfek\0", 4));
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"--op nope", "'nope' is unknown; choose from copy, axpy"},
      {"--op copy,", "empty value"},
      {"--op copy axpy", "axpy"},
      {"--frobnicate", "--frobnicate"},
      {"--n", "--n"},
      {"--n 0", "--n: '0' is too small"},
      {"--n -1", "negative"},
      {"--n 2^41", "the limit is 2^40"},
      {"--n 2^64", "overflows"},
      {"--n 1,000,000", "write '1,000,000' as 1_000_000"},
      {"--n $'1\\n2'", "not a whole number"},
      {"--type f16", "choose from i8"},
      {"--impl best", "choose from"},
      {"--impl user", "--kernel"},
      {"--format yaml", "--format: 'yaml' is unknown"},
      {"--out results", "extension"},
      {"--alpha nan", "finite"},
      {"--alpha 1e31", "limit"},
      {"--stride 0", "too small"},
      {"--samples 1e7", "limit"},
      {"--min-peak 80", "percent sign"},
      {"--min-peak ''", "percentage"},
      {"--op sleep --duration 100", "units"},
      {"--op mod2 --type f32", "mod2 takes i8"},
      {"--op h2d --backend cpu", "the cpu back end has no h2d"},
      {"--op permute --n 1000", "power of two"},
      {"--input missing.npy", "missing.npy"},
      {"--kernel empty.cl", "one --op"},
      {"--op copy --kernel empty.cl", "it is empty"},
      {"--op copy --kernel wide.cl", "UTF-16"},
      {"--op copy --kernel missing.cl:name", "'missing.cl': No such file"},
      {"--op copy --kernel .", "Is a directory"},
      {"--backend cpu --n 8 --dump here", "--dump takes one case"},
      {"--backend cpu --device opencl:0", "leaves out"},
      {"--backend cpu check", "must come after the command"}};
  for (const auto& [arguments, cause] : refusals) expect_refusal(arguments, cause);
}

TEST_F(CommandLine, NotesWhatMayNotBeMeant) {
  const Outcome outcome = run("check --backend cpu --op copy --type u8 --n 16,777,216 --alpha 3");
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.err, HasSubstr("is a list of 3 values"));
  EXPECT_THAT(outcome.err, HasSubstr("--alpha applies to no case"));
  EXPECT_EQ(run("check -q --backend cpu --op copy --type u8 --n 16,777,216").err, "");
}

TEST_F(CommandLine, NeverFallsBackFromWhatIsAbsent) {
  set_variable("CUDA_VISIBLE_DEVICES", "");
  for (const char* arguments : {"--backend cuda", "--device cuda:0", "--backend cpu --device 7"}) {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 3) << outcome;
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_EQ(results("--backend cuda,cpu --op copy --n 8 --samples 1", 3).results.size(), 1U);
}

TEST_F(CommandLine, ListSaysWhyCudaHasNoDevice) {
  if (!run("--version").out.contains("cuda")) GTEST_SKIP() << "built without CUDA";
  set_variable("LD_LIBRARY_PATH", DEVICELESS_CUDA_DIR);
  set_variable("CUDA_VISIBLE_DEVICES", "");
  const std::map<std::string, std::string> causes{
      {"0", "no NVIDIA driver"},
      {"10020", "supports CUDA 10.2, and this build needs CUDA 1"},
      {"99000", "hides every GPU"}};
  for (const auto& [version, cause] : causes) {
    set_variable("FAKE_CUDA_VERSION", version);
    EXPECT_THAT(run("list --backend cuda --format json").out, HasSubstr(cause));
  }
}

TEST_F(CommandLine, GatesASingleRun) {
  const std::string small = "--backend cpu --op copy --n 8 --samples 1 ";
  EXPECT_EQ(run(small + "--expect-devices 1").status, 0);
  EXPECT_EQ(run(small + "--expect-devices 2").status, 4);
  EXPECT_EQ(run(small + "--min-peak 1%").status, 4);
}

TEST_F(CommandLine, ChecksEveryTypeAndPatternWithoutTiming) {
  std::set<std::pair<Type, Pattern>> seen;
  for (const Result& row : results("check --backend cpu --op max_element").results) {
    EXPECT_EQ(row.status, Status::ok);
    EXPECT_FALSE(row.wall_s);
    seen.emplace(row.type.value(), row.pattern.value());
  }
  EXPECT_EQ(seen.size(), 60U);
}

TEST_F(CommandLine, ReadsBackWhatItDumped) {
  const std::string work = "--backend cpu --op axpy --stride 2:3 --samples 1 ";
  ASSERT_EQ(run(work + "--n 145 --dump first/deep").status, 0);
  const auto again =
      results(work + "--input first/deep/x.npy --input first/deep/y.npy --dump second");
  EXPECT_EQ(again.results.at(0).n, 145U);
  EXPECT_EQ(read("second/out.npy"), read("first/deep/out.npy"));
  expect_refusal("--op axpy --input first/deep/x.npy", "once for each");
  expect_refusal("--op add --input first/deep/x.npy --input first/deep/y.npy", "n = 290");
  expect_refusal("--op copy --input first/deep/x.npy --type f64", "differs from --type");
  expect_refusal("--op copy --input first/deep/x.npy --n 3", "differs from --n");
}

TEST_F(CommandLine, ShowsProgressOnATerminalAlone) {
  const std::string command = "gpubench --backend cpu --op copy --n 8,9 --samples 1 >/dev/null";
  EXPECT_EQ(shell(command).err, "");
  if (shell("command -v script").status != 0) GTEST_SKIP() << "script(1) is not installed";
  EXPECT_THAT(shell("TERM=xterm script -qec '" + command + "' /dev/null").out,
              HasSubstr("[2/2] cpu:0"));
}

TEST_F(CommandLine, HelpIsShortAndLoadsNoDriver) {
  const Outcome help = shell("LD_DEBUG=files gpubench --help");
  EXPECT_EQ(help.status, 0);
  EXPECT_THAT(help.err, Not(HasSubstr("dynamically loaded")));
  EXPECT_LE(std::ranges::count(help.out, '\n'), 70);
  EXPECT_THAT(help.out.substr(help.out.rfind("\n\n")), testing::StartsWith("\n\nExamples:"));
  EXPECT_EQ(shell("for c in '' list check; do gpubench $c --help; done | grep '.\\{101\\}'").out,
            "");
  EXPECT_THAT(run("--version").out, testing::ContainsRegex("commit .*\nback ends: .*cpu"));
}

TEST_F(CommandLine, CompletesCommandsOptionsAndValues) {
  const auto offers = [&](const std::string& words) {
    return shell("source <(gpubench completion); COMP_WORDS=(gpubench " + words +
                 "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _gpubench; echo ${COMPREPLY[*]}")
        .out;
  };
  EXPECT_EQ(offers("ch"), "check\n");
  EXPECT_EQ(offers("check --no"), "--no-guards\n");
  EXPECT_EQ(offers("--op copy,ma"), "copy,max_element\n");
  EXPECT_EQ(offers("--out ''"), "\n");
}

TEST_F(CommandLine, TheManPageHasEveryOption) {
  const Outcome missing = shell(
      "gpubench man | tr -d '\\\\' >page; for c in '' list check; do gpubench $c --help; done |"
      "grep -oE -- '--[a-z-]+' | sort -u | tee options | while read -r o; do grep -qe $o page || "
      "echo $o; done");
  EXPECT_THAT(read("options"), HasSubstr("--max-time"));
  EXPECT_EQ(missing.out, "");
}

}  // namespace
}  // namespace gpubench
