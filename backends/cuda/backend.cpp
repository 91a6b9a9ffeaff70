#include "backends/cuda/backend.hpp"

#include <fmt/format.h>

#include "backends/cuda/entry.hpp"
#include "backends/nvidia/card.hpp"
#include "backends/portable/host_buffer.hpp"
#include "core/error.hpp"

namespace gpubench::cuda {
namespace {

class DeviceBuffer final : public Buffer {
 public:
  explicit DeviceBuffer(std::byte* address) : address_(address) {}
  explicit DeviceBuffer(Owned<std::byte*, cudaFree> owned)
      : address_(owned.get()), owned_(std::move(owned)) {}

  [[nodiscard]] std::byte* address() const { return address_; }
  [[nodiscard]] std::span<std::byte> host() const override { return {}; }
  [[nodiscard]] std::unique_ptr<Buffer> slice(std::uint64_t offset,
                                              std::uint64_t /*bytes*/) const override {
    return std::make_unique<DeviceBuffer>(address_ + offset);
  }

 private:
  std::byte* address_;
  Owned<std::byte*, cudaFree> owned_;
};

class PinnedBuffer final : public portable::HostBuffer {
 public:
  using HostBuffer::HostBuffer;
  ~PinnedBuffer() override { cudaFreeHost(host().data()); }
};

}  // namespace

std::byte* address_of(const Buffer& buffer) {
  const std::span<std::byte> host = buffer.host();
  return host.empty() ? static_cast<const DeviceBuffer&>(buffer).address() : host.data();
}

std::uint64_t CudaKernel::max_block() const {
  int threads = 0;
  check(GPUBENCH_FUNCTION(nvidia::driver(), cuFuncGetAttribute)(
            &threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function_),
        "read a kernel's limits");
  return static_cast<std::uint64_t>(threads);
}

CudaBackend::CudaBackend(int ordinal, Device device)
    : device_(std::move(device)),
      traits_{.tuned_for = nvidia::tuned_for(device_),
              .maps_host_memory = true,
              .compute_units = device_.compute_units.value_or(1)},
      monitor_(device_),
      launch_kernel_(GPUBENCH_FUNCTION(nvidia::driver(), cuLaunchKernel)) {
  check(cudaSetDevice(ordinal), "open the device");
  first_ = make_stream();
  second_ = make_stream();
  timer_ = std::make_unique<EventTimer>(*this, stream());
}

std::optional<std::uint64_t> CudaBackend::free_bytes() const {
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "read the free memory");
  return free;
}

std::unique_ptr<Buffer> CudaBackend::alloc(std::uint64_t bytes, Memory memory) {
  if (memory == Memory::pageable) return std::make_unique<portable::HostBuffer>(bytes);
  void* address = nullptr;
  if (memory == Memory::device) {
    check(cudaMalloc(&address, bytes), fmt::format("allocate {} bytes", bytes));
    return std::make_unique<DeviceBuffer>(
        Owned<std::byte*, cudaFree>(static_cast<std::byte*>(address)));
  }
  check(cudaHostAlloc(&address, bytes, cudaHostAllocMapped), fmt::format("pin {} bytes", bytes));
  return std::make_unique<PinnedBuffer>(std::span(static_cast<std::byte*>(address), bytes));
}

void CudaBackend::copy(Place to, Place from, std::uint64_t bytes, Queue queue) {
  check(cudaMemcpyAsync(address_of(to.buffer) + to.offset, address_of(from.buffer) + from.offset,
                        bytes, cudaMemcpyDefault, stream(queue)),
        "queue a copy");
}

std::unique_ptr<Kernel> CudaBackend::load(const KernelName& name) {
  const Entry entry = find_entry(name);
  if (entry == nullptr) throw Unsupported("the CUDA back end has no kernel for this case");
  cudaFunction_t function = nullptr;
  check(cudaGetFuncBySymbol(&function, reinterpret_cast<const void*>(entry)), "load a kernel");
  return std::make_unique<CudaKernel>(function);
}

void CudaBackend::launch(Kernel& kernel, const Shape& shape, Queue queue) {
  auto& own = static_cast<CudaKernel&>(kernel);
  const auto& [grid, block] = shape;
  constexpr std::uint64_t most = std::numeric_limits<std::int32_t>::max();
  if (grid.x > most || grid.y > 65535 || grid.z > 65535 || volume(block) > 1024 || block.z > 64) {
    throw Unsupported(
        "CUDA's limits are 2147483647x65535x65535 blocks of 1024 threads, 64 along z");
  }
  const auto narrow = [](std::uint64_t extent) { return static_cast<unsigned>(extent); };
  check(launch_kernel_(own.get(), narrow(grid.x), narrow(grid.y), narrow(grid.z), narrow(block.x),
                       narrow(block.y), narrow(block.z), 0, stream(queue),
                       reinterpret_cast<void**>(own.arguments().data()), nullptr),
        "launch a kernel");
}

void CudaBackend::finish(Queue queue) {
  check(cudaStreamSynchronize(stream(queue)), "finish queued work");
}

}  // namespace gpubench::cuda
