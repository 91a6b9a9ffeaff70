#include <algorithm>

#include "backends/cuda/entry.hpp"

int gpubench::cuda::oldest_architecture() { return std::min({__CUDA_ARCH_LIST__}) / 10; }
