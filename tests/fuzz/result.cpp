#include <algorithm>

#include "core/report/json.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace gpubench::fuzz {
namespace {

void file(std::string_view text) {
  const Run parsed = parse_run(text);
  for (const Result& row : parsed.results) {
    require(std::ranges::contains(parsed.devices, row.device, &Device::id));
    for (const auto& times : {row.wall_s, row.device_s}) {
      require(!times || (row.status == Status::ok && times->median > 0));
    }
  }
  // What was read can be saved, and then reads back the same.
  const std::string saved = to_json(parsed);
  try {
    require(to_json(parse_run(saved)) == saved);
  } catch (const UsageError&) {
    require(false);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return run(data, size, file);
}

}  // namespace gpubench::fuzz
