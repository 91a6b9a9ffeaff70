#include "core/case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>

#include "core/implementation.hpp"
#include "core/op.hpp"

namespace gpubench {
namespace {

Parameter whole(std::uint64_t value) { return static_cast<std::int64_t>(value); }

/// Named as the options are, so that `command_for` can hand them back.
Parameters parameters_of(const Case& job) {
  const OpInfo& op = job.op->info();
  Parameters params;
  if (op.uses_alpha) params["alpha"] = job.alpha;
  if (job.stride != Stride{}) {
    params["stride"] = job.stride.x == job.stride.y
                           ? whole(job.stride.x)
                           : Parameter(fmt::format("{}:{}", job.stride.x, job.stride.y));
  }
  if (op.converts) params["to"] = std::string(name(job.to));
  if (op.uses_duration) params["duration_s"] = job.duration.count();
  if (job.permutation) {
    params["perm"] = job.permutation->text;
    params["complement"] = whole(job.complement);
  }
  if (job.batch > 1) params["batch"] = whole(job.batch);
  if (job.threads) params["threads"] = whole(*job.threads);
  if (job.block) params["block"] = to_string(*job.block);
  if (job.grid) params["grid"] = to_string(*job.grid);
  if (job.kernel) {
    params["kernel"] =
        job.kernel->path.string() + (job.kernel->entry ? ":" + *job.kernel->entry : "");
  }
  return params;
}

std::string shell_word(const std::string& word) {
  const bool plain = std::ranges::all_of(word, [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-+.,:/=").contains(static_cast<char>(letter));
  });
  return plain ? word : "'" + boost::replace_all_copy(word, "'", "'\\''") + "'";
}

}  // namespace

Result describe(const Case& job, const Device& device) {
  const OpInfo& op = job.op->info();
  Result row;
  row.device = device.id;
  row.backend = device.backend;
  row.op = op.name;
  row.impl = job.implementation->name;
  row.params = parameters_of(job);
  if (op.traffic == Traffic::none) return row;

  row.type = job.type;
  row.n = job.n;
  row.auto_n = job.auto_n;
  row.seed = job.seed;
  row.cache = job.cache;
  row.bytes = job.op->bytes(job);
  if (job.inputs.empty()) row.pattern = job.pattern;
  for (std::size_t i = 0; i < job.inputs.size(); ++i) {
    row.params[i == 0 ? "input_x" : "input_y"] = job.inputs[i]->path().string();
  }
  return row;
}

std::string command_for(const Case& job, const Device& device, Mode mode) {
  std::string command = mode == Mode::check ? "gpubench check" : "gpubench";
  const auto add = [&](std::string_view option, const auto& value) {
    command += fmt::format(" --{} {}", option, shell_word(fmt::to_string(value)));
  };
  add("backend", device.backend);
  add("device", device.id);
  add("op", job.op->info().name);
  add("impl", job.implementation->name);
  if (job.op->info().traffic != Traffic::none) {
    if (job.inputs.empty()) {
      add("type", name(job.type));
      add("n", job.n);
      add("pattern", name(job.pattern));
    }
    add("seed", job.seed);
    if (job.cache != Cache::cold) add("cache", name(job.cache));
  }
  for (const auto& input : job.inputs) add("input", input->path().string());
  for (const auto& parameter : parameters_of(job)) {
    if (parameter.first == "duration_s") {
      add("duration", fmt::format("{}s", job.duration.count()));
    } else {
      std::visit([&](const auto& value) { add(parameter.first, value); }, parameter.second);
    }
  }
  // Left to itself, a check tries several strides.
  if (mode == Mode::check && job.op->info().uses_stride && job.stride == Stride{}) add("stride", 1);
  if (job.kernel) {
    for (const std::string& definition : job.kernel->definitions) add("define", definition);
  }
  return command;
}

}  // namespace gpubench
