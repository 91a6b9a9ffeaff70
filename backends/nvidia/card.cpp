#include "backends/nvidia/card.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <boost/uuid/uuid_io.hpp>
#include <filesystem>

#include "core/error.hpp"

namespace gpubench::nvidia {
namespace {

/// CUdevice_attribute. A build without the toolkit has no header for it.
enum class Attribute : int {  // NOLINT(performance-enum-size): the driver takes an int.
  clock_khz = 13,
  multiprocessors = 16,
  integrated = 18,
  ecc = 32,
  pci_bus = 33,
  pci_device = 34,
  memory_clock_khz = 36,
  memory_bus_bits = 37,
  l2_bytes = 38,
  pci_domain = 50,
  major = 75,
  minor = 76,
};

template <class... Arguments>
void call(const char* function, Arguments... arguments) {
  if (const int status = driver().get<int(Arguments...)>(function)(arguments...); status != 0) {
    throw Failure(fmt::format("{} failed with CUDA error {}", function, status));
  }
}

/// The library's real name ends in the release, as in libcuda.so.580.82.07.
std::string driver_version() {
  int cuda = 0;
  call("cuDriverGetVersion", &cuda);
  Dl_info where{};
  dladdr(reinterpret_cast<void*>(driver().get<int(unsigned)>("cuInit")), &where);
  const std::string file = std::filesystem::weakly_canonical(where.dli_fname).filename();
  const std::string release = file.substr(std::min(file.size(), sizeof "libcuda.so"));
  const std::string supports = fmt::format("CUDA {}.{}", cuda / 1000, cuda % 1000 / 10);
  return release.size() > 3 ? fmt::format("{} ({})", release, supports) : supports;
}

}  // namespace

const Library& driver() {
  static const Library library("libcuda.so.1", "install NVIDIA's driver");
  return library;
}

Device describe_card(int ordinal) {
  int handle = 0;
  call("cuDeviceGet", &handle, ordinal);
  const auto get = [&](Attribute attribute) {
    int value = 0;
    call("cuDeviceGetAttribute", &value, attribute, handle);
    return static_cast<unsigned>(value);
  };
  std::array<char, 256> name{};
  call("cuDeviceGetName", name.data(), static_cast<int>(name.size() - 1), handle);
  std::array<std::uint8_t, 16> uuid{};
  call("cuDeviceGetUuid_v2", uuid.data(), handle);
  std::size_t memory = 0;
  call("cuDeviceTotalMem_v2", &memory, handle);

  Device card;
  card.name = name.data();
  card.vendor = "NVIDIA";
  card.driver = driver_version();
  card.architecture = fmt::format("sm_{}{}", get(Attribute::major), get(Attribute::minor));
  card.kind = DeviceKind::gpu;
  card.pci = format_pci(get(Attribute::pci_domain), get(Attribute::pci_bus),
                        get(Attribute::pci_device), 0);
  card.uuid = format_uuid(uuid);
  card.memory_bytes = memory;
  card.cache_bytes = get(Attribute::l2_bytes);
  card.compute_units = get(Attribute::multiprocessors);
  card.clock_hz = 1e3 * get(Attribute::clock_khz);
  card.ecc = get(Attribute::ecc) != 0;
  card.shares_host_memory = get(Attribute::integrated) != 0;
  const double memory_hz = 1e3 * get(Attribute::memory_clock_khz);
  const unsigned bus_bits = get(Attribute::memory_bus_bits);
  // An integrated part reports a memory clock that is not the memory's.
  if (memory_hz > 0 && bus_bits > 0 && !*card.shares_host_memory) {
    card.memory_clock_hz = memory_hz;
    card.memory_bus_bits = bus_bits;
    card.peak_bytes_per_s = 2 * memory_hz * bus_bits / 8;  // Two transfers a clock.
  }
  return card;
}

std::optional<Device> find_card(const std::string& uuid) {
  try {
    call("cuInit", 0U);
    int count = 0;
    call("cuDeviceGetCount", &count);
    for (int ordinal = 0; ordinal < count; ++ordinal) {
      if (Device card = describe_card(ordinal); card.uuid == uuid) return card;
    }
  } catch (const std::runtime_error&) {
    return std::nullopt;  // The caller has a description of its own, only a poorer one.
  }
  return std::nullopt;
}

int generation_of(const Device& device) {
  const std::string architecture = device.architecture.value_or("");
  return architecture.starts_with("sm_") ? std::stoi(architecture.substr(3)) : 0;
}

bool tuned_for(const Device& card) { return generation_of(card) == 90; }

std::string format_uuid(const std::array<std::uint8_t, 16>& bytes) {
  boost::uuids::uuid uuid{};
  std::ranges::copy(bytes, uuid.begin());
  return to_string(uuid);
}

std::string format_pci(unsigned domain, unsigned bus, unsigned device, unsigned function) {
  return fmt::format("{:04x}:{:02x}:{:02x}.{:x}", domain, bus, device, function);
}

}  // namespace gpubench::nvidia
