#include "core/plan/request.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "core/limits.hpp"
#include "core/op.hpp"
#include "core/parse/kernel_file.hpp"
#include "core/parse/list.hpp"
#include "core/parse/option.hpp"
#include "core/plan/lists.hpp"

namespace gpubench {
namespace {

Choice<Type> parse_types(std::string_view option, const Options::List& lists) {
  static const std::map<std::string, Type> aliases{
      {"int", Type::i32}, {"float", Type::f32}, {"double", Type::f64}};
  Items items = split_lists(option, lists);
  for (std::string& item : items) {
    const auto alias = aliases.find(canonical_name(item));
    if (alias != aliases.end()) item = name(alias->second);
  }
  return parse_enums<Type>(option, items);
}

Stride parse_stride(const std::string& text) {
  const Items sides = split(text, ':');
  if (sides.size() > 2) throw UsageError(in_quotes(text) + " is not a stride such as 2 or 2:3");
  return {parse_whole(sides.front(), {1, limits::stride}),
          parse_whole(sides.back(), {1, limits::stride})};
}

double parse_alpha(const std::string& text) {
  const double alpha = parse_real(text);
  if (std::abs(alpha) <= limits::alpha) return alpha;
  throw UsageError(fmt::format("{} is too large: the limit is {}", in_quotes(text), limits::alpha));
}

Seconds parse_sleep(const std::string& text) {
  const Seconds duration = parse_duration(text);
  if (duration <= limits::sleep) return duration;
  throw UsageError(
      fmt::format("{} is too long: the limit is {}s", in_quotes(text), limits::sleep.count()));
}

std::vector<Extent> parse_extents(const std::string& text) {
  if (!text.contains("..")) return {parse_extent(text)};
  std::vector<Extent> extents;
  for (const std::uint64_t x : parse_range(text, {1, limits::elements})) extents.push_back({x});
  return extents;
}

Choice<std::shared_ptr<const Permutation>> parse_permutations(const Options::List& lists) {
  Items items;
  for (const std::string& item : split_lists("--perm", lists)) {
    const bool another_bit = !items.empty() && lower_case(items.back()).starts_with("bits:") &&
                             item.find_first_not_of("-0123456789") == std::string::npos;
    if (another_bit) {
      items.back() += "," + item;
    } else if (lower_case(item) == "all") {
      items.append_range(permutation_names);
    } else {
      items.push_back(item);
    }
  }
  std::set<std::string> seen;
  std::erase_if(items, [&](const std::string& item) { return !seen.insert(item).second; });
  return parse_items<std::shared_ptr<const Permutation>>("--perm", items, [](const auto& item) {
    return std::make_shared<const Permutation>(parse_permutation(item));
  });
}

std::vector<Selector> parse_selectors(const Options::List& lists, std::span<const Api> apis) {
  std::vector<Selector> selectors;
  for (const std::string& item : split_lists("--device", lists)) {
    Selector& selector = selectors.emplace_back(Selector{item, nullptr, lower_case(item)});
    for (const Api& api : apis) {
      const std::string prefix = fmt::format("{}:", api.name);
      if (selector.key.starts_with(prefix) && selector.key != prefix) {
        selector = {item, &api, selector.key.substr(prefix.size())};
        break;
      }
    }
  }
  return selectors;
}

/// Without `--backend`, the kernel's language or the devices' prefixes name the back ends.
Choice<const Api*> parse_apis(const Options& options, const Request& request,
                              std::span<const Api> apis) {
  const std::vector<const Api*> all = parse_backends({}, apis).values;
  auto choice = parse_backends(options.backend, apis);
  const auto keep = [&](const auto& wanted) {
    std::erase_if(choice.values, std::not_fn(wanted));
    choice.named = true;
  };
  if (request.kernel) {
    const std::string extension = lower_case(request.kernel->path.extension().string());
    const auto compiles = [&](const Api* api) {
      return !extension.empty() && api->kernel_extension == extension;
    };
    const auto compiler = std::ranges::find_if(all, compiles);
    if (compiler == all.end()) {
      throw UsageError(
          "--kernel: the file's name must end in .cu or .cl, which picks the back end");
    }
    keep(compiles);
    if (choice.values.empty()) {
      throw UsageError(fmt::format("--kernel: a {} file runs on {}, which --backend leaves out",
                                   extension, (*compiler)->name));
    }
  }
  for (const Selector& selector : request.devices) {
    if (selector.api == nullptr || std::ranges::contains(choice.values, selector.api)) continue;
    throw UsageError(fmt::format("--device: {} is on {}, which --backend or --kernel leaves out",
                                 in_quotes(selector.text), selector.api->name));
  }
  if (!choice.named && !request.devices.empty() &&
      !std::ranges::contains(request.devices, nullptr, &Selector::api)) {
    keep([&](const Api* api) {
      return std::ranges::contains(request.devices, api, &Selector::api);
    });
  }
  if (std::ranges::none_of(choice.values, &Api::built)) {
    const Api& api = *choice.values.front();
    throw Absent(fmt::format("{}: {}", api.name, fmt::join(api.discover().problems, "; ")));
  }
  return choice;
}

Choice<const Op*> parse_ops(const Options& options, Mode mode) {
  auto choice = parse_names("--op", options.op, std::ranges::to<std::vector>(all_ops()),
                            [](const Op* op) { return op->info().name; });
  if (!choice.given && mode == Mode::measure) {
    choice.values = {&op_named("copy"), &op_named("axpy"), &op_named("max_element")};
  }
  if (options.kernel && choice.values.size() != 1) {
    throw UsageError("--kernel needs one --op, which says what the kernel computes");
  }
  return choice;
}

Choice<const Implementation*> parse_implementations(const Options& options,
                                                    std::span<const Api> apis) {
  std::vector<const Implementation*> bearers;
  for (const Api& api : apis) {
    for (const Implementation& implementation : api.implementations) {
      if (std::ranges::contains(bearers, implementation.name, &Implementation::name)) continue;
      bearers.push_back(&implementation);
    }
  }
  Choice<const Implementation*> choice;
  try {
    choice = parse_names("--impl", options.impl, bearers, std::mem_fn(&Implementation::name));
  } catch (const UsageError& error) {
    const auto missing = std::ranges::find(apis, false, &Api::built);
    if (missing == apis.end()) throw;
    throw UsageError(
        fmt::format("{} (this build has no {} back end)", error.what(), missing->name));
  }
  if (!choice.named) choice.values.clear();
  if (!options.kernel &&
      std::ranges::contains(choice.values, user_implementation, &Implementation::name)) {
    throw UsageError("--impl user needs --kernel FILE");
  }
  return choice;
}

/// The files fix the type, and must not contradict another option.
void read_inputs(const Options& options, Request& request) {
  if (options.input.empty()) return;
  std::size_t most = 0;
  for (const Op* op : request.ops.values) most = std::max(most, input_count(*op));
  if (options.input.size() > most) {
    throw UsageError(fmt::format("--input was given {} time(s), but the op reads {} array(s)",
                                 options.input.size(), most));
  }
  if (request.patterns.given) throw UsageError("--input takes the place of --pattern; give one");
  for (const std::string& path : options.input) {
    request.inputs.push_back(std::make_shared<const NpyFile>(path));
    const Type type = request.inputs.back()->type();
    if (!request.types.values.empty() && request.types.values != std::vector{type}) {
      throw UsageError(fmt::format("--input: {} holds {}, which differs from {}", in_quotes(path),
                                   name(type),
                                   request.inputs.size() > 1 ? "the first input" : "--type"));
    }
    request.types = {{type}, true, true};
  }
}

Settings parse_settings(const Options& options, Mode mode) {
  Settings settings{.mode = mode, .guards = !options.no_guards};
  Sampling& sampling = settings.sampling;
  sampling.samples = parse_option("--samples", options.samples, [](const std::string& text) {
    return parse_whole(text, {1, limits::samples});
  });
  sampling.max_time = parse_option("--max-time", options.max_time, parse_time_limit);
  sampling.precision =
      parse_option("--precision", options.precision, parse_percent).value_or(sampling.precision);
  if (options.dump) settings.dump = *options.dump;
  return settings;
}

}  // namespace

Choice<const Api*> parse_backends(const Options::List& lists, std::span<const Api> apis) {
  std::vector<const Api*> all;
  for (const Api& api : apis) all.push_back(&api);
  return parse_names("--backend", lists, all, std::mem_fn(&Api::name));
}

Request parse_request(const Options& options, Mode mode, std::span<const Api> apis) {
  Request request;
  const auto counts = [&](std::string_view option, const Options::List& lists, Bounds bounds) {
    return parse_counts(option, lists, bounds, request.notes);
  };
  request.ops = parse_ops(options, mode);
  request.types = parse_types("--type", options.type);
  request.to = parse_types("--to", options.to);
  request.patterns = parse_enums<Pattern>("--pattern", options.pattern);
  request.caches = parse_enums<Cache>("--cache", options.cache);
  request.sizes = counts("--n", options.n, {1, limits::elements});
  request.seeds = counts("--seed", options.seed, {});
  request.batches = counts("--batch", options.batch, {1, limits::batch});
  request.threads = counts("--threads", options.threads, {1, limits::threads});
  request.complements = counts("--complement", options.complement, {0, limits::elements});
  request.strides = parse_list<Stride>("--stride", options.stride, parse_stride);
  request.alphas = parse_list<double>("--alpha", options.alpha, parse_alpha);
  request.durations = parse_list<Seconds>("--duration", options.duration, parse_sleep);
  request.blocks = parse_list<Extent>("--block", options.block, parse_extents);
  request.grids = parse_list<Extent>("--grid", options.grid, parse_extents);
  request.permutations = parse_permutations(options.perm);
  request.settings = parse_settings(options, mode);
  request.timeout = parse_option("--timeout", options.timeout, parse_time_limit);
  read_inputs(options, request);
  if (options.kernel) {
    request.kernel = std::make_shared<UserKernel>(read_kernel(*options.kernel, options.define));
  } else if (!options.define.empty()) {
    throw UsageError("-D defines a macro for --kernel, which was not given");
  }
  request.devices = parse_selectors(options.device, apis);
  request.apis = parse_apis(options, request, apis);
  request.implementations = parse_implementations(options, apis);
  return request;
}

}  // namespace gpubench
