#include "backends/registry.hpp"

#include "backends/cpu/api.hpp"
#include "backends/cuda/api.hpp"
#include "backends/opencl/api.hpp"

namespace gpubench {
namespace {

[[maybe_unused]] Api left_out(std::string_view name, std::string_view extension,
                              const std::string& remedy) {
  const std::string problem = "this build has no " + std::string(name) + " back end; " + remedy;
  return {.name = name,
          .discover = [problem] { return Discovery{{}, {problem}}; },
          .kernel_extension = extension,
          .built = false};
}

}  // namespace

std::span<const Api> all_apis() {
  static const std::array all{
#ifdef GPUBENCH_HAS_CUDA
      cuda::api(),
#else
      left_out("cuda", ".cu", "install the CUDA Toolkit and build again"),
#endif
#ifdef GPUBENCH_HAS_OPENCL
      opencl::api(),
#else
      left_out("opencl", ".cl", "install ocl-icd-opencl-dev and build again"),
#endif
      cpu::api()};
  return all;
}

}  // namespace gpubench
