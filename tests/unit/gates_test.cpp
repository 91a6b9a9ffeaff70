#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "core/report/change.hpp"
#include "core/report/comparison.hpp"
#include "core/report/fleet.hpp"
#include "tests/support/runs.hpp"

namespace gpubench::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

struct Report {
  ExitStatus status;
  std::string table;
};

Report compare(const Run& base, const Run& other, std::optional<double> threshold = 0.05) {
  const std::vector<SavedRun> files{{"a.json", base, "A"}, {"b.json", other, "B"}};
  const Comparison comparison{files, threshold};
  return {judge(comparison).status, to_table(comparison_document(comparison, Audience::people))};
}

Report compare(const Result& base, const Result& other) {
  return compare(run_of({base}), run_of({other}));
}

Report fleet_of(const std::vector<Run>& runs, const FleetGates& gates = {.outliers = 0.05}) {
  std::vector<SavedRun> files;
  files.reserve(runs.size());
  for (const Run& run : runs) files.push_back({run.host + ".json", run});
  const Fleet fleet = survey(files, gates);
  return {fleet.verdict.status, to_table(fleet_document(fleet, Audience::people))};
}

void expect(const Report& report, ExitStatus status, const char* pattern) {
  EXPECT_EQ(report.status, status) << report.table;
  EXPECT_THAT(report.table, ContainsRegex(pattern));
}

constexpr ExitStatus passes = ExitStatus::success;
constexpr ExitStatus fails = ExitStatus::gate_failed;

Result taking(double microseconds, const std::string& op = "copy") {
  return row_of(card(), microseconds, op);
}

TEST(Threshold, Fails110AndPasses101And90OnEitherClock) {
  for (const bool wall : {false, true}) {
    const auto row = [&](double time) { return wall ? on_wall_clock(taking(time)) : taking(time); };
    expect(compare(row(100), row(110)), fails, "1.10x.* slower");
    expect(compare(row(100), row(101)), passes, "1.01x.* same");
    expect(compare(row(100), row(90)), passes, "0.90x.* faster");
  }
}

TEST(Threshold, FailsARowThatIsNoLongerOk) {
  const auto now = [](Status status) {
    return compare(run_of({taking(100), taking(100, "axpy")}),
                   run_of({taking(100), ended_as(status, taking(100, "axpy"))}));
  };
  expect(now(Status::wrong), ExitStatus::wrong, "1 row wrong");
  expect(now(Status::unsupported), fails, "1 row unsupported");
  expect(now(Status::timeout), ExitStatus::failure, "1 row timeout");
  expect(compare(run_of({taking(100), taking(100, "axpy")}), run_of({taking(100)})), fails,
         "axpy.* missing");
}

TEST(Threshold, PassesAndNamesRowsThatAreNewOrMended) {
  const Report report = compare(run_of({taking(100), ended_as(Status::wrong, taking(1, "add"))}),
                                run_of({taking(100), taking(1, "add"), taking(100, "axpy")}));
  expect(report, passes, "newly ok");
  expect(report, passes, "axpy.*not in A");
}

TEST(Threshold, FailsWithNothingInCommonOrAnIncompleteRun) {
  expect(compare(run_of({}), run_of({taking(100)})), fails, "no timed row in common");
  gpubench::Run cut = run_of({taking(100)});
  cut.complete = false;
  expect(compare(cut, run_of({taking(100)})), fails, "a.json is incomplete");
  expect(compare(run_of({taking(100)}), cut), fails, "b.json is incomplete");
}

TEST(Threshold, FailsAnInconclusiveRowOnlyPastTheThreshold) {
  const auto noisy = [](double microseconds) {
    Result row = taking(microseconds);
    row.device_s->low *= 0.8;
    row.device_s->high *= 1.2;
    return row;
  };
  expect(compare(noisy(100), noisy(110)), fails, "inconclusive.*to settle it");
  expect(compare(noisy(100), noisy(103)), passes, "inconclusive");
}

TEST(Threshold, DoubtsARunThatDrifts) {
  Result drifting = taking(110);
  std::vector<double> samples(300, 110e-6);
  std::fill_n(samples.begin(), 100, 99e-6);
  drifting.device_s = summarise(samples);
  ASSERT_EQ(noise(*drifting.device_s), 0);
  expect(compare(taking(100), drifting), fails, "inconclusive");
}

TEST(Threshold, TellsASlowdownFromTheNoiseBetweenRuns) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> share(-1, 1);
  const auto call = [](const Result& base, const Result& other) {
    return trend_of(change_between(base, other, *base.clock), 0.05);
  };
  for (int rerun = 0; rerun < 200; ++rerun) {
    const double drift = 1 + 0.01 * share(random);
    EXPECT_EQ(call(taking(100), taking(100 * drift)), Trend::same);
    EXPECT_EQ(call(taking(100), taking(110 * drift)), Trend::slower);
    EXPECT_NE(call(taking(3), taking(3 * drift + 0.3 * share(random))), Trend::slower);
    EXPECT_NE(call(on_wall_clock(taking(8)), on_wall_clock(taking(8 + share(random)))),
              Trend::slower);
  }
}

TEST(Compare, UsesOneKindOfClockOnBothSides) {
  expect(compare(taking(100), on_wall_clock(taking(110))), passes, "1.00x.*wall clock");
}

TEST(Compare, ComparesRatesOnlyWhereAutoChoseTheSize) {
  Result larger = row_of(card(), 200, "copy", "tuned", 20'000'000);
  expect(compare(taking(100), larger), fails, "not in A");
  larger.auto_n = true;
  expect(compare(run_of({taking(100)}), run_of({larger}), std::nullopt), passes,
         "1.00x.*rates are compared");
  expect(compare(taking(100), larger), fails, "not in A");
  Result smaller = taking(100);
  smaller.auto_n = true;
  expect(compare(smaller, larger), passes, "1.00x.*rates are compared");
}

TEST(Compare, LetsNoOtherSetupStandInAtAGate) {
  Result warm = taking(50);
  warm.cache = Cache::warm;
  expect(compare(taking(100), warm), fails, "missing");
  Result threaded = taking(50);
  threaded.params["threads"] = std::int64_t{8};
  expect(compare(taking(100), threaded), fails, "missing");
}

TEST(Compare, SetsAnAutoSizeAgainstTheNearestOfASweep) {
  const gpubench::Run sweep = run_of({row_of(card(), 5, "copy", "tuned", 1024), taking(100)});
  gpubench::Run chosen = run_of({row_of(card(), 200, "copy", "tuned", 20'000'000)});
  chosen.results[0].auto_n = true;
  expect(compare(sweep, chosen, std::nullopt), passes, " 1.00x");
  expect(compare(chosen, sweep, std::nullopt), passes, " 1.00x");
}

TEST(Compare, ShowsTheDifferencesThatMatter) {
  gpubench::Run base = run_of({taking(100)});
  base.devices[0].ecc = true;
  gpubench::Run other = base;
  other.version = "0.2.0";
  other.devices[0].driver = "2.0";
  other.devices[0].ecc = false;
  other.results[0].cache = Cache::warm;
  EXPECT_THAT(compare(base, other, std::nullopt).table,
              AllOf(HasSubstr("0.1.0 in A, 0.2.0 in B"), HasSubstr("Driver differs: 1.0 in A"),
                    HasSubstr("ECC differs"), HasSubstr("cold in A, warm in B")));
}

TEST(Compare, PairsAcrossBackEndsUnlessThatHidesALostOne) {
  const Device opencl = card(0, "opencl");
  const Device cpu = card(0, "cpu");
  expect(compare(run_of({taking(100)}), run_of({row_of(opencl, 200)}, {opencl}), std::nullopt),
         passes, "B/opencl:0.* 2.00x");
  expect(compare(run_of({taking(100), row_of(cpu, 900)}, {card(), cpu}),
                 run_of({row_of(opencl, 100), row_of(cpu, 900)}, {opencl, cpu})),
         fails, "1 row missing");
}

TEST(Compare, FollowsACardWhoseNumberChanged) {
  gpubench::Run swapped = host_of("node", {200, 100});
  std::swap(swapped.devices[0].pci, swapped.devices[1].pci);
  expect(compare(host_of("node", {100, 200}), swapped), passes, "Passed");
  expect(compare(host_of("node", {100, 100}), host_of("node", {100})), fails, "1 row missing");
  gpubench::Run replaced = host_of("node", {100, 100});
  replaced.devices[1].pci = replaced.devices[0].pci;
  replaced.devices[0].pci = "0000:aa:00.0";
  expect(compare(host_of("node", {100, 100}), replaced), passes, "Passed");
}

TEST(Fleet, NamesTheOneOfEightAtAThirdOfTheSpeed) {
  const Report report = fleet_of({host_of("n1", {100, 101, 99, 100, 100, 300, 102, 100})});
  expect(report, fails, "n1 +cuda:5 +0000:15:00.0 .* slow");
  EXPECT_THAT(report.table, Not(ContainsRegex("cuda:[^5]")));
}

TEST(Fleet, IsNotFooledByAnOutlierThatDragsTheMean) {
  expect(fleet_of({host_of("n1", {100, 100, 110, 100, 10'000})}), fails, "cuda:2 [^\n]* slow");
  expect(fleet_of({host_of("n1", {100, 101, 100, 10})}), passes, "Passed");
  expect(fleet_of({host_of("n1", {100}), host_of("n2", {107})}), fails, "slow on 1 host: n2");
}

TEST(Fleet, GivesEachDeviceOneVote) {
  const gpubench::Run slow = host_of("n3", {200});
  expect(fleet_of({host_of("n1", {100}), host_of("n2", {100}), slow, slow, slow}), fails,
         "slow on 1 host: n3");
  expect(fleet_of({slow, slow}), fails, "no two like devices");
}

TEST(Fleet, NamesAHostThatWasOnlyChecked) {
  gpubench::Run checked = host_of("n2", {100, 100});
  for (Result& row : checked.results) {
    row.wall_s.reset();
    row.device_s.reset();
  }
  expect(fleet_of({host_of("n1", {100, 100}), checked}), fails, "missing on 1 host: n2");
}

TEST(Fleet, ComparesOnlyLikeDevicesAndNeedsSome) {
  gpubench::Run older = host_of("n2", {300, 300});
  for (Device& device : older.devices) device.name = "Card 1000";
  expect(fleet_of({host_of("n1", {100, 100, 100}), older}), passes, "no fault on 2 hosts");
  expect(fleet_of({host_of("n1", {100})}), fails, "no two like devices");
}

TEST(Fleet, NamesWhatIsMissing) {
  const gpubench::Run first = host_of("n1", {100, 100});
  const gpubench::Run second = host_of("n2", {100, 100});
  expect(fleet_of({first, second}, {.expect_hosts = 3}), fails, "only 2 hosts");
  expect(fleet_of({first, second, host_of("n3", {100})}), fails, "n3 .*none at 0000:11:00.0");

  const Device cpu = card(0, "cpu");
  expect(fleet_of({first, second, run_of({row_of(cpu, 900)}, {cpu})}), fails, "no gpu on cuda");

  gpubench::Run third = host_of("n3", {100, 100});
  third.results.pop_back();
  expect(fleet_of({first, second, third}), fails, "n3 +cuda:1 +0000:11:00.0 .* missing");
}

TEST(Fleet, NamesWrongBrokenAndIncompleteRuns) {
  const auto with = [](Status status) {
    gpubench::Run run = host_of("n1", {100, 100, 100});
    run.results[1] = ended_as(status, run.results[1]);
    return fleet_of({run});
  };
  expect(with(Status::wrong), ExitStatus::wrong, "0000:11:00.0 .* wrong");
  expect(with(Status::error), ExitStatus::failure, "0000:11:00.0 .* error");
  expect(with(Status::unsupported), fails, "0000:11:00.0 .* unsupported");
  gpubench::Run cut = host_of("n1", {100, 100});
  cut.complete = false;
  expect(fleet_of({cut}), fails, "incomplete on 1 host");
}

TEST(Fleet, TellsApartCardsThatEachRankSeesAsItsFirst) {
  std::vector ranks(3, host_of("n1", {100}));
  ranks[1].devices[0].pci = "0000:aa:00.0";
  ranks[2].devices[0].pci = "0000:bb:00.0";
  expect(fleet_of(ranks), passes, "3 devices");
}

TEST(SingleRun, FailsSevenDevicesWhereEightAreExpected) {
  gpubench::Run run = host_of("n1", std::vector(7, 100.0));
  EXPECT_EQ(judge(run, {.expect_devices = 7}).status, passes);
  EXPECT_EQ(judge(run, {.expect_devices = 8}).status, fails);
  // Neither a card's second back end nor the CPU makes up the number.
  run.results.push_back(row_of(run.devices.emplace_back(card(0, "opencl")), 100));
  run.results.push_back(row_of(run.devices.emplace_back(card(0, "cpu")), 100));
  run.devices.back().kind = DeviceKind::cpu;
  EXPECT_EQ(judge(run, {.expect_devices = 8}).status, fails);
}

TEST(SingleRun, PassesMinPeakOnlyOnAKnownShareOfTheMemorysRate) {
  gpubench::Run run = run_of({taking(100), taking(900, "h2d")});
  run.results[1].peak_fraction.reset();
  EXPECT_EQ(judge(run, {.min_peak = 0.79}).status, passes);
  EXPECT_EQ(judge(run, {.min_peak = 0.81}).status, fails);
  const auto changed = [&](const auto& change) {
    gpubench::Run copy = run;
    change(copy);
    return judge(copy, {.min_peak = 0.1}).status;
  };
  EXPECT_EQ(changed([](auto& copy) { copy.devices[0].peak_bytes_per_s.reset(); }), fails);
  EXPECT_EQ(changed([](auto& copy) { copy.results[0].in_cache = true; }), fails);
  EXPECT_EQ(changed([](auto& copy) { copy.results.erase(copy.results.begin()); }), fails);
  EXPECT_EQ(changed([](auto& copy) { copy.complete = false; }), fails);
}

TEST(SingleRun, PutsWrongBeforeFailureBeforeGatesBeforeNothingMeasured) {
  gpubench::Run run = run_of({ended_as(Status::unsupported, taking(1))});
  EXPECT_EQ(judge(run).status, ExitStatus::absent);
  EXPECT_EQ(judge(run, {.expect_devices = 1}).status, fails);
  run.results.push_back(ended_as(Status::error, taking(1)));
  EXPECT_EQ(judge(run, {.expect_devices = 1}).status, ExitStatus::failure);
  run.results.push_back(ended_as(Status::wrong, taking(1)));
  EXPECT_EQ(judge(run, {.expect_devices = 1}).status, ExitStatus::wrong);
}

}  // namespace
}  // namespace gpubench::test
