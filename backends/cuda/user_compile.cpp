#include "backends/cuda/user_compile.hpp"

#include <cuda_runtime_api.h>
#include <fmt/format.h>
#include <nvrtc.h>

#include <boost/algorithm/string/erase.hpp>
#include <boost/core/demangle.hpp>

#include "backends/portable/library.hpp"
#include "backends/portable/user.hpp"
#include "core/error.hpp"
#include "core/parse/list.hpp"

namespace gpubench {
/// The text of a file in headers/, embedded by the build.
std::string_view nvrtc_header(std::string_view path);
}  // namespace gpubench

namespace gpubench::cuda {
namespace {

const Library& nvrtc() {
  static const Library library(
      fmt::format("libnvrtc.so.{}", CUDART_VERSION / 1000),
      "a .cu kernel needs NVRTC: put the CUDA toolkit's lib64 in LD_LIBRARY_PATH");
  return library;
}

void check(nvrtcResult result, std::string_view action) {
  if (result == NVRTC_SUCCESS) return;
  throw Failure(fmt::format("{} failed: {}", action,
                            GPUBENCH_FUNCTION(nvrtc(), nvrtcGetErrorString)(result)));
}

// NOLINTNEXTLINE(cppcoreguidelines-macro-usage): it needs the name of the function
#define GPUBENCH_NVRTC(function, ...) \
  check(GPUBENCH_FUNCTION(nvrtc(), function)(__VA_ARGS__), #function)

/// These all stand for headers/standard.h.
constexpr std::array standard_headers{"assert.h",
                                      "cassert",
                                      "float.h",
                                      "cfloat",
                                      "limits.h",
                                      "climits",
                                      "math.h",
                                      "cmath",
                                      "stddef.h",
                                      "cstddef",
                                      "stdint.h",
                                      "cstdint",
                                      "stdio.h",
                                      "cstdio",
                                      "stdlib.h",
                                      "cstdlib",
                                      "string.h",
                                      "cstring",
                                      "algorithm",
                                      "cuda.h",
                                      "cuda_runtime.h",
                                      "cuda_runtime_api.h",
                                      "device_launch_parameters.h"};

/// The mangled name of an instance holds the kernel's type, even for an extern "C" kernel.
constexpr std::string_view probe = "\n\ntemplate <class> __global__ void gpubench_probe() {}\n";

class Program : public Immovable {
 public:
  Program(const std::string& source, const std::filesystem::path& path) {
    const std::string standard(nvrtc_header("headers/standard.h"));
    const std::vector<const char*> texts(standard_headers.size(), standard.c_str());
    GPUBENCH_NVRTC(nvrtcCreateProgram, &program_, source.c_str(), path.c_str(),
                   static_cast<int>(texts.size()), texts.data(), standard_headers.data());
  }
  ~Program() override { destroy_(&program_); }

  /// False where the source or one of the names is at fault.
  bool compile(const std::vector<std::string>& options,
               const std::vector<std::string>& names = {}) {
    for (const std::string& name : names) {
      GPUBENCH_NVRTC(nvrtcAddNameExpression, program_, name.c_str());
    }
    std::vector<const char*> words(options.size());
    std::ranges::transform(options, words.begin(), &std::string::c_str);
    const nvrtcResult result = GPUBENCH_FUNCTION(nvrtc(), nvrtcCompileProgram)(
        program_, static_cast<int>(words.size()), words.data());
    if (result == NVRTC_ERROR_COMPILATION || result == NVRTC_ERROR_INVALID_OPTION) return false;
    if (result != NVRTC_SUCCESS) check(result, fmt::format("compiling ({})", trimmed(log())));
    return true;
  }

  [[nodiscard]] std::string lowered(const std::string& name) const {
    const char* symbol = nullptr;
    GPUBENCH_NVRTC(nvrtcGetLoweredName, program_, name.c_str(), &symbol);
    return symbol;
  }
  [[nodiscard]] std::string log() const { return text(output("ProgramLog")); }
  [[nodiscard]] std::string ptx() const { return text(output("PTX")); }
  [[nodiscard]] std::string cubin() const { return output("CUBIN"); }

 private:
  /// Each of NVRTC's outputs has one function for its size and one for its bytes.
  [[nodiscard]] std::string output(std::string_view what) const {
    const std::string getter = fmt::format("nvrtcGet{}", what);
    std::size_t size = 0;
    check(nvrtc().get<decltype(nvrtcGetPTXSize)>((getter + "Size").c_str())(program_, &size),
          getter);
    std::string bytes(size, '\0');
    check(nvrtc().get<decltype(nvrtcGetPTX)>(getter.c_str())(program_, bytes.data()), getter);
    return bytes;
  }
  static std::string text(const std::string& bytes) { return bytes.substr(0, bytes.find('\0')); }

  decltype(&nvrtcDestroyProgram) destroy_ = GPUBENCH_FUNCTION(nvrtc(), nvrtcDestroyProgram);
  nvrtcProgram program_ = nullptr;
};

/// The newest architecture that NVRTC knows and the card can run.
int target_for(int architecture) {
  int count = 0;
  GPUBENCH_NVRTC(nvrtcGetNumSupportedArchs, &count);
  std::vector<int> known(static_cast<std::size_t>(count));
  GPUBENCH_NVRTC(nvrtcGetSupportedArchs, known.data());
  std::erase_if(known, [&](int one) { return one > architecture; });
  if (known.empty()) {
    throw Unsupported(
        fmt::format("this NVRTC cannot compile for sm_{}; build gpubench with an "
                    "older CUDA toolkit",
                    architecture));
  }
  return std::ranges::max(known);
}

std::vector<std::string> options_for(const UserKernel& file, const std::string& target) {
  // With -default-device, a helper that lacks __device__ is still usable. nvcc, too, includes the
  // runtime's header unasked.
  std::vector<std::string> options{
      "-arch=" + target, "-std=c++20", "-default-device", "--pre-include=cuda_runtime.h",
      "-I" + std::filesystem::absolute(file.path).parent_path().string()};
  const char* const home = std::getenv("CUDA_HOME");
  for (const char* folder : {"/include", "/include/cccl"}) {
    options.push_back(fmt::format("-I{}{}", home != nullptr ? home : "/usr/local/cuda", folder));
  }
  for (const std::string& definition : file.definitions) options.push_back("-D" + definition);
  return options;
}

/// The kernels in PTX, named as source would name them.
std::vector<std::string> entries_in(const std::string& ptx) {
  std::vector<std::string> entries;
  for (const std::string& line : split(ptx, '\n')) {
    constexpr std::string_view keyword = ".entry ";
    const std::size_t start = line.find(keyword);
    if (start == std::string::npos || !line.starts_with('.')) continue;
    std::string name = line.substr(0, line.find('(')).substr(start + keyword.size());
    if (name.starts_with("_Z")) name = boost::core::demangle(name.c_str());
    boost::erase_all(name, "(anonymous namespace)::");
    if (name.starts_with("void ")) boost::erase_first(name, "void ");
    entries.push_back(name.substr(0, name.find('(')));
  }
  std::ranges::sort(entries);
  return entries;
}

/// Reads "void gpubench_probe<void (*)(int const*, int*)>()".
std::vector<portable::Declared> parameters_in(const std::string& demangled) {
  constexpr std::string_view opening = "(*)(";
  std::vector<portable::Declared> parameters;
  std::string spelling;
  int depth = 1;
  for (std::size_t i = demangled.find(opening) + opening.size(); depth > 0; ++i) {
    const char letter = demangled.at(i);
    if (letter == '(' || letter == '<') ++depth;
    if (letter == ')' || letter == '>') --depth;
    if (depth > 1 || (depth == 1 && letter != ',')) {
      spelling += letter;
    } else if (!spelling.empty()) {
      parameters.push_back(portable::declared_as(std::string(trimmed(spelling))));
      spelling.clear();
    }
  }
  return parameters;
}

/// Dynamic shared memory would get no bytes, and the kernel would fault.
void refuse_dynamic_shared(const std::string& ptx, const std::string& symbol) {
  const std::size_t start = ptx.find(".entry " + symbol + "(");
  if (start == std::string::npos) return;
  const std::string body = ptx.substr(start, ptx.find("\n}\n", start) - start);
  for (const std::string& line : split(ptx, '\n')) {
    if (!line.starts_with(".extern .shared")) continue;
    const std::string array = line.substr(0, line.find('[')).substr(line.rfind(' '));
    if (!body.contains(array + ';')) continue;
    throw UsageError("the kernel uses extern __shared__ memory; give the array a fixed size");
  }
}

}  // namespace

UserImage compile_user_kernel(const UserKernel& file, int architecture) {
  const int target = target_for(architecture);
  const bool native = target == architecture;
  const auto options = options_for(file, fmt::format("{}_{}", native ? "sm" : "compute", target));
  const auto find_entry = [&] {
    Program plain(file.source, file.path);
    if (!plain.compile(options)) portable::throw_compile_error(file, plain.log());
    return entries_in(plain.ptx());
  };

  const std::string name = file.entry ? *file.entry : portable::choose_entry(file, find_entry());
  const std::string probe_name = fmt::format("gpubench_probe<decltype(&{})>", name);
  Program program(file.source + std::string(probe), file.path);
  if (!program.compile(options, {name, probe_name})) {
    // The fault is in the file itself, or in the name, or in a template's instance.
    const std::vector<std::string> entries = find_entry();
    if (!name.contains('<')) portable::choose_entry(file, entries);
    portable::throw_compile_error(file, program.log());
  }
  const std::string symbol = program.lowered(name);
  refuse_dynamic_shared(program.ptx(), symbol);
  const std::string type = boost::core::demangle(program.lowered(probe_name).c_str());
  return {native ? program.cubin() : program.ptx(), symbol, {name, parameters_in(type)}};
}

}  // namespace gpubench::cuda
