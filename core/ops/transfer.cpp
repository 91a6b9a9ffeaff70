#include "core/op.hpp"
#include "core/verify/compare.hpp"

namespace gpubench::ops {
namespace {

enum class Direction : std::uint8_t { to_device, to_host };

/// Copies over the host link: x to out, and at the same time y to back where there are two.
class Transfer final : public Op {
 public:
  Transfer(std::string_view name, std::string_view summary, std::vector<Direction> directions)
      : Op({.name = name,
            .summary = summary,
            .traffic = Traffic::link,
            .moves_bits = true,
            .compares_ways = true}),
        directions_(std::move(directions)) {}

  [[nodiscard]] std::vector<Array> arrays(const Case& job) const override {
    std::vector<Array> arrays;
    arrays.reserve(2 * directions_.size());
    for (std::size_t i = 0; i < directions_.size(); ++i) {
      arrays.push_back({i == 0 ? "x" : "y", job.type, job.n, Role::input,
                        directions_[i] == Direction::to_device});
    }
    for (std::size_t i = 0; i < directions_.size(); ++i) {
      arrays.push_back(
          {i == 0 ? "out" : "back", job.type, job.n, Role::output, !arrays[i].on_host});
    }
    return arrays;
  }

  /// Each byte crosses the link once.
  [[nodiscard]] std::uint64_t bytes(const Case& job) const override { return Op::bytes(job) / 2; }

  [[nodiscard]] Reference reference(const Case& /*job*/, const Sources& inputs,
                                    const Traits& /*device*/) const override {
    Reference reference;
    for (const auto& input : inputs) reference.outputs.push_back(equal_to(input));
    return reference;
  }

 private:
  std::vector<Direction> directions_;
};

}  // namespace

const Op& h2d() {
  static const Transfer op("h2d", "a copy from host to device", {Direction::to_device});
  return op;
}

const Op& d2h() {
  static const Transfer op("d2h", "a copy from device to host", {Direction::to_host});
  return op;
}

const Op& duplex() {
  static const Transfer op("duplex", "a copy each way at once",
                           {Direction::to_device, Direction::to_host});
  return op;
}

}  // namespace gpubench::ops
