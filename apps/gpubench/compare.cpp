#include "apps/gpubench/compare.hpp"

#include "core/parse/option.hpp"
#include "core/parse/quantity.hpp"
#include "core/report/comparison.hpp"
#include "core/report/json.hpp"

namespace gpubench {

ExitStatus run_compare(const CompareOptions& options) {
  if (options.io.files.size() < 2) {
    throw UsageError("compare needs two result files or more; to show one, use report");
  }
  const auto threshold = parse_option("--threshold", options.threshold, parse_percent);
  std::vector<SavedRun> files;
  files.reserve(options.io.files.size());
  for (const std::string& path : options.io.files) files.push_back({path, read_run(path)});
  label_by_letter(files);

  const Comparison comparison{files, threshold};
  const auto compose = [&](Audience audience) { return comparison_document(comparison, audience); };
  const auto rendered = [&](Format format) {
    const Run charted = format == Format::html ? merge(files) : Run{};
    return render(compose, format, &charted);
  };
  return publish(options.io, files.front().run.host, rendered, judge(comparison));
}

}  // namespace gpubench
