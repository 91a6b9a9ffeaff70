// A real OpenCL driver (an ICD) that forwards to PoCL and misbehaves as the environment says.
//
//   FAULT_AT            a function's name, or "any": the calls that are counted
//   FAULT_FIRST         the first of those calls to go wrong (default: 1)
//   FAULT_COUNT         how many go wrong (default: 1)
//   FAULT_DOES          error (the default), crash, hang, exit or print
//   FAULT_CODE          the error's magnitude (default: out of resources); 0 drops the call
//   FAULT_LOG           a file with a line for each counted call, whichever process makes it
//   FAULT_DEVICE_GROUP  the device's limit on a work-group
//   FAULT_KERNEL_GROUP  each kernel's limit on a work-group
//   FAULT_MAX_BUFFER    the device's limit on a buffer, in bytes
//   FAULT_NO_FP64       the device has no doubles
//   FAULT_CLOCK         zero, backwards, fast, slow, refused (by queues), unavailable (on events)
//   FAULT_PCI           the device is a GPU at 0001:3b:00.2
//   FAULT_LOCALE        the driver switches the process to the environment's locale
//   FAULT_EMPTY         a platform without devices comes first
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <iostream>
#include <optional>
#include <string>
#include <tuple>

namespace {

std::string setting(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::optional<std::size_t> number(const char* name) {
  return setting(name).empty() ? std::nullopt : std::optional(std::stoull(setting(name)));
}

/// Every OpenCL object starts with its driver's table of functions.
struct Object {
  cl_icd_dispatch* table;
};

struct Driver {
  cl_platform_id platform = nullptr;
  Object empty_platform{};
  cl_icd_dispatch pocl{};
  cl_icd_dispatch limited{};  ///< PoCL, with the limits and the clock that were asked for.
};
Driver driver;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): C callbacks need it.

cl_platform_id empty_platform() { return reinterpret_cast<cl_platform_id>(&driver.empty_platform); }

cl_int answer(const void* bytes, std::size_t count, std::size_t room, void* out,
              std::size_t* size) {
  if (size != nullptr) *size = count;
  if (out != nullptr && room < count) return CL_INVALID_VALUE;
  if (out != nullptr) std::memcpy(out, bytes, count);
  return CL_SUCCESS;
}

cl_int platform_info(cl_platform_id /*either*/, cl_platform_info name, std::size_t room, void* out,
                     std::size_t* size) {
  return driver.pocl.clGetPlatformInfo(driver.platform, name, room, out, size);
}

cl_int device_ids(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* out,
                  cl_uint* count) {
  if (platform == empty_platform()) return CL_DEVICE_NOT_FOUND;
  return driver.pocl.clGetDeviceIDs(platform, type, room, out, count);
}

cl_int device_info(cl_device_id device, cl_device_info name, std::size_t room, void* out,
                   std::size_t* size) {
  const auto give = [&](const auto& value) {
    return answer(&value, sizeof value, room, out, size);
  };
  const auto group = number("FAULT_DEVICE_GROUP");
  const auto buffer = number("FAULT_MAX_BUFFER");
  const bool no_fp64 = number("FAULT_NO_FP64").has_value();
  const bool pci = number("FAULT_PCI").has_value();
  if (group && name == CL_DEVICE_MAX_WORK_GROUP_SIZE) return give(*group);
  if (group && name == CL_DEVICE_MAX_WORK_ITEM_SIZES)
    return give(std::array{*group, *group, *group});
  if (buffer && name == CL_DEVICE_MAX_MEM_ALLOC_SIZE) return give(cl_ulong{*buffer});
  if (no_fp64 && name == CL_DEVICE_DOUBLE_FP_CONFIG) return give(cl_device_fp_config{0});
  if (pci && name == CL_DEVICE_TYPE) return give(cl_device_type{CL_DEVICE_TYPE_GPU});
  if (pci && name == CL_DEVICE_PCI_BUS_INFO_KHR)
    return give(cl_device_pci_bus_info_khr{1, 0x3b, 0, 2});
  if (name == CL_DEVICE_EXTENSIONS) {
    const std::string list =
        std::string(no_fp64 ? "" : "cl_khr_fp64 ") + (pci ? "cl_khr_pci_bus_info" : "");
    return answer(list.c_str(), list.size() + 1, room, out, size);
  }
  return driver.pocl.clGetDeviceInfo(device, name, room, out, size);
}

std::optional<std::size_t> group_limit() {
  return number("FAULT_KERNEL_GROUP") ? number("FAULT_KERNEL_GROUP") : number("FAULT_DEVICE_GROUP");
}

cl_int group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                  std::size_t room, void* out, std::size_t* size) {
  const auto limit = group_limit();
  if (limit && name == CL_KERNEL_WORK_GROUP_SIZE)
    return answer(&*limit, sizeof *limit, room, out, size);
  return driver.pocl.clGetKernelWorkGroupInfo(kernel, device, name, room, out, size);
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
              const std::size_t* offset, const std::size_t* global, const std::size_t* local,
              cl_uint waits, const cl_event* events, cl_event* event) {
  std::size_t group = 1;
  for (cl_uint i = 0; local != nullptr && i < dimensions; ++i) group *= local[i];
  if (group > group_limit().value_or(group)) return CL_INVALID_WORK_GROUP_SIZE;
  return driver.pocl.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits,
                                            events, event);
}

/// Reports an error in the way of the function that takes these arguments.
template <class Return, class... Arguments>
Return fail(cl_int code, Arguments... arguments) {
  if constexpr (std::is_pointer_v<Return>) {
    cl_int* const status = std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...));
    if (status != nullptr) *status = code;
    return nullptr;
  } else {
    return code;
  }
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, std::size_t bytes, void* host,
                     cl_int* status) {
  if (bytes > number("FAULT_MAX_BUFFER").value_or(bytes))
    return fail<cl_mem>(CL_INVALID_BUFFER_SIZE, status);
  return driver.pocl.clCreateBuffer(context, flags, bytes, host, status);
}

cl_program create_program(cl_context context, cl_uint count, const char** texts,
                          const std::size_t* lengths, cl_int* status) {
  std::string source =
      number("FAULT_NO_FP64") ? "#undef cl_khr_fp64\n#define double no_such_type\n" : "";
  for (cl_uint i = 0; i < count; ++i) {
    source.append(texts[i],
                  lengths != nullptr && lengths[i] > 0 ? lengths[i] : std::strlen(texts[i]));
  }
  const char* text = source.c_str();
  return driver.pocl.clCreateProgramWithSource(context, 1, &text, nullptr, status);
}

cl_command_queue create_queue(cl_context context, cl_device_id device,
                              cl_command_queue_properties properties, cl_int* status) {
  if (setting("FAULT_CLOCK") == "refused" && (properties & CL_QUEUE_PROFILING_ENABLE) != 0) {
    return fail<cl_command_queue>(CL_INVALID_QUEUE_PROPERTIES, status);
  }
  return driver.pocl.clCreateCommandQueue(context, device, properties, status);
}

cl_int profiling_info(cl_event event, cl_profiling_info name, std::size_t room, void* out,
                      std::size_t* size) {
  const std::string clock = setting("FAULT_CLOCK");
  if (clock == "unavailable") return CL_PROFILING_INFO_NOT_AVAILABLE;
  cl_ulong time = 0;
  const cl_int status =
      driver.pocl.clGetEventProfilingInfo(event, name, sizeof time, &time, nullptr);
  if (status != CL_SUCCESS) return status;
  if (clock == "zero") time = 0;
  if (clock == "backwards") time = ~time;
  if (clock == "fast") time *= 40;
  if (clock == "slow") time /= 40;
  return answer(&time, sizeof time, room, out, size);
}

/// Counts a call, and says whether it is one that goes wrong. The count is the length of the log,
/// so it carries on in a restarted process.
bool is_faulty(const char* name) {
  const std::string at = setting("FAULT_AT");
  if (at != name && at != "any") return false;
  constexpr std::size_t line_bytes = 40;
  std::string line(name);
  line.resize(line_bytes - 1, ' ');
  std::ofstream log(setting("FAULT_LOG"), std::ios::app);
  log << line << '\n' << std::flush;
  const std::size_t place = static_cast<std::size_t>(log.tellp()) / line_bytes;
  const std::size_t first = number("FAULT_FIRST").value_or(1);
  return place >= first && place - first < number("FAULT_COUNT").value_or(1);
}

template <auto member, class Function>
struct Hook;

template <auto member, class Return, class... Arguments>
struct Hook<member, Return (*)(Arguments...)> {
  static Return call(const char* name, Arguments... arguments) {
    if (!is_faulty(name)) return (driver.limited.*member)(arguments...);
    const std::string action = setting("FAULT_DOES");
    if (action == "crash") {
      const rlimit no_core{};
      setrlimit(RLIMIT_CORE, &no_core);
      std::signal(SIGSEGV, SIG_DFL);
      std::raise(SIGSEGV);
    }
    if (action == "exit") _exit(0);
    if (action == "hang") {
      std::ofstream(setting("FAULT_LOG") + ".hung") << getpid();
      while (true) pause();
    }
    const auto code = static_cast<cl_int>(number("FAULT_CODE").value_or(-CL_OUT_OF_RESOURCES));
    if (action != "print") return fail<Return>(-code, arguments...);
    std::cout << "the driver chatters\n" << std::flush;
    return (driver.limited.*member)(arguments...);
  }
};

/// PoCL's objects go to the caller unwrapped, so the hooks go into PoCL's own table.
void install_hooks(cl_icd_dispatch& table) {
  // NOLINTNEXTLINE(cppcoreguidelines-macro-usage): it needs the name both as a member and as text.
#define HOOK(name)                                                                            \
  table.name = [](auto... arguments) {                                                        \
    return Hook<&cl_icd_dispatch::name, decltype(cl_icd_dispatch::name)>::call(#name,         \
                                                                               arguments...); \
  }
  // clang-format off
  HOOK(clGetPlatformInfo); HOOK(clGetDeviceIDs); HOOK(clGetDeviceInfo);
  HOOK(clRetainDevice); HOOK(clReleaseDevice);
  HOOK(clCreateContext); HOOK(clGetContextInfo); HOOK(clRetainContext); HOOK(clReleaseContext);
  HOOK(clCreateCommandQueue); HOOK(clCreateCommandQueueWithProperties); HOOK(clGetCommandQueueInfo);
  HOOK(clRetainCommandQueue); HOOK(clReleaseCommandQueue); HOOK(clFlush); HOOK(clFinish);
  HOOK(clCreateBuffer); HOOK(clCreateSubBuffer); HOOK(clGetMemObjectInfo);
  HOOK(clRetainMemObject); HOOK(clReleaseMemObject);
  HOOK(clCreateProgramWithSource); HOOK(clCreateProgramWithBinary); HOOK(clBuildProgram);
  HOOK(clGetProgramInfo); HOOK(clGetProgramBuildInfo); HOOK(clRetainProgram); HOOK(clReleaseProgram);
  HOOK(clCreateKernel); HOOK(clSetKernelArg); HOOK(clGetKernelInfo); HOOK(clGetKernelArgInfo);
  HOOK(clGetKernelWorkGroupInfo); HOOK(clRetainKernel); HOOK(clReleaseKernel);
  HOOK(clWaitForEvents); HOOK(clGetEventInfo); HOOK(clGetEventProfilingInfo);
  HOOK(clSetEventCallback); HOOK(clCreateUserEvent); HOOK(clSetUserEventStatus);
  HOOK(clRetainEvent); HOOK(clReleaseEvent);
  HOOK(clEnqueueReadBuffer); HOOK(clEnqueueWriteBuffer); HOOK(clEnqueueCopyBuffer);
  HOOK(clEnqueueFillBuffer); HOOK(clEnqueueMapBuffer); HOOK(clEnqueueUnmapMemObject);
  HOOK(clEnqueueNDRangeKernel); HOOK(clEnqueueMarkerWithWaitList);
  // clang-format on
}

bool load_pocl() {
  if (number("FAULT_LOCALE")) std::locale::global(std::locale(""));
  void* const library = dlopen(POCL_LIBRARY, RTLD_NOW);
  if (library == nullptr) return false;
  const auto address_of =
      reinterpret_cast<void* (*)(const char*)>(dlsym(library, "clGetExtensionFunctionAddress"));
  const auto platforms =
      reinterpret_cast<clIcdGetPlatformIDsKHR_fn>(address_of("clIcdGetPlatformIDsKHR"));
  if (platforms(1, &driver.platform, nullptr) != CL_SUCCESS) return false;

  cl_icd_dispatch* const table = reinterpret_cast<Object*>(driver.platform)->table;
  driver.empty_platform.table = table;
  driver.pocl = driver.limited = *table;
  driver.limited.clGetPlatformInfo = platform_info;
  driver.limited.clGetDeviceIDs = device_ids;
  driver.limited.clGetDeviceInfo = device_info;
  driver.limited.clGetKernelWorkGroupInfo = group_info;
  driver.limited.clEnqueueNDRangeKernel = launch;
  driver.limited.clCreateBuffer = create_buffer;
  driver.limited.clCreateProgramWithSource = create_program;
  driver.limited.clCreateCommandQueue = create_queue;
  driver.limited.clGetEventProfilingInfo = profiling_info;

  const std::size_t into_page =
      reinterpret_cast<std::uintptr_t>(table) % static_cast<std::size_t>(getpagesize());
  if (mprotect(reinterpret_cast<char*>(table) - into_page, into_page + sizeof *table,
               PROT_READ | PROT_WRITE) != 0) {
    return false;
  }
  install_hooks(*table);
  // These two announce version 2 of cl_khr_icd, under which the loader would pass the table by.
  table->clGetPlatformIDs = nullptr;
  table->clUnloadCompiler = nullptr;
  return true;
}

cl_int platform_ids(cl_uint room, cl_platform_id* out, cl_uint* count) {
  static const bool loaded = load_pocl();
  if (!loaded) return CL_PLATFORM_NOT_FOUND_KHR;
  const cl_uint total = number("FAULT_EMPTY") ? 2 : 1;
  const std::array platforms{empty_platform(), driver.platform};
  if (count != nullptr) *count = total;
  if (out != nullptr) std::copy_n(platforms.end() - total, std::min(room, total), out);
  return CL_SUCCESS;
}

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" void* clGetExtensionFunctionAddress(const char* name) {
  if (std::strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
    return reinterpret_cast<void*>(platform_ids);
  return std::strcmp(name, "clGetPlatformInfo") == 0 ? reinterpret_cast<void*>(platform_info)
                                                     : nullptr;
}
