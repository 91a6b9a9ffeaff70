#include "core/host/cgroup.hpp"

#include <algorithm>
#include <fstream>

#include "core/parse/list.hpp"

namespace gpubench {

std::vector<std::filesystem::path> cgroup_folders(std::string_view controller,
                                                  const std::filesystem::path& root) {
  std::vector<std::filesystem::path> folders;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::vector<std::string> fields = split(line, ':');
    if (fields.size() < 3) continue;
    const bool version_2 = fields[1].empty();
    if (!version_2 && !std::ranges::contains(split(fields[1], ','), controller)) continue;
    const std::filesystem::path mount = root / "sys/fs/cgroup" / (version_2 ? "" : controller);
    std::filesystem::path group = line.substr(fields[0].size() + fields[1].size() + 2);
    for (group = group.relative_path(); !group.empty(); group = group.parent_path()) {
      folders.push_back(mount / group);
    }
    folders.push_back(mount);
  }
  return folders;
}

}  // namespace gpubench
