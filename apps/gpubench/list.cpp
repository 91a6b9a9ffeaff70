#include "apps/gpubench/list.hpp"

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "backends/registry.hpp"
#include "core/op.hpp"
#include "core/parse/option.hpp"
#include "core/process/supervisor.hpp"
#include "core/report/outputs.hpp"

namespace gpubench {
namespace {

std::string_view types_of(const OpInfo& op) {
  if (op.traffic == Traffic::none) return "";
  if (!op.types.contains(Type::f32)) return " (integer types)";
  return op.types.contains(Type::i32) ? " (every type)" : " (f32, f64)";
}

std::string ops_and_implementations(std::span<const Api* const> apis) {
  std::string text = "\nOps, and their implementations on each back end\n";
  for (const Op* op : all_ops()) {
    const OpInfo& info = op->info();
    text += fmt::format("{:<13}{}{}\n", info.name, info.summary, types_of(info));
    for (const Api* api : apis) {
      std::vector<std::string_view> names;
      for (const Implementation& one : api->implementations) {
        if (one.op == info.name && one.name != user_implementation) names.push_back(one.name);
      }
      if (!names.empty()) text += fmt::format("  {:<11}  {}\n", api->name, fmt::join(names, " "));
    }
  }
  return text;
}

}  // namespace

ExitStatus run_list(const ListOptions& options) {
  const auto format = parse_option("--format", options.format, parse_name<Format>);
  const auto limit = parse_option("--timeout", options.timeout, parse_time_limit);
  Request request;
  request.apis = parse_backends(options.backend, all_apis());

  Supervisor supervisor(request, request.apis.values);
  const std::vector<Offer> offers = [&] {
    Waiter waiter;
    return supervisor.list(waiter, limit.value_or(time_to_list));
  }();
  supervisor.dismiss();

  std::vector<Device> devices;
  std::vector<Problem> problems;
  Verdict verdict;
  for (const Offer& offer : offers) {
    devices.append_range(offer.devices);
    problems.append_range(offer.problems);
    if (offer.devices.empty() && request.apis.named) {
      verdict.add(ExitStatus::absent, fmt::format("{} has no device", offer.api->name));
    }
  }
  for (const Problem& problem : problems) {
    if (problem.failed) verdict.add(ExitStatus::failure, problem.backend + ": " + problem.message);
  }
  std::string text = render_devices(devices, problems, format);
  if (format == Format::table) text += ops_and_implementations(request.apis.values);
  write_stdout(text);
  for (const std::string& reason : verdict.reasons) spdlog::error("{}", reason);
  return verdict.status;
}

}  // namespace gpubench
