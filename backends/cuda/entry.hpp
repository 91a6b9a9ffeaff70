#pragma once

#include "core/backend.hpp"

namespace gpubench::cuda {

/// The host's symbol for a __global__ function.
using Entry = void (*)();

/// Null where there is none.
Entry find_entry(const KernelName& name);

/// The oldest GPU generation that this build has code for, such as 75.
int oldest_architecture();

}  // namespace gpubench::cuda
