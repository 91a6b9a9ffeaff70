#include "core/report/text.hpp"

#include <fmt/format.h>

#include <boost/locale/utf.hpp>
#include <cmath>

namespace gpubench {
namespace {

/// Controls, marks that reorder or break a line, and the two code points that XML forbids.
bool is_unprintable(std::uint32_t point) {
  return point < 0x20 || (point >= 0x7F && point < 0xA0) || (point >= 0x2028 && point <= 0x202E) ||
         (point >= 0x2066 && point <= 0x2069) || point == 0xFFFE || point == 0xFFFF;
}

std::string four_digits(double value) {
  if (value >= 999.95) return fmt::format("{:.0f}", value);
  return fmt::format("{:#.4g}", value);
}

}  // namespace

std::string printable(std::string_view text) {
  namespace utf = boost::locale::utf;
  std::string shown;
  while (!text.empty()) {
    const char* next = text.data();
    const utf::code_point point = utf::utf_traits<char>::decode(next, next + text.size());
    if (point == utf::illegal || point == utf::incomplete || is_unprintable(point)) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
      next = text.data() + 1;
    } else {
      shown.append(text.begin(), text.begin() + (next - text.data()));
    }
    text.remove_prefix(static_cast<std::size_t>(next - text.data()));
  }
  return shown;
}

std::string markup(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    if (!std::string_view("&<>\"'").contains(letter)) {
      escaped += letter;
    } else {
      escaped += fmt::format("&#{};", static_cast<int>(letter));
    }
  }
  return escaped;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (!joined.empty() && !part.empty()) joined += separator;
    joined += part;
  }
  return joined;
}

std::string join(std::initializer_list<std::string> parts, std::string_view separator) {
  return join(std::span(parts), separator);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string show_exact(double value) { return std::isnan(value) ? "nan" : fmt::to_string(value); }

std::string show_seconds(double seconds) {
  if (seconds >= 1) return four_digits(seconds) + " s";
  if (seconds >= 1e-3) return four_digits(seconds * 1e3) + " ms";
  if (seconds >= 1e-6) return four_digits(seconds * 1e6) + " us";
  return four_digits(seconds * 1e9) + " ns";
}

std::string show_gigabytes(double bytes) {
  const double gigabytes = bytes / 1e9;
  return gigabytes < 1 ? fmt::format("{:.3g}", gigabytes) : four_digits(gigabytes);
}

std::string show_percent(double share) { return fmt::format("{:.1f}%", share * 100); }

std::string show_ratio(double ratio) { return fmt::format("{:.{}f}x", ratio, ratio < 0.1 ? 4 : 2); }

std::string show_size(double count) {
  const double exponent = std::round(std::log2(count));
  const double offset = count - std::exp2(exponent);
  if (exponent >= 10 && offset == 0) return fmt::format("2^{}", exponent);
  if (exponent >= 20 && std::abs(offset) < 100) return fmt::format("2^{}{:+}", exponent, offset);
  return show_exact(count);
}

std::string show(const Value& value) {
  const auto* number = std::get_if<double>(&value);
  if (number == nullptr) return std::visit([](auto whole) { return fmt::to_string(whole); }, value);
  // Nine digits tell every f32 apart, and more would only show how it was widened.
  const bool narrow = std::abs(*number) < 1e38 && static_cast<float>(*number) == *number;
  return narrow && *number != std::floor(*number) ? fmt::format("{:.9g}", *number)
                                                  : show_exact(*number);
}

std::string show(const Parameter& value) {
  return std::visit([](const auto& held) { return fmt::to_string(held); }, value);
}

std::string show(const Parameters& parameters) {
  std::vector<std::string> parts;
  for (const auto& [key, value] : parameters) parts.push_back(key + '=' + show(value));
  return join(parts, " ");
}

}  // namespace gpubench
