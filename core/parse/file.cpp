#include "core/parse/file.hpp"

#include <fmt/format.h>

#include <array>
#include <fstream>

#include "core/error.hpp"
#include "core/units.hpp"

namespace gpubench {

std::string read_file(const std::filesystem::path& path, std::uint64_t limit) {
  std::error_code no_size;
  const std::uint64_t size = file_size(path, no_size);
  std::ifstream file(path, std::ios::binary);
  std::string text;
  for (std::array<char, 64 * kibibyte> block{}; file;) {
    file.read(block.data(), block.size());
    text.append(block.data(), static_cast<std::size_t>(file.gcount()));
    if (std::max<std::uint64_t>(no_size ? 0 : size, text.size()) > limit) {
      throw UsageError(fmt::format("it is over the limit of {} MiB", limit / mebibyte));
    }
  }
  if (!file.eof()) throw UsageError(std::generic_category().message(errno));
  return text;
}

std::string_view as_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    throw UsageError("it is in UTF-16; save it as UTF-8");
  }
  if (bytes.contains('\0')) {
    throw UsageError("it is binary data, or UTF-16; save it as UTF-8 text");
  }
  return bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

}  // namespace gpubench
