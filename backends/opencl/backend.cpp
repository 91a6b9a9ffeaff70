#include "backends/opencl/backend.hpp"

#include <fmt/format.h>

#include <boost/compute/platform.hpp>

#include "backends/nvidia/card.hpp"
#include "backends/opencl/program.hpp"
#include "backends/portable/host_buffer.hpp"
#include "core/error.hpp"

namespace gpubench::opencl {
namespace {

class DeviceBuffer : public Buffer {
 public:
  explicit DeviceBuffer(compute::buffer memory) : memory_(std::move(memory)) {}
  [[nodiscard]] const compute::buffer& memory() const { return memory_; }
  [[nodiscard]] std::span<std::byte> host() const override { return {}; }
  [[nodiscard]] std::unique_ptr<Buffer> slice(std::uint64_t offset,
                                              std::uint64_t bytes) const override {
    return attempt("make a sub-buffer", [&] {
      return std::make_unique<DeviceBuffer>(
          compute::buffer(memory_).create_subbuffer(CL_MEM_READ_WRITE, offset, bytes));
    });
  }

 private:
  compute::buffer memory_;
};

/// OpenCL pins host memory by making it a buffer. This one stays mapped for as long as it lives.
class MappedBuffer final : public DeviceBuffer {
 public:
  MappedBuffer(compute::buffer memory, std::uint64_t bytes, compute::command_queue queue)
      : DeviceBuffer(std::move(memory)),
        queue_(std::move(queue)),
        bytes_(static_cast<std::byte*>(
                   queue_.enqueue_map_buffer(this->memory(), CL_MAP_READ | CL_MAP_WRITE, 0, bytes)),
               bytes) {}
  ~MappedBuffer() override {
    clEnqueueUnmapMemObject(queue_.get(), memory().get(), bytes_.data(), 0, nullptr, nullptr);
    clFinish(queue_.get());
  }

  [[nodiscard]] std::span<std::byte> host() const override { return bytes_; }
  [[nodiscard]] std::unique_ptr<Buffer> slice(std::uint64_t offset,
                                              std::uint64_t bytes) const override {
    return std::make_unique<portable::HostBuffer>(bytes_.subspan(offset, bytes));
  }

 private:
  compute::command_queue queue_;
  std::span<std::byte> bytes_;
};

/// From cl_nv_create_buffer: a buffer that stays in host memory while kernels use it.
compute::buffer buffer_on_host(const compute::context& context, std::uint64_t bytes) {
  using Create = cl_mem(cl_context, cl_mem_flags, cl_bitfield, std::size_t, void*, cl_int*);
  constexpr cl_bitfield location_host = 1;
  auto* const create = reinterpret_cast<Create*>(
      context.get_device().platform().get_extension_function_address("clCreateBufferNV"));
  if (create == nullptr)
    throw Failure("the driver names cl_nv_create_buffer, but lacks its function");
  cl_int status = CL_SUCCESS;
  cl_mem memory = create(context.get(), CL_MEM_READ_WRITE, location_host, bytes, nullptr, &status);
  check(status, "allocate host memory for a kernel");
  return compute::buffer(memory, false);
}

Traits traits_of(const compute::device& handle, const Device& device) {
  // Software GPUs also call themselves CPUs, but run work-items as the lanes of a vector.
  const bool serial = device.kind == DeviceKind::cpu &&
                      handle.get_info<cl_uint>(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT) > 1;
  return {.serial = serial,
          .tuned_for = nvidia::tuned_for(device),
          .has_f64 = handle.supports_extension("cl_khr_fp64"),
          .has_f32_denormals = (handle.get_info<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) &
                                CL_FP_DENORM) != 0,
          .maps_host_memory = handle.supports_extension("cl_nv_create_buffer"),
          .compute_units = std::max<std::uint64_t>(1, device.compute_units.value_or(1))};
}

}  // namespace

const compute::buffer& memory_of(const Buffer& buffer) {
  return dynamic_cast<const DeviceBuffer&>(buffer).memory();
}

OpenClKernel::OpenClKernel(compute::kernel kernel, const compute::device& device)
    : kernel_(std::move(kernel)),
      max_block_(std::min(
          {kernel_.get_work_group_info<std::size_t>(device, CL_KERNEL_WORK_GROUP_SIZE),
           device.max_work_group_size(),
           device.get_info<std::vector<std::size_t>>(CL_DEVICE_MAX_WORK_ITEM_SIZES).at(0)})) {}

void OpenClKernel::set_buffer(unsigned index, const Buffer& buffer) {
  set_bytes(index, std::as_bytes(std::span(&memory_of(buffer).get(), 1)));
}

void OpenClKernel::set_bytes(unsigned index, std::span<const std::byte> bytes) {
  check(clSetKernelArg(kernel_.get(), index, bytes.size(), bytes.data()),
        "set a kernel's argument");
}

OpenClBackend::OpenClBackend(const compute::device& handle, Device device)
    : device_(std::move(device)),
      handle_(handle),
      traits_(traits_of(handle, device_)),
      is_rusticl_(handle.platform().name() == "rusticl"),
      monitor_(handle.supports_extension("cl_nv_device_attribute_query")
                   ? std::make_optional<nvidia::Monitor>(device_)
                   : std::nullopt),
      context_(handle),
      first_(context_, handle),
      second_(context_, handle),
      timer_(*this, first_) {}

std::optional<Conditions> OpenClBackend::conditions() const {
  return monitor_ ? monitor_->conditions() : std::nullopt;
}

std::unique_ptr<Buffer> OpenClBackend::alloc(std::uint64_t bytes, Memory memory) {
  if (memory == Memory::pageable) return std::make_unique<portable::HostBuffer>(bytes);
  return attempt(fmt::format("allocate {} bytes", bytes), [&]() -> std::unique_ptr<Buffer> {
    if (memory == Memory::device) {
      return std::make_unique<DeviceBuffer>(compute::buffer(context_, bytes));
    }
    return std::make_unique<MappedBuffer>(
        memory == Memory::mapped
            ? buffer_on_host(context_, bytes)
            : compute::buffer(context_, bytes, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR),
        bytes, first_);
  });
}

void OpenClBackend::copy(Place to, Place from, std::uint64_t bytes, Queue queue) {
  const std::span<std::byte> target = to.buffer.host();
  const std::span<std::byte> source = from.buffer.host();
  if (!target.empty() && !source.empty()) {
    finish(queue);
    std::ranges::copy(source.subspan(from.offset, bytes), &target[to.offset]);
    return;
  }
  enqueue(queue, "queue a copy", [&](cl_command_queue on, cl_event* event) {
    if (!source.empty()) {
      return clEnqueueWriteBuffer(on, memory_of(to.buffer).get(), CL_FALSE, to.offset, bytes,
                                  &source[from.offset], 0, nullptr, event);
    }
    if (!target.empty()) {
      return clEnqueueReadBuffer(on, memory_of(from.buffer).get(), CL_FALSE, from.offset, bytes,
                                 &target[to.offset], 0, nullptr, event);
    }
    return clEnqueueCopyBuffer(on, memory_of(from.buffer).get(), memory_of(to.buffer).get(),
                               from.offset, to.offset, bytes, 0, nullptr, event);
  });
}

std::unique_ptr<Kernel> OpenClBackend::load(const KernelName& name) {
  const std::string key =
      fmt::format("{} ({} to {})", name.module, gpubench::name(name.in), gpubench::name(name.out));
  return attempt("build the kernels of " + key, [&] {
    if (!programs_.contains(key)) {
      auto program = compute::program::create_with_source(program_source(name, *this), context_);
      try {
        program.build("-w");
      } catch (const compute::program_build_failure& failure) {
        throw Failure(fmt::format("the OpenCL driver failed to build the kernels of {}: {} {}", key,
                                  failure.error_string(), failure.build_log()));
      }
      programs_[key] = program;
    }
    return std::make_unique<OpenClKernel>(programs_[key].create_kernel(std::string(name.entry)),
                                          handle_);
  });
}

void OpenClBackend::launch(Kernel& kernel, const Shape& shape, Queue queue) {
  const auto& [grid, block] = shape;
  const std::array<std::size_t, 3> local{block.x, block.y, block.z};
  const std::array<std::size_t, 3> global{grid.x * block.x, grid.y * block.y, grid.z * block.z};
  const cl_uint planar = global[1] > 1 ? 2 : 1;
  const cl_uint dimensions = global[2] > 1 ? 3 : planar;
  enqueue(queue, "launch a kernel", [&](cl_command_queue on, cl_event* event) {
    return clEnqueueNDRangeKernel(on, static_cast<OpenClKernel&>(kernel).get(), dimensions, nullptr,
                                  global.data(), local.data(), 0, nullptr, event);
  });
}

void OpenClBackend::flush(Queue queue) { check(clFlush(this->queue(queue).get()), "submit work"); }

void OpenClBackend::finish(Queue queue) {
  // In Mesa 22.3, clFinish waits only where a command has been queued since the last clFlush.
  if (is_rusticl_) {
    check(clEnqueueMarkerWithWaitList(this->queue(queue).get(), 0, nullptr, nullptr),
          "queue a marker");
  }
  check(clFinish(this->queue(queue).get()), "finish queued work");
}

}  // namespace gpubench::opencl
