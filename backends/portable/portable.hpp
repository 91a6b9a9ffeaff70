#pragma once

#include "core/implementation.hpp"

/// Implementations that are written once, against `Backend`.
namespace gpubench::portable {

/// What every back end has: `tuned` of each op, and `sleep`.
std::vector<Implementation> host_implementations();
/// Those, and what needs a device: `naive`, `gridstride`, `driver`, transfers and launches.
std::vector<Implementation> device_implementations();
std::vector<Implementation> join(std::initializer_list<std::vector<Implementation>> lists);

/// How a kernel shares out its elements.
enum class Style : std::uint8_t { tuned, naive, gridstride };

Call map(const Task& task, Style style);
Call reduce(const Task& task, Style style);
/// One thread an element. On a core, a plain loop.
Call permute_naive(const Task& task);
/// One pass of whole vectors, through tiles of local memory.
Call permute_tuned(const Task& task);
Call transfer(const Task& task);
Call sleep(const Task& task);

}  // namespace gpubench::portable
