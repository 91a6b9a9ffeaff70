#include "backends/cuda/api.hpp"
#include "backends/cuda/backend.hpp"
#include "backends/portable/launches.hpp"

namespace gpubench::cuda {
namespace {

using portable::Launches;

/// Launches, and then waits by `await(stream)`.
template <class Await>
Call waiting_by(const Task& task, const Await& await) {
  Call call = portable::launch_enqueue(task);
  call.wait = [await, stream = backend_of(task).stream()] { await(stream); };
  return call;
}

/// Records an event behind the launch, for which `await(event)` waits.
template <class Await>
Call with_event(const Task& task, const Await& await) {
  const std::shared_ptr<CUevent_st> event = make_event(cudaEventDisableTiming);
  return waiting_by(task, [=](cudaStream_t stream) {
    check(cudaEventRecord(event.get(), stream), "record an event");
    check(await(event.get()), "wait for an event");
  });
}

Call event(const Task& task) { return with_event(task, cudaEventSynchronize); }

Call poll(const Task& task) {
  return with_event(task, [](cudaEvent_t done) {
    cudaError_t status = cudaErrorNotReady;
    while (status == cudaErrorNotReady) status = cudaEventQuery(done);
    return status;
  });
}

Call future(const Task& task) {
  return waiting_by(task, [&backend = task.backend](cudaStream_t stream) {
    portable::await_callback(backend, [&](portable::Promise* promise) {
      const auto fulfil = [](void* owned) {
        portable::fulfil(static_cast<portable::Promise*>(owned));
      };
      check(cudaLaunchHostFunc(stream, fulfil, promise), "queue a callback");
    });
  });
}

Call graph(const Task& task) {
  CudaBackend& backend = backend_of(task);
  const auto launches = std::make_shared<Launches>(backend);
  check(cudaStreamBeginCapture(backend.stream(), cudaStreamCaptureModeThreadLocal),
        "begin a graph");
  for (std::uint32_t i = 0; i < Launches::group; ++i) {
    backend.launch(launches->kernel(), {}, Queue::first);
  }
  cudaGraph_t captured = nullptr;
  check(cudaStreamEndCapture(backend.stream(), &captured), "end a graph");
  const Owned<cudaGraph_t, cudaGraphDestroy> owner(captured);
  cudaGraphExec_t instance = nullptr;
  check(cudaGraphInstantiateWithFlags(&instance, captured, 0), "instantiate a graph");
  const std::shared_ptr<CUgraphExec_st> runnable(instance, cudaGraphExecDestroy);
  return Launches::grouped(launches, [=, stream = backend.stream()] {
    check(cudaGraphLaunch(runnable.get(), stream), "launch a graph");
  });
}

}  // namespace

std::vector<Implementation> launch_implementations() {
  return {{"launch", "event", event},
          {"launch", "poll", poll},
          {"launch", "future", future},
          {"launch", "graph", graph}};
}

}  // namespace gpubench::cuda
