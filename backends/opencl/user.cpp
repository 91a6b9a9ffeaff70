#include "backends/portable/user.hpp"

#include <dirent.h>
#include <fmt/format.h>
#include <unistd.h>

#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <sstream>

#include "backends/opencl/api.hpp"
#include "backends/opencl/backend.hpp"
#include "core/error.hpp"
#include "core/parse/list.hpp"

namespace gpubench::opencl {
namespace {

/// Definitions go in the source, because drivers split their options at spaces.
std::string preamble_of(const UserKernel& file) {
  std::string source;
  for (const std::string& definition : file.definitions) {
    const bool has_value = definition.contains('=');
    source +=
        fmt::format("#define {}\n", has_value ? boost::replace_first_copy(definition, "=", " ")
                                              : definition + " 1");
  }
  if (file.source.contains("include")) {
    // A driver that caches by source alone would not notice an edited header.
    static const auto started = std::chrono::system_clock::now().time_since_epoch().count();
    source += fmt::format("#define GPUBENCH_RUN {}\n", started);
  }
  std::string path = file.path.string();
  for (const char awkward : {'"', '\\', '\n'}) std::ranges::replace(path, awkward, '?');
  return source + fmt::format("#line 1 \"{}\"\n", path);
}

/// NVIDIA's compiler ignores #line, and calls the whole source "<kernel>".
std::string with_users_lines(const std::string& log, const UserKernel& file) {
  constexpr std::string_view mark = "<kernel>:";
  const auto added = std::ranges::count(preamble_of(file), '\n');
  std::string text;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    std::ptrdiff_t number = 0;
    if (line.starts_with(mark)) {
      const char* const rest = std::from_chars(&line[mark.size()], &line[line.size()], number).ptr;
      if (number > added) line = fmt::format("{}:{}{}", file.path.string(), number - added, rest);
    }
    text += line + '\n';
  }
  return text;
}

compute::program build(const OpenClBackend& backend, const UserKernel& file,
                       const std::string& appendix = {}) {
  std::string folder = std::filesystem::absolute(file.path).parent_path().string();
  // Drivers disagree on quotes, so a folder that needs them goes by the name of an open handle.
  const std::unique_ptr<DIR, int (*)(DIR*)> handle(opendir(folder.c_str()), closedir);
  if (handle && folder.find_first_of(" \t\"'\\") != std::string::npos) {
    folder = fmt::format("/proc/{}/fd/{}", getpid(), dirfd(handle.get()));
  }
  auto program = compute::program::create_with_source(
      preamble_of(file) + file.source + "\n\n" + appendix, backend.context());
  try {
    program.build("-cl-kernel-arg-info -I " + folder);
  } catch (const compute::program_build_failure& failure) {
    if (failure.error_code() != CL_BUILD_PROGRAM_FAILURE) throw;
    portable::throw_compile_error(file, with_users_lines(failure.build_log(), file));
  }
  return program;
}

std::optional<Extent> required_block(const compute::kernel& kernel, const compute::device& device) {
  std::array<std::size_t, 3> size{};
  check(clGetKernelWorkGroupInfo(kernel.get(), device.id(), CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                 sizeof size, size.data(), nullptr),
        "ask for a kernel's work-group size");
  if (size[0] == 0) return std::nullopt;
  return Extent{size[0], size[1], size[2]};
}

/// Drivers give a typedef by its own name. So the compiler is asked which type that is, and answers
/// in the work-group size of a kernel that never runs.
std::optional<Type> type_behind(const OpenClBackend& backend, const UserKernel& file,
                                const std::string& alias) {
  std::string code = "1";
  for (const Type type : all_values<Type>()) {
    if (type == Type::f64 && !backend.traits().has_f64) continue;
    code += fmt::format(" + {} * __builtin_types_compatible_p({}, {})", static_cast<int>(type) + 1,
                        alias, portable::opencl_name(type));
  }
  try {
    const compute::program program = build(
        backend, file,
        fmt::format(
            "__kernel __attribute__((reqd_work_group_size({}, 1, 1))) void gpubench_probe() {{}}",
            code));
    const auto answer = required_block(program.create_kernel("gpubench_probe"), backend.handle());
    if (!answer || answer->x <= 1) return std::nullopt;
    return all_values<Type>().at(answer->x - 2);
  } catch (const UsageError&) {
    // Only compilers built on clang have the test.
    return std::nullopt;
  }
}

portable::Declared parameter_of(const OpenClBackend& backend, const UserKernel& file,
                                const compute::kernel& kernel, std::size_t index) {
  const auto type = kernel.get_arg_info<std::string>(index, CL_KERNEL_ARG_TYPE_NAME);
  const auto space = kernel.get_arg_info<cl_uint>(index, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
  if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) return {"__local " + type};
  const auto qualifiers = kernel.get_arg_info<cl_bitfield>(index, CL_KERNEL_ARG_TYPE_QUALIFIER);
  const bool read_only = (qualifiers & CL_KERNEL_ARG_TYPE_CONST) != 0;
  portable::Declared declared = portable::declared_as((read_only ? "const " : "") + type);
  if (!declared.type) declared.type = type_behind(backend, file, type.substr(0, type.find('*')));
  return declared;
}

portable::CompiledKernel load(Backend& open, const UserKernel& file) {
  const auto& backend = dynamic_cast<const OpenClBackend&>(open);
  return attempt("build " + file.path.string(), [&] {
    const compute::program program = build(backend, file);
    // NOLINTNEXTLINE(readability-redundant-string-cstr): the names end at the first NUL.
    auto entries = split(program.get_info<std::string>(CL_PROGRAM_KERNEL_NAMES).c_str(), ';');
    std::erase(entries, "");
    portable::Signature signature{portable::choose_entry(file, entries), {}};
    const compute::kernel kernel = program.create_kernel(signature.name);
    for (std::size_t i = 0; i < kernel.arity(); ++i) {
      signature.parameters.push_back(parameter_of(backend, file, kernel, i));
    }
    return portable::CompiledKernel{std::make_shared<OpenClKernel>(kernel, backend.handle()),
                                    signature, required_block(kernel, backend.handle())};
  });
}

}  // namespace

std::vector<Implementation> user_implementations() { return portable::user_implementations(load); }

}  // namespace gpubench::opencl
