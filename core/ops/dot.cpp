#include <algorithm>
#include <functional>
#include <limits>

#include "core/ops/map.hpp"
#include "core/verify/blocks.hpp"
#include "core/verify/pattern.hpp"

namespace gpubench::ops {
namespace {

/// The magnitudes of the products, summed by kind.
struct Sums {
  long double positive = 0;  ///< A NaN goes here.
  long double negative = 0;
  long double flushable = 0;  ///< Those with a denormal factor, once more.
};

Sums operator+(const Sums& left, const Sums& right) {
  return {left.positive + right.positive, left.negative + right.negative,
          left.flushable + right.flushable};
}

template <class T>
Sums sum_products(const Source& x_source, const Source& y_source, bool flushes) {
  // Products of floats are exact in double. Doubles need the wider type, whose range also holds
  // every product.
  using Wide = std::conditional_t<std::is_same_v<T, float>, double, long double>;
  const auto scan = [&](Sums& sums, std::uint64_t first, std::size_t count) {
    const std::vector<T> x = x_source.elements<T>(first, count);
    const std::vector<T> y = y_source.elements<T>(first, count);
    // Indexed by the sign, because a branch on it would be mispredicted half of the time.
    std::array<Wide, 2> by_sign{};
    Wide flushable = 0;
    for (std::size_t i = 0; i < count && !std::isnan(by_sign[0]); ++i) {
      const Wide product = static_cast<Wide>(x[i]) * static_cast<Wide>(y[i]);
      by_sign[product < 0 ? 1 : 0] += std::abs(product);
      if (flushes && !(std::isnormal(x[i]) && std::isnormal(y[i]))) flushable += std::abs(product);
    }
    sums = sums + Sums{by_sign[0], by_sign[1], flushable};
  };
  const std::vector<Sums> parts = scan_blocks<Sums>(x_source.count(), scan);
  return std::ranges::fold_left(parts, Sums{}, std::plus{});
}

Reference sum_judged_by(long double right, std::function<bool(double)> accepts) {
  return {{},
          [right, accepts = std::move(accepts)](const Answer& answer) -> std::optional<Mismatch> {
            if (accepts(std::get<double>(answer.value))) return std::nullopt;
            return Mismatch{"the sum", {}, static_cast<double>(right), answer.value};
          }};
}

/// In any order of adding, n rounded products sum to within n u of the sum of their magnitudes,
/// where u is half of epsilon. Taking epsilon for u covers the reference's own rounding. Underflow
/// adds at most the smallest normal number a term, and a device that `flushes` denormals may lose
/// each term that has one for a factor.
template <class T>
Reference rounded_sum(const Sources& inputs, bool flushes) {
  using Limits = std::numeric_limits<T>;
  const Sums sums = sum_products<T>(*inputs[0], *inputs[1], flushes);
  const auto n = static_cast<long double>(inputs[0]->count());
  const auto rounding = [n](long double sum) {
    return n * (Limits::epsilon() * sum + Limits::min());
  };
  const long double right = sums.positive - sums.negative;
  const long double tolerance = rounding(sums.positive + sums.negative) + sums.flushable;
  // Whether a partial sum overflows depends on the order, but it needs enough terms of its sign.
  const bool may_rise = sums.positive + rounding(sums.positive) >= Limits::max();
  const bool may_fall = sums.negative + rounding(sums.negative) >= Limits::max();
  return sum_judged_by(right, [=](double actual) {
    if (std::isnan(right)) return std::isnan(actual);
    // A flushed factor makes NaN of its product with an infinity.
    if (std::isnan(actual)) return (may_rise && may_fall) || std::isinf(sums.flushable);
    if (std::isinf(right)) return actual == right;
    if (std::isinf(actual)) return actual > 0 ? may_rise : may_fall;
    return std::abs(actual - right) <= tolerance;
  });
}

/// Inputs whose products are 0 or -1/8, and so few that every partial sum is exact. In [begin, end)
/// one term in each run of 2^shift counts. Every other term has one factor of zero and one that is
/// not, so pairing the wrong elements shows too. The factors are signed fractions, so a kernel that
/// drops a sign or rounds to integers shows as well.
struct ExactTerms {
  std::uint64_t key;
  std::uint64_t begin;
  std::uint64_t end;
  unsigned shift;

  /// Any 1024 consecutive terms hold a whole run of 512.
  static constexpr unsigned max_shift = 9;
  static constexpr std::array factors{0.5, -0.25};
};

template <class T>
class ExactFactors final : public Source {
 public:
  ExactFactors(const Case& job, const ExactTerms& terms, unsigned side)
      : Source(job.type, job.n), terms_(terms), side_(side) {}

  void read(std::uint64_t first, std::span<std::byte> out) const override {
    const auto values = as_elements<T>(out);
    const std::uint64_t end = first + values.size();
    const auto factor = static_cast<T>(ExactTerms::factors.at(side_));
    for (std::uint64_t index = first; index < end;) {
      const std::uint64_t sides = random_word(terms_.key, index / 64);
      for (const std::uint64_t stop = std::min(end, index / 64 * 64 + 64); index < stop; ++index) {
        values[index - first] =
            factor * static_cast<T>(static_cast<int>((sides >> index % 64) ^ side_) & 1);
      }
    }
    const std::uint64_t length = std::uint64_t{1} << terms_.shift;
    for (std::uint64_t run = std::max(first, terms_.begin) / length * length;
         run < std::min(end, terms_.end); run += length) {
      const std::uint64_t word = random_word(~terms_.key, run);
      const std::uint64_t index = std::min(run + (word & (length - 1)), terms_.end - 1);
      if (index >= first && index < end)
        values[index - first] = std::array{factor, -factor}[word >> 63U];
    }
  }

 private:
  ExactTerms terms_;
  unsigned side_;
};

template <class T>
Op::Probe exact_probe(const Case& job, const ExactTerms& terms) {
  const double right =
      ExactTerms::factors[0] * ExactTerms::factors[1] *
      static_cast<double>(divide_up(terms.end - terms.begin, std::uint64_t{1} << terms.shift));
  return {{std::make_shared<ExactFactors<T>>(job, terms, 0),
           std::make_shared<ExactFactors<T>>(job, terms, 1)},
          sum_judged_by(right, [right](double actual) { return actual == right; })};
}

class Dot final : public Op {
 public:
  Dot()
      : Op({.name = "dot",
            .summary = "the sum of x[i] y[i]",
            .types = floating_types,
            .reduces = true}) {}

  [[nodiscard]] std::vector<Array> arrays(const Case& job) const override {
    return {{"x", job.type, job.n, Role::input}, {"y", job.type, job.n, Role::input}};
  }

  [[nodiscard]] Reference reference(const Case& job, const Sources& inputs,
                                    const Traits& device) const override {
    return job.type == Type::f32 ? rounded_sum<float>(inputs, !device.has_f32_denormals)
                                 : rounded_sum<double>(inputs, false);
  }

  /// The tolerance of a long sum would hide missing terms. These inputs need none.
  [[nodiscard]] std::vector<Probe> probes(const Case& job) const override {
    const int digits = job.type == Type::f32 ? std::numeric_limits<float>::digits
                                             : std::numeric_limits<double>::digits;
    const std::uint64_t most = std::uint64_t{1} << digits;
    const std::uint64_t reach = most << ExactTerms::max_shift;
    std::vector<Probe> probes;
    for (std::uint64_t begin = 0; begin < job.n; begin += reach) {
      ExactTerms terms{job.seed, begin, std::min(job.n, begin + reach), 0};
      while (divide_up(terms.end - begin, std::uint64_t{1} << terms.shift) > most) {
        ++terms.shift;
      }
      probes.push_back(job.type == Type::f32 ? exact_probe<float>(job, terms)
                                             : exact_probe<double>(job, terms));
    }
    return probes;
  }
};

}  // namespace

const Op& dot() {
  static const Dot op;
  return op;
}

}  // namespace gpubench::ops
