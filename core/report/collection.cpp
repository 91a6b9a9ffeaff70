#include "core/report/collection.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "core/report/text.hpp"

namespace gpubench {
void label_by_name(std::vector<SavedRun>& files) {
  std::map<std::string, std::size_t> names;
  for (const SavedRun& file : files) ++names[file.path.stem()];
  std::map<std::string, std::size_t> uses;
  for (SavedRun& file : files) {
    file.label = names[file.path.stem()] == 1 ? file.path.stem() : file.path;
    const std::size_t use = ++uses[file.label];
    if (use > 1) file.label += '#' + std::to_string(use);
  }
}

void label_by_letter(std::vector<SavedRun>& files) {
  for (std::size_t i = 0; i < files.size(); ++i) {
    files[i].label.clear();
    for (std::size_t rest = i + 1; rest > 0; rest = (rest - 1) / 26) {
      files[i].label.insert(0, 1, static_cast<char>('A' + (rest - 1) % 26));
    }
  }
}

Run merge(std::vector<SavedRun> files) {
  if (files.size() == 1) return std::move(files.front().run);
  Run all;
  all.mode = Mode::check;
  std::set<std::string> hosts;
  std::set<std::string> versions;
  for (SavedRun& file : files) {
    Run& run = file.run;
    hosts.insert(run.host);
    versions.insert(run.version);
    all.date = std::max(all.date, run.date);
    all.complete = all.complete && run.complete;
    if (run.mode == Mode::measure) all.mode = Mode::measure;
    for (Device& device : run.devices) {
      if (!device.host) device.host = run.host;
      all.devices.emplace_back(std::move(device)).id.insert(0, file.label + '/');
    }
    for (Problem& problem : run.problems) {
      all.problems.emplace_back(std::move(problem)).backend.insert(0, file.label + '/');
    }
    for (const std::string& reason : run.absent) all.absent.push_back(file.label + ": " + reason);
    for (Result& row : run.results) {
      all.results.emplace_back(std::move(row)).device.insert(0, file.label + '/');
    }
    run = {};
  }
  all.host = hosts.size() == 1 ? *hosts.begin() : counted(hosts.size(), "host");
  all.version = join(std::ranges::to<std::vector>(versions), ", ");
  return all;
}

}  // namespace gpubench
