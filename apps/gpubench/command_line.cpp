// The only file that includes CLI11, which is slow to compile. Values stay text here; each command
// parses its own.
#include "apps/gpubench/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "apps/gpubench/compare.hpp"
#include "apps/gpubench/list.hpp"
#include "apps/gpubench/manual.hpp"
#include "apps/gpubench/report.hpp"
#include "apps/gpubench/run.hpp"
#include "apps/gpubench/version.hpp"
#include "backends/registry.hpp"
#include "core/op.hpp"
#include "core/parse/list.hpp"
#include "core/report/outputs.hpp"

namespace gpubench {
namespace {

using Words = std::vector<std::string>;

template <Named Enum>
Words names() {
  const auto all = names_of(Enum{});
  return {all.begin(), all.end()};
}

Words backend_names() {
  Words words;
  for (const Api& api : all_apis()) words.emplace_back(api.name);
  return words;
}

Words op_names() {
  Words words;
  for (const Op* op : all_ops()) words.emplace_back(op->info().name);
  return words;
}

Words implementation_names() {
  std::set<std::string> words;
  for (const Api& api : all_apis()) {
    for (const Implementation& one : api.implementations) words.emplace(one.name);
  }
  return {words.begin(), words.end()};
}

std::string version_text() {
  Words built;
  for (const Api& api : all_apis()) {
    if (api.built) built.emplace_back(api.name);
  }
  return fmt::format("gpubench {} ({})\nback ends: {}\n", version(), build_description(),
                     fmt::join(built, " "));
}

Invocation printing(const std::string& text) {
  return {[text] {
    write_stdout(text);
    return ExitStatus::success;
  }};
}

class CommandLine {
 public:
  CommandLine() {
    // Without CLI11's marks of type and repetition, each option fits one line.
    struct Plain : CLI::Formatter {
      std::string make_option(const CLI::Option* option, bool positional) const override {
        const bool bare = positional || option->get_expected_min() == 0;
        const std::string form =
            option->get_name(positional, !positional) + (bare ? "" : " " + option->get_type_name());
        return fmt::format("  {:21} {}\n", form, option->get_description());
      }
    };
    app_.formatter(std::make_shared<Plain>());
    app_.get_formatter()->column_width(24);
    app_.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app_.require_subcommand(0, 1);
    define_run();
    define_list();
    define_check();
    define_compare();
    define_report();
    app_.add_subcommand("man")->group("")->callback(
        [this] { chosen_ = printing(man_page(help())); });
    app_.add_subcommand("completion")->group("")->callback([this] {
      chosen_ = printing(bash_completion(help()));
    });
  }

  Invocation parse(const Words& words) {
    run_.command = words;
    try {
      app_.parse(Words(words.rbegin(), words.rend() - (words.empty() ? 0 : 1)));
    } catch (const CLI::CallForHelp&) {
      // As a footer, CLI11 would refill the examples like prose.
      const std::vector<CLI::App*> named = app_.get_subcommands();
      std::string text(trimmed(app_.help()));
      if (const auto found = examples_.find(named.empty() ? &app_ : named.front());
          found != examples_.end()) {
        text += fmt::format("\n\nExamples:\n  {}", trimmed(found->second));
      }
      return printing(text + "\n");
    } catch (const CLI::CallForVersion&) {
      return printing(version_text());
    } catch (const CLI::ParseError& error) {
      throw UsageError(fmt::format("{}; see gpubench --help", error.what()));
    }
    for (const CLI::Option* option : app_.parse_order()) {
      if (app_.get_subcommands().empty() || option->get_expected_min() == 0) continue;
      throw UsageError(fmt::format("{} must come after the command {}", option->get_name(),
                                   app_.get_subcommands().front()->get_name()));
    }
    if (!chosen_.command) chosen_.command = [run = run_] { return run_measure(run); };
    chosen_.verbosity = verbosity_;
    return chosen_;
  }

 private:
  /// Options that follow belong to this command.
  void begin(CLI::App* command, const std::string& examples) {
    command_ = command;
    group_ = command->get_help_ptr()->get_group();
    examples_[command] = examples;
    command->add_flag_callback(
        "-v,--verbose", [this] { verbosity_ = console::Verbosity::verbose; }, "Log each step");
    command->add_flag_callback(
        "-q,--quiet", [this] { verbosity_ = console::Verbosity::quiet; }, "Log errors only");
  }

  /// Once chosen, the command runs on a copy of `options` as parsed.
  template <class Given>
  void begin(const char* name, const char* description, ExitStatus (*run)(const Given&),
             const Given& options, const std::string& examples) {
    begin(app_.add_subcommand(name, description)->group("Commands"), examples);
    command_->callback(
        [this, run, &options] { chosen_.command = [run, options] { return run(options); }; });
  }

  /// A vector gains a value each time that the option is given. Anything else takes the last.
  template <class Target>
  void option(const char* name, const char* value, Target& target, const std::string& description,
              Words choices = {}) {
    const CLI::callback_t store = [&target](const Words& texts) {
      if constexpr (std::is_same_v<Target, Words>) {
        target = texts;
      } else {
        target = texts.back();
      }
      return true;
    };
    const CLI::Option* const added =
        command_->add_option(name, store, description)->take_all()->type_name(value)->group(group_);
    choices_[added] = std::move(choices);
  }

  void define_cases(bool measuring) {
    Options& to = run_.cases;
    const auto by_default = [&](const char* text, const char* measured, const char* checked) {
      return fmt::format("{} [{}]", text, measuring ? measured : checked);
    };
    group_ = "What to run (comma lists multiply; names also take all)";
    option("--backend", "LIST", to.backend, "cuda, opencl, cpu [every available one]",
           backend_names());
    option("--device", "LIST", to.device,
           "Index, cuda:0, part of a name, PCI address, UUID [the best of each]");
    option("--op", "LIST", to.op, by_default("See gpubench list", "copy,axpy,max_element", "all"),
           op_names());
    option("--impl", "LIST", to.impl,
           by_default("See gpubench list", "tuned", "all but the libraries"),
           implementation_names());
    option("--type", "LIST", to.type, by_default("i8 to i64, u8 to u64, f32, f64", "f32", "all"),
           names<Type>());
    option("--n", "LIST", to.n,
           by_default("Elements: 2^24, 1e6, 16Mi, 2^10..2^28:x4, auto", "auto", "awkward sizes"));
    option("--pattern", "LIST", to.pattern,
           by_default("random, ties, ascending, negative, extremes, nan", "random", "all"),
           names<Pattern>());
    option("--seed", "LIST", to.seed, "Of the patterns and of random matrices [1]");
    option("--cache", "LIST", to.cache, "cold, warm [cold]", names<Cache>());
    option("--batch", "LIST", to.batch, "Calls launched back to back in one sample [1]");
    option("--threads", "LIST", to.threads,
           "For the cpu back end [the cores that the process may use]");
    option("--block", "LIST", to.block, "Threads a block: 256, 32x8 [chosen for the device]");
    option("--grid", "LIST", to.grid, "Blocks: 1024, 64x64 [chosen for the device]");
    group_ = "Parameters of ops";
    option("--alpha", "LIST", to.alpha,
           by_default("The scalar of axpy, fill, scale and triad", "2", "0.3"));
    option("--stride", "LIST", to.stride,
           by_default("For axpy: 2, or 2:3 for x and y apart", "1", "1,2:3"));
    option("--to", "LIST", to.to,
           by_default("The output type of cast and mod2", "f64; the input's", "one for each type"),
           names<Type>());
    option("--duration", "LIST", to.duration, "For sleep [100us]");
    option("--perm", "LIST", to.perm,
           "bitrev, transpose[:ROWBITS], random-bpc, random-bmmc, bits:2,0,1, FILE",
           {"bitrev", "transpose", "random-bpc", "random-bmmc"});
    option("--complement", "LIST", to.complement,
           by_default("For permute: xor each output index with it", "0", "0 and another"));
    group_ = "Your own data and kernel";
    option("--input", "FILE", to.input,
           "A .npy file, once for each input of the op; sets type and n");
    option("--dump", "DIR", to.dump, "Write one case's inputs and output as .npy files");
    option("--kernel", "FILE[:NAME]", to.kernel,
           "Run a .cu or .cl kernel as implementation user of --op");
    option("-D,--define", "NAME=X", to.define, "A macro for --kernel");
    group_ = measuring ? "Sampling" : "Running";
    if (measuring) {
      option("--samples", "N", to.samples, "Take this many on each clock");
      option("--precision", "PERCENT", to.precision,
             "Stop once the median is known this well [0.5%]");
      option("--max-time", "TIME", to.max_time, "Stop sampling a case after this long [0.5s]");
    } else {
      command_->add_flag("--no-guards", to.no_guards, "Leave array ends bare for a memory checker")
          ->group(group_);
    }
    option("--timeout", "TIME", to.timeout,
           "Give up on a case after this long [a minute, more for large ones]");
    group_ = "Results";
    option("--format", "NAME", run_.format,
           "table, json, csv, markdown, gbench, junit, html [table]", names<Format>());
    option("--out", "FILE", run_.out,
           "Also save, in the extension's format; {host} and {rank} expand");
    if (measuring)
      option("--min-peak", "PERCENT", run_.min_peak, "Fail below this share of the memory's peak");
    option("--expect-devices", "N", run_.expect_devices, "Fail with fewer working devices");
  }

  void define_run() {
    app_.set_version_flag("--version", "", "Print the version, the commit and the back ends");
    begin(&app_,
          "  gpubench                                    # the best device of each back end\n"
          "  gpubench --backend cuda --op max_element --n 2^24\n"
          "  gpubench --op copy,axpy --impl all --n 2^20..2^28:x4 --out run.json\n"
          "  gpubench --op permute --type i32 --n 2^25 --kernel mine.cu --block 32x8");
    define_cases(true);
  }

  void define_list() {
    begin("list", "Devices, ops and implementations, and why a back end is absent", run_list, list_,
          "  gpubench list --format json");
    option("--backend", "LIST", list_.backend, "cuda, opencl, cpu [all]", backend_names());
    option("--format", "NAME", list_.format, "table, json, csv, markdown [table]",
           {"table", "json", "csv", "markdown"});
    option("--timeout", "TIME", list_.timeout, "Give up on a driver after this long [60s]");
  }

  void define_check() {
    begin("check", "Correctness alone, over awkward sizes, every type and every pattern", run_check,
          run_,
          "  gpubench check --backend opencl --device all\n"
          "  gpubench check --op cast --to all --n 1025");
    define_cases(false);
  }

  void define_files(FileOptions& to, const char* description, const Words& formats) {
    command_->add_option("FILE", to.files, description);
    option("--format", "NAME", to.format, fmt::format("{} [table]", fmt::join(formats, ", ")),
           formats);
    option("--out", "FILE", to.out, "Also save, in the extension's format");
  }

  void define_compare() {
    begin("compare", "Result files side by side, or a gate against a regression", run_compare,
          compare_,
          "  gpubench compare a.json b.json --out comparison.html\n"
          "  gpubench compare base.json new.json --threshold 5%");
    Words formats = names<Format>();
    std::erase(formats, name(Format::gbench));
    define_files(compare_.io, "Two or more; the first is the base", formats);
    option("--threshold", "PERCENT", compare_.threshold,
           "Fail on a row that is this much slower, wrong or missing");
  }

  void define_report() {
    begin("report", "Saved results in any format, or a verdict on a fleet", run_report, report_,
          "  gpubench report run.json --out run.html\n"
          "  gpubench report r/*.json --outliers 5% --expect-hosts 16");
    define_files(report_.io, "One or more result files", names<Format>());
    option("--outliers", "PERCENT", report_.outliers,
           "Fail on a device this much slower than the median of its model");
    option("--expect-hosts", "N", report_.expect_hosts, "Fail with fewer hosts");
    command_->add_flag("--anonymous", report_.anonymous,
                       "Leave out host names, UUIDs, PCI addresses and folders");
  }

  [[nodiscard]] CommandHelp help_for(const CLI::App& command) const {
    CommandHelp help{&command == &app_ ? "" : command.get_name(),
                     command.get_description(),
                     examples_.at(&command),
                     {}};
    for (const CLI::Option* option : command.get_options()) {
      OptionHelp& entry = help.options.emplace_back();
      for (const std::string& name : option->get_snames()) entry.names.push_back("-" + name);
      for (const std::string& name : option->get_lnames()) entry.names.push_back("--" + name);
      if (option->get_expected_min() > 0) entry.value = option->get_type_name();
      entry.description = option->get_description();
      if (choices_.contains(option)) entry.choices = choices_.at(option);
    }
    return help;
  }

  [[nodiscard]] std::vector<CommandHelp> help() const {
    std::vector commands{help_for(app_)};
    const auto shown = [](const CLI::App* command) { return !command->get_group().empty(); };
    for (const CLI::App* command : app_.get_subcommands(shown))
      commands.push_back(help_for(*command));
    return commands;
  }

  CLI::App app_{"Measures CUDA, OpenCL and CPU devices, and verifies every result on the host.",
                "gpubench"};
  CLI::App* command_ = nullptr;
  std::string group_;
  std::map<const CLI::App*, std::string> examples_;
  std::map<const CLI::Option*, Words> choices_;
  RunOptions run_;
  ListOptions list_;
  CompareOptions compare_;
  ReportOptions report_;
  Invocation chosen_;
  console::Verbosity verbosity_ = console::Verbosity::normal;
};

}  // namespace

Invocation parse_command_line(const std::vector<std::string>& words) {
  return CommandLine().parse(words);
}

}  // namespace gpubench
