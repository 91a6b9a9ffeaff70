#include "core/process/waiter.hpp"

#include <poll.h>
#include <sys/signalfd.h>

#include <algorithm>
#include <cmath>

namespace gpubench {

sigset_t signal_set(std::initializer_list<int> signals) {
  sigset_t set{};
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  return set;
}

Waiter::Waiter(std::function<void()> on_idle) : on_idle_(std::move(on_idle)) {
  sigset_t stops = signal_set({SIGINT, SIGTERM});
  struct sigaction hang_up{};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) sigaddset(&stops, SIGHUP);  // It is ignored under nohup.
  signals_ = Descriptor(signalfd(-1, &stops, SFD_CLOEXEC | SFD_NONBLOCK));
  if (signals_.get() < 0) throw system_failure("watch for signals");
  sigprocmask(SIG_BLOCK, &stops, &previous_);
}

Waiter::~Waiter() {
  // `timeout` and launchers signal a process and then its group. That is one request, not two.
  for (signalfd_siginfo echo{}; interrupted_ && read(signals_.get(), &echo, sizeof echo) > 0;) {
  }
  sigprocmask(SIG_SETMASK, &previous_, nullptr);
}

bool Waiter::readable(int descriptor, Seconds& left) {
  while (left > Seconds{}) {
    const Seconds slice = std::min(left, Seconds{0.1});
    std::array<pollfd, 2> watched{{{signals_.get(), POLLIN, 0}, {descriptor, POLLIN, 0}}};
    const Stopwatch watch;
    const auto milliseconds = static_cast<int>(std::ceil(slice.count() * 1e3));
    if (poll(watched.data(), watched.size(), milliseconds) < 0 && errno != EINTR) {
      throw system_failure("wait for a worker");
    }
    // Time spent suspended, after Ctrl-Z or by a scheduler, is no hang.
    left -= std::min(watch.elapsed(), slice);
    signalfd_siginfo received{};
    if (watched[0].revents != 0 && read(signals_.get(), &received, sizeof received) > 0) {
      interrupted_ = true;
      throw Interrupted(static_cast<int>(received.ssi_signo));
    }
    if (watched[1].revents != 0) return true;
    on_idle_();
  }
  return false;
}

}  // namespace gpubench
