#include "core/report/format.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "core/report/json.hpp"
#include "core/report/results.hpp"
#include "core/report/work.hpp"

namespace gpubench {
namespace {

/// Google Benchmark's tools read a time of 0 as a gain, drop rows whose units differ, and take rows
/// of one name as repetitions. So: timed rows alone, always in ns, and the device in the name.
std::string to_gbench(const Run& run) {
  const Sheet sheet = results_document(run, Audience::programs).sheets.at(0);
  std::vector<std::string> benchmarks;
  for (const Line& line : sheet.lines) {
    const Times* times = own_times(*line.source);
    if (times == nullptr) continue;
    const Times& wall = line.source->wall_s ? line.source->wall_s.value() : *times;
    benchmarks.push_back(fmt::format(
        R"({{"name": {0}, "run_name": {0}, "run_type": "iteration", "iterations": {1}, )"
        R"("real_time": {2}, "cpu_time": {3}, "time_unit": "ns", {4}}})",
        json_string(boost::replace_all_copy(line.name, " ", "/")),
        std::max<std::size_t>(times->samples.size(), 1), times->median * 1e9, wall.median * 1e9,
        json_members(line, sheet.headings)));
  }
  return fmt::format(
      R"({{"context": {{"date": {}, "host_name": {}, "executable": "gpubench", "complete": {}}},)"
      "\n\"benchmarks\": [\n{}\n]}}\n",
      json_string(run.date), json_string(run.host), run.complete, join(benchmarks, ",\n"));
}

}  // namespace

std::string render(const std::function<Document(Audience)>& compose, Format format,
                   const Run* charted) {
  switch (format) {
    case Format::table:
      return to_table(compose(Audience::people));
    case Format::markdown:
      return to_markdown(compose(Audience::people));
    case Format::html:
      return to_html(compose(Audience::people), charted);
    case Format::csv:
      return to_csv(compose(Audience::programs));
    case Format::junit:
      return to_junit(compose(Audience::programs));
    case Format::json:
      return to_json(compose(Audience::programs));
    case Format::gbench:
      break;
  }
  throw UsageError("the gbench format holds results alone; for a comparison or a verdict use json");
}

std::string render(const Run& run, Format format, const Gates& gates) {
  if (format == Format::json) return to_json(run);
  if (format == Format::gbench) return to_gbench(run);
  const auto compose = [&](Audience audience) {
    Document document = results_document(run, audience);
    if (format == Format::junit || format == Format::html) {
      document.failures = judge(run, gates).reasons;
      if (!run.complete) document.failures.emplace_back("the run is incomplete");
    }
    return document;
  };
  return render(compose, format, &run);
}

std::string render_devices(std::span<const Device> devices, std::span<const Problem> problems,
                           Format format) {
  if (format == Format::json) return to_json(devices, problems);
  if (format == Format::csv) return to_csv(devices_document(devices, problems, Audience::programs));
  const Document document = devices_document(devices, problems, Audience::people);
  if (format == Format::table) return to_table(document);
  if (format == Format::markdown) return to_markdown(document);
  throw UsageError(
      fmt::format("list has no {} format; use table, json, csv or markdown", name(format)));
}

}  // namespace gpubench
