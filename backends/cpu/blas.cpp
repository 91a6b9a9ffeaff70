#include <omp.h>

#include <cstdlib>
#include <limits>
#include <numeric>

#include "backends/cpu/api.hpp"
#include "backends/cpu/backend.hpp"
#include "backends/portable/library.hpp"
#include "backends/portable/rivals.hpp"

namespace gpubench::cpu {
namespace {

const Library& openblas() {
  // Left to itself it copies on one thread, and its others would share the core of our first.
  setenv("OPENBLAS_NUM_THREADS", "1", 1);
  static const Library library("libopenblas.so.0", "install OpenBLAS (libopenblas0)");
  return library;
}

template <class T, class Function>
Function* routine(const std::string& name) {
  return openblas().get<Function>(
      ((std::is_same_v<T, float> ? "cblas_s" : "cblas_d") + name).c_str());
}

/// Calls `work(thread, first, count)` on the same pinned threads that `tuned` has.
template <class Work>
std::function<void()> on_all_threads(const Task& task, Work work) {
  portable::require_indices_up_to(std::numeric_limits<int>::max(), task.job, "OpenBLAS");
  return [work, &backend = static_cast<CpuBackend&>(task.backend), n = task.job.n] {
    constexpr std::uint64_t piece = 4096;
    backend.share_out(divide_up(n, piece), [&](std::size_t thread, auto first, auto end) {
      // An OpenMP build of OpenBLAS takes its number of threads from here instead.
      const int team = omp_get_max_threads();
      omp_set_num_threads(1);
      work(thread, first * piece, static_cast<int>(std::min(n, end * piece) - first * piece));
      omp_set_num_threads(team);
    });
  };
}

Call copy(const Task& task) {
  return portable::with_floating_type(task.job.type, [&]<class T>(T) -> Call {
    const auto call = routine<T, void(int, const T*, int, T*, int)>("copy");
    return {on_all_threads(task, [call, x = elements_of<T>(task, 0), out = elements_of<T>(task, 1)](
                                     std::size_t, std::uint64_t first, int count) {
      call(count, x + first, 1, out + first, 1);
    })};
  });
}

Call axpy(const Task& task) {
  portable::require_nonzero_alpha(task.job, "OpenBLAS");
  return portable::with_floating_type(task.job.type, [&]<class T>(T) -> Call {
    const auto call = routine<T, void(int, T, const T*, int, T*, int)>("axpy");
    return {on_all_threads(task, [call, x = elements_of<T>(task, 0), y = elements_of<T>(task, 1),
                                  alpha = static_cast<T>(task.job.alpha), stride = task.job.stride](
                                     std::size_t, std::uint64_t first, int count) {
      call(count, alpha, x + first * stride.x, static_cast<int>(stride.x), y + first * stride.y,
           static_cast<int>(stride.y));
    })};
  });
}

Call dot(const Task& task) {
  return portable::with_floating_type(task.job.type, [&]<class T>(T) -> Call {
    const auto call = routine<T, T(int, const T*, int, const T*, int)>("dot");
    const auto sums = std::make_shared<std::vector<T>>(task.backend.traits().compute_units);
    return {
        .start = on_all_threads(
            task, [call, sums, x = elements_of<T>(task, 0), y = elements_of<T>(task, 1)](
                      std::size_t thread, std::uint64_t first,
                      int count) { (*sums)[thread] = call(count, x + first, 1, y + first, 1); }),
        .answer = [sums] { return Answer{{}, to_value(std::reduce(sums->begin(), sums->end()))}; }};
  });
}

}  // namespace

std::vector<Implementation> blas_implementations() {
  using portable::rival;
  return {rival("copy", "blas", copy, floating_types), rival("axpy", "blas", axpy),
          rival("dot", "blas", dot)};
}

}  // namespace gpubench::cpu
