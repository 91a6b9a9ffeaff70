#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <sstream>

#include "core/report/anonymise.hpp"
#include "core/report/collection.hpp"
#include "core/report/format.hpp"
#include "core/report/json.hpp"
#include "core/report/text.hpp"
#include "tests/support/runs.hpp"

namespace gpubench::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

std::string table_of(std::vector<Result> rows) {
  return render(run_of(std::move(rows)), Format::table);
}

TEST(Json, KeepsEveryValueExactly) {
  Result row = row_of(card(), 100);
  row.seed = UINT64_MAX;
  row.params = {{"alpha", 0.1}, {"flag", true}, {"offset", INT64_MIN}, {"to", "f64"}};
  for (const Value value :
       {Value{UINT64_MAX}, Value{INT64_MIN + 1}, Value{2.0}, Value{-HUGE_VAL}}) {
    row.answer = Answer{UINT64_MAX - 1, value};
    const auto back = from_json_line<Result>(to_json_line(row));
    EXPECT_EQ(back.answer.value().value, value);
    EXPECT_EQ(back.answer.value().index, UINT64_MAX - 1);
    EXPECT_EQ(back.params, row.params);
    EXPECT_EQ(back.wall_s.value().samples, row.wall_s.value().samples);
    EXPECT_EQ(to_json_line(back), to_json_line(row));
  }
}

TEST(Json, WritesNonFiniteValuesAsStringsAndReplacesStrayBytes) {
  Result row = row_of(card(), 100);
  row.answer = Answer{1, -std::nan("")};
  row.reason = "a\xFF\nb";
  const std::string line = to_json_line(row);
  EXPECT_THAT(line, AllOf(HasSubstr(R"("value": "nan")"), HasSubstr(R"("a\ufffd\nb")")));
  EXPECT_TRUE(std::isnan(std::get<double>(from_json_line<Result>(line).answer.value().value)));
}

TEST(Json, NamesThePlaceOfAFault) {
  const auto refusal = [](const char* from, const char* to) -> std::string {
    try {
      parse_run(boost::replace_first_copy(to_json(run_of({row_of(card(), 100)})), from, to));
    } catch (const UsageError& error) {
      return error.what();
    }
    return "accepted";
  };
  EXPECT_EQ(refusal(R"("op")", R"("later": {"a": [1]}, "op")"), "accepted");
  EXPECT_EQ(refusal(R"("n": 10000000)", R"("n": 1e7)"), "accepted");
  EXPECT_EQ(refusal(R"("op")", R"("po")"), ".results[0].op is missing");
  EXPECT_THAT(refusal(R"("n": )", R"("n": -)"), HasSubstr(".results[0].n should be a whole"));
  EXPECT_THAT(refusal(R"("ok")", R"("fine")"), HasSubstr(".status should be one of ok, wrong"));
  EXPECT_THAT(refusal(R"("median": )", R"("median": -)"), HasSubstr("negative"));
  EXPECT_THAT(refusal(R"("median": )", R"("median": 1e999, "x": )"), HasSubstr("overflow"));
  EXPECT_THAT(refusal("cuda:0", "cuda:1"), HasSubstr("names a device"));
}

TEST(Table, RanksACaseOnTheClockThatAllItsRowsHave) {
  const Result tuned = row_of(card(), 90);
  EXPECT_THAT(table_of({row_of(card(), 180, "copy", "naive"), tuned}),
              ContainsRegex("tuned .* 1.00x.*naive .* 2.00x"));
  EXPECT_THAT(table_of({tuned, on_wall_clock(row_of(card(), 95, "copy", "thrust"))}),
              ContainsRegex("thrust .* 1.00x +ok +wall.*tuned .* 100.0 us .* 1.05x"));
}

TEST(Table, ShowsAUsersKernelAsAShareOfTunedAndOfCopy) {
  Result user = row_of(card(), 400, "permute", "user");
  user.params = {{"block", "32x8"}, {"kernel", "mine.cu"}};
  EXPECT_THAT(table_of({row_of(card(), 100), row_of(card(), 200, "permute"), user}),
              HasSubstr("50.0% of tuned, 25.0% of tuned copy"));
}

TEST(Table, ShowsTheTailOfALaunchAndNoSize) {
  Result launch = on_wall_clock(row_of(card(), 8, "launch", "sync"));
  launch.type.reset();
  launch.n = launch.bytes = std::nullopt;
  launch.bytes_per_s = launch.peak_fraction = std::nullopt;
  launch.wall_s.value().p95 = 9e-6;
  launch.wall_s.value().p99 = 12e-6;
  EXPECT_THAT(table_of({launch}), ContainsRegex("op +impl +time +noise +p95 +p99 +verdict\n"
                                                "launch +sync +8.000 us .* 9.000 us +12.00 us"));
}

TEST(Table, ShowsAnswersFlagsAndWhatWentWrong) {
  Result found = row_of(card(), 50, "max_element");
  found.answer = Answer{4294967296, 0.75};
  found.in_cache = found.above_peak = true;
  found.warnings = {"noisy"};
  Result wrong = ended_as(Status::wrong, row_of(card(), 100));
  wrong.mismatch = Mismatch{"out", 7, 1.5, 2.5};
  wrong.reason = "out[7] is 2.5, expected 1.5";
  wrong.reproduce = "gpubench --op copy";
  EXPECT_THAT(table_of({found, wrong}),
              AllOf(HasSubstr("160.0%"), HasSubstr("in cache, above peak, x[4294967296] = 0.75"),
                    HasSubstr("warning: noisy"), HasSubstr("out[7] is 2.5, expected 1.5"),
                    HasSubstr("reproduce: gpubench --op copy")));
}

TEST(Table, GivesAWarningThatRowsShareOnce) {
  std::vector rows{row_of(card(), 100), row_of(card(), 100, "axpy")};
  for (Result& row : rows) row.warnings = {"throttled"};
  EXPECT_THAT(table_of(rows),
              ContainsRegex(R"(ok  \[1\].axpy.*ok  \[1\].\[1\] warning: throttled.$)"));
}

TEST(Table, FitsAHundredColumnsWhateverItHolds) {
  Device device = card(1, "opencl");
  device.name = std::string(300, 'n');
  Result row = row_of(device, 100, "permute", "gridstride", 1'099'511'627'001);
  row.params = {{"perm", std::string(150, 'p')}, {"block", "32x8x2"}, {"grid", "65536x65536"}};
  row.warnings = {std::string(250, 'w')};
  std::istringstream table(render(run_of({row, row}, {card(), device}), Format::table));
  for (std::string line; std::getline(table, line);) EXPECT_LE(line.size(), 100) << line;
  EXPECT_GE(std::ranges::count(table.str(), 'p'), 300);
}

TEST(Table, SumsUpACheckAndListsOnlyItsFailures) {
  gpubench::Run run = run_of(std::vector(2000, ended_as(Status::ok, row_of(card(), 1))));
  run.results.push_back(ended_as(Status::wrong, row_of(card(), 1, "copy", "naive", 1025)));
  run.mode = Mode::check;
  const std::string table = render(run, Format::table);
  EXPECT_THAT(table, ContainsRegex("cuda:0 +copy +2000 +1 +0 .*1025 +naive +wrong"));
  EXPECT_LT(std::ranges::count(table, '\n'), 12);
}

TEST(Formats, KeepHostileTextAsText) {
  const std::string hostile = "=cmd|\"x\",<script>'&\x1b[31m\n\xC2\x9B\xFF";
  Device device = card();
  device.name = hostile;
  Result row = row_of(device, 100);
  row.params["kernel"] = hostile;
  row.warnings = {hostile};
  Result larger = row;
  larger.n = row.n.value() * 2;
  const gpubench::Run run = run_of({row, larger}, {device});
  for (const Format format : all_values<Format>()) {
    EXPECT_EQ(render(run, format).find_first_of("\x1b\x9B\xFF"), std::string::npos) << name(format);
  }
  for (const Format format : {Format::html, Format::junit, Format::markdown}) {
    EXPECT_THAT(render(run, format), AllOf(HasSubstr("script"), Not(HasSubstr("<script"))));
  }
  EXPECT_THAT(render(run, Format::markdown), Not(HasSubstr("cmd|")));
  EXPECT_THAT(render(run, Format::csv), HasSubstr(R"(,"'=cmd|""x"",<script>'&\x1b[31m\x0a)"));
}

TEST(Formats, LeaveANegativeAnswerANumberInCsv) {
  Result row = row_of(card(), 100, "dot");
  row.answer = Answer{std::nullopt, -1.5};
  EXPECT_THAT(render(run_of({row}), Format::csv), HasSubstr(",ok,,-1.5,"));
}

TEST(Formats, GiveGoogleBenchmarkOnlyTimedRowsInNanoseconds) {
  const gpubench::Run run =
      run_of({row_of(card(), 2000), ended_as(Status::wrong, row_of(card(), 1, "axpy"))});
  EXPECT_THAT(render(run, Format::gbench),
              AllOf(HasSubstr(R"("name": "cuda:0/copy/f32/10000000/tuned")"),
                    ContainsRegex(R"("real_time": 2000000[.,].*"time_unit": "ns")"),
                    Not(HasSubstr("axpy"))));
}

TEST(Formats, ShowAFailedGateAndAnIncompleteRunInJunit) {
  gpubench::Run run =
      run_of({row_of(card(), 100), ended_as(Status::unsupported, row_of(card(), 1))});
  EXPECT_THAT(render(run, Format::junit), HasSubstr(R"("2" failures="0" errors="0" skipped="1")"));
  EXPECT_THAT(render(run, Format::junit, {.min_peak = 0.9}), HasSubstr(R"("3" failures="1")"));
  run.complete = false;
  EXPECT_THAT(render(run, Format::junit), HasSubstr(R"(failures="1")"));
}

TEST(Anonymous, LeavesNoHostAddressOrFolder) {
  gpubench::Run run = run_of({row_of(card(), 100)});
  run.host = "gpu.secret.example";
  run.devices[0].uuid = "secret-uuid";
  run.command = {
      "/opt/secret/gpubench",           "--out", "secret.json", "--device=10:00.0", "--op", "copy",
      "--kernel=/home/a secret/mine.cu"};
  run.results[0].params["kernel"] = "/home/a secret/mine.cu";
  run.results[0].warnings = {
      "gpu: gpubench read '/home/a secret/mine.cu' and /secret/lib.so at "
      "0000:10:00.0, 5 GB/s"};
  anonymise(run);
  EXPECT_THAT(to_json(run), AllOf(Not(HasSubstr("secret")), Not(HasSubstr("10:00"))));
  EXPECT_EQ(join(run.command, " "), "gpubench --op copy --kernel=mine.cu");
  EXPECT_EQ(run.results[0].warnings[0], "HOST: gpubench read 'mine.cu' and lib.so at PCI, 5 GB/s");
}

}  // namespace
}  // namespace gpubench::test
