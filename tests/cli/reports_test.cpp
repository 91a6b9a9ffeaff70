#include "core/report/format.hpp"
#include "core/report/json.hpp"
#include "tests/cli/harness.hpp"
#include "tests/support/runs.hpp"

namespace gpubench::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::StartsWith;

class Reports : public Cli {
 protected:
  /// The fixture was written by version 0.1.0. Never change it: every later version must open it.
  Reports() { EXPECT_EQ(shell(R"(cp "$SOURCE/tests/data/schema-1.json" old.json)").status, 0); }

  [[nodiscard]] bool has_program(const std::string& name) const {
    return shell("command -v " + name).status == 0;
  }

  void expect(const std::string& command, int status, const std::string& pattern) const {
    const Outcome outcome = shell(command);
    EXPECT_EQ(outcome.status, status) << command << outcome;
    EXPECT_THAT(outcome.out + outcome.err, ContainsRegex(pattern)) << command;
  }

  void expect_same_as_old(const std::string& command) const {
    const Outcome changed = shell(command + " && gpubench report new.json --format csv");
    EXPECT_EQ(changed.status, 0) << changed;
    EXPECT_EQ(changed.out, run("report old.json --format csv").out) << command;
  }
};

TEST_F(Reports, OpenAFileOfSchemaOneInEveryFormat) {
  const gpubench::Run old = results("report old.json");
  ASSERT_EQ(old.results.size(), 16);
  EXPECT_EQ(old.results[0].bytes, 32768);
  EXPECT_EQ(old.results[0].wall_s.value().median, 6.1407e-05);
  for (const Format format : all_values<Format>()) {
    expect(fmt::format("gpubench report old.json --format {}", name(format)), 0, "max_element");
  }
  expect("gpubench compare old.json old.json --threshold 5%", 0, "Passed");
}

TEST_F(Reports, ReadAFileAsEditorsSaveIt) {
  expect_same_as_old(R"(sed 's/$/\r/' old.json >new.json)");
  expect_same_as_old(R"((printf '\xef\xbb\xbf'; cat old.json) >new.json)");
}

TEST_F(Reports, ReadAFileThatWentThroughJq) {
  if (!has_program("jq")) GTEST_SKIP() << "jq is not installed";
  expect_same_as_old("jq --sort-keys . old.json >new.json");
  expect_same_as_old("jq -c 'del(.. | nulls)' old.json >new.json");
}

TEST_F(Reports, RefuseABadFileWithItsNameAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> files{
      {"", "it is empty"},
      {read("old.json").substr(0, 700), "it is truncated"},
      {"op,n\ncopy,1\n", "it is not JSON"},
      {R"({"benchmarks": []})", "it is not a gpubench result file"},
      {"[1]", "it is not a gpubench result file"},
      {R"({"schema": 2})", "it has schema 2"},
      {R"({"schema": 1, "devices": []})", ".results is missing"},
      {std::string(1'000'000, '['), "it is nested more than 64"},
      {"\xFF\xFE{", "it is in UTF-16"},
  };
  for (const auto& [contents, cause] : files) {
    write("bad.json", contents);
    expect_refusal("report bad.json", "bad.json: " + cause);
    expect_refusal("compare old.json bad.json", "bad.json: " + cause);
  }
  expect_refusal("report absent.json", "absent.json: No such file");
  expect_refusal("report .", "Is a directory");
  expect("truncate -s 513M big.json && gpubench report big.json", 2, "512 MiB");
}

TEST_F(Reports, GateWithTheExitStatus) {
  write("base.json", to_json(host_of("n1", {100})));
  write("slow.json", to_json(host_of("n2", {110})));
  expect("gpubench compare base.json slow.json", 0, "1.10x");
  expect("gpubench compare base.json slow.json --threshold 5% --out gate.xml", 4, "1 row slower");
  EXPECT_THAT(read("gate.xml"), HasSubstr(R"(<failure message="slower: 1.10x")"));
  expect("gpubench compare base.json slow.json --threshold 20% --format json", 0, "\"same\"");
  expect("gpubench report base.json slow.json --outliers 5%", 4, "n2 +cuda:0 +0000:10:00.0");
  expect("gpubench report base.json slow.json --expect-hosts 2", 0, "Passed");
  expect("gpubench report base.json slow.json --expect-hosts 3", 4, "only 2 hosts");
  expect("gpubench report base.json slow.json", 0, "base/cuda:0.*slow/cuda:0");
  expect_refusal("compare base.json", "two result files");
}

TEST_F(Reports, SaveEachFileInTheFormatOfItsExtension) {
  expect("gpubench report old.json --out a/b.CSV --out b.md --out b.gbench.json --out b.html", 0,
         "ok");
  EXPECT_THAT(read("a/b.CSV"), StartsWith("host,op,"));
  EXPECT_THAT(read("b.md"), HasSubstr("|---|"));
  EXPECT_THAT(read("b.gbench.json"), StartsWith(R"({"context")"));
  EXPECT_THAT(read("b.html"), StartsWith("<!DOCTYPE html>"));
  expect_refusal("report old.json --out b.xlsx", "names no format");
  expect_refusal("compare old.json old.json --out ./old.json", "would replace");
}

TEST_F(Reports, KeepAnEarlierFileWhenTheDiskIsFull) {
  write("out/saved.json", "earlier");
  expect("set -o pipefail; (ulimit -f 1; gpubench report old.json --out out/saved.json) | cat", 5,
         "max_element.*cannot save out/saved.json");
  EXPECT_EQ(shell("ls -A out; cat out/*").out, "saved.json\nearlier");
  expect("gpubench report old.json >/dev/full", 5, "standard output: No space left");
  expect("exec 3> >(:); wait $!; gpubench report old.json >&3", 5, "standard output: Broken pipe");
}

TEST_F(Reports, IgnoreALocaleWithDecimalCommas) {
  if (shell("localedef -i de_DE -f ISO-8859-1 ./de_DE").status != 0) {
    GTEST_SKIP() << "the locales package is not installed";
  }
  const std::string german = "env LOCPATH=$PWD LC_ALL=de_DE ";
  ASSERT_EQ(shell(german + "printf %.1f 1").out, "1,0");
  for (const Format format : all_values<Format>()) {
    const std::string command = fmt::format("gpubench report old.json --format {}", name(format));
    EXPECT_EQ(shell(german + command).out, shell(command).out) << name(format);
  }
}

TEST_F(Reports, JudgeTheRanksOfARealMpirun) {
  if (!has_program("ompi_info")) GTEST_SKIP() << "Open MPI is not installed";
  set_variable("OMPI_MCA_oob_tcp_if_include", "lo");
  const std::string ranks =
      "mpirun --allow-run-as-root --oversubscribe -n 3 gpubench --backend cpu --device all "
      "--op copy --n 2^16 --samples 9 --out ";
  expect(ranks + "'r/{host}-{rank}.json'", 0, "copy");
  EXPECT_EQ(shell("ls r").out, shell(R"(printf '%s\n' "$HOSTNAME"-{0,1,2}.json)").out);
  expect("gpubench report r/*.json --expect-hosts 1", 0, "tuned +1 .*Passed");
  // The ranks shared one device, which is no peer of itself.
  expect("gpubench report r/*.json --outliers 5%", 4, "no two like devices");
  expect("gpubench report r/*.json --expect-hosts 2", 4, "only 1 host");
  expect(ranks + "'{host}.json'", 2, "would overwrite");
}

TEST_F(Reports, DrawAPageThatFitsAPhoneInLightAndDark) {
  if (!has_program("chromium")) GTEST_SKIP() << "Chromium is not installed";
  gpubench::Run hostile = parse_run(read("old.json"));
  hostile.devices[0].name = "<img src=x><script>1</script>" + std::string(200, 'w');
  write("hostile.json", to_json(hostile));
  const Outcome outcome = shell(
      R"(gpubench report hostile.json --format html >page.html && cp "$SOURCE/tests/data/probe.html" . &&
         HOME=$PWD chromium --headless --no-sandbox --disable-gpu --allow-file-access-from-files \
           --disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' --dump-dom probe.html)");
  for (const char* scheme : {"light on rgb(255, 255, 255)", "dark on rgb(20, 23, 27)"}) {
    EXPECT_THAT(
        outcome.out,
        HasSubstr(fmt::format("{}: overflow 0, foreign 0, rows {}, curves 4, bars 11, samples 15",
                              scheme, hostile.results.size())))
        << outcome;
  }
}

}  // namespace
}  // namespace gpubench::test
