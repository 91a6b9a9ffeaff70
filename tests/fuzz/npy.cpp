#include <algorithm>

#include "core/parse/npy_header.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace gpubench::fuzz {
namespace {

/// Each index must lead to an element of its own, inside the file.
void file(std::string_view bytes) {
  const NpyHeader header = parse_npy_header(bytes);
  require(header.count > 0 && header.data_offset <= bytes.size());
  require(header.count <= (bytes.size() - header.data_offset) / size_of(header.type));
  std::vector<bool> seen(header.count);
  for (std::uint64_t i = 0; i < header.count; ++i) seen.at(stored_index(header, i)) = true;
  require(!std::ranges::contains(seen, false));
}

/// Mutations seldom keep a header's length right, so this puts a true one before the input.
void dictionary(std::string_view text) {
  using namespace std::string_literals;
  file("\x93NUMPY\1\0"s + static_cast<char>(text.size() % 256) +
       static_cast<char>(text.size() / 256) + std::string(text) + std::string(256, '\0'));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return run(data, size, file, dictionary);
}

}  // namespace gpubench::fuzz
