#include "backends/portable/gate.hpp"

#include "core/verify/source.hpp"

namespace gpubench::portable {

void Gate::close() {
  if (!backend_.traits().maps_host_memory) return;
  if (!kernel_) {
    word_ = backend_.alloc(sizeof round_, Memory::mapped);
    open();
    kernel_ = backend_.load({"sweep", "gate"});
  }
  kernel_->bind(*word_, ++round_);
  backend_.launch(*kernel_, {}, Queue::first);
}

void Gate::open() {
  if (word_) as_elements<volatile std::uint32_t>(word_->host()).front() = round_;
}

}  // namespace gpubench::portable
