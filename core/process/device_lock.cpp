#include "core/process/device_lock.hpp"

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>

namespace gpubench {
namespace {

/// One card has one PCI address in every API, and all CPU devices share the same cores.
std::filesystem::path path_for(const Device& device) {
  std::string key =
      device.kind == DeviceKind::cpu ? "cpu" : device.pci.value_or(device.uuid.value_or(device.id));
  std::ranges::replace_if(key, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
  return std::filesystem::temp_directory_path() / ("gpubench-" + key + ".lock");
}

/// Every user must be able to open the file, whoever made it and with whatever umask.
Descriptor open_shared(const std::filesystem::path& path) {
  constexpr int flags = O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
  constexpr mode_t readable = 0444;
  Descriptor file(open(path.c_str(), flags | O_CREAT | O_EXCL, readable));
  if (file.get() >= 0) {
    fchmod(file.get(), readable);
  } else if (errno == EEXIST) {
    file = Descriptor(open(path.c_str(), flags));
  }
  if (file.get() < 0) throw system_failure("open " + path.string());
  return file;
}

}  // namespace

DeviceLock::DeviceLock(const Device& device, Waiter& waiter) {
  try {
    const std::filesystem::path path = path_for(device);
    file_ = open_shared(path);
    for (bool told = false; flock(file_.get(), LOCK_EX | LOCK_NB) != 0; told = true) {
      if (errno != EWOULDBLOCK) throw system_failure("lock " + path.string());
      if (!told)
        spdlog::info("waiting for another gpubench to finish with {} ({})", device.id,
                     path.string());
      waiter.pause(Seconds{0.05});
    }
  } catch (const std::runtime_error& error) {
    spdlog::warn("{}; another gpubench could time {} at once, so set TMPDIR to a local directory",
                 error.what(), device.id);
  }
}

// Closing would not do: a worker that was restarted meanwhile has the file open too.
DeviceLock::~DeviceLock() { flock(file_.get(), LOCK_UN); }

}  // namespace gpubench
