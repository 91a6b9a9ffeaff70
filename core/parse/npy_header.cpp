#include "core/parse/npy_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace gpubench {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr char host_order = std::endian::native == std::endian::little ? '<' : '>';

/// NumPy's name of a type, less the byte order: "f4".
std::string type_code(Type type) { return fmt::format("{}{}", name(type).front(), size_of(type)); }

/// Walks the Python dictionary in a header.
class Literal {
 public:
  explicit Literal(std::string_view text) : rest_(text) {}

  bool take(std::string_view word) {
    skip_space();
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }
  void expect(std::string_view word) {
    if (!take(word)) fail(fmt::format("'{}'", word));
  }
  /// Calls `item` for each member of a comma list that ends with `close`.
  template <class Item>
  void list(std::string_view close, const Item& item) {
    while (!take(close)) {
      item();
      if (!take(",")) return expect(close);
    }
  }

  std::string_view string() {
    const char quote = take("\"") ? '"' : (expect("'"), '\'');
    const std::string_view text = rest_.substr(0, rest_.find(quote));
    const auto printable = [](char letter) { return letter >= ' ' && letter <= '~'; };
    if (text == rest_ || text.size() > 64 || !std::ranges::all_of(text, printable)) fail("a name");
    rest_.remove_prefix(text.size() + 1);
    return text;
  }
  bool boolean() { return take("True") || (expect("False"), false); }
  std::uint64_t number() {
    skip_space();
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc{}) fail("an extent");
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    take("L");  // Python 2 marks its long integers.
    return value;
  }

  [[noreturn]] static void fail(std::string_view wanted) {
    throw UsageError(
        fmt::format("its header is damaged: {} is missing; save it again with numpy.save", wanted));
  }

 private:
  void skip_space() {
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\r\n")));
  }
  std::string_view rest_;
};

[[noreturn]] void refuse_type(std::string_view what) {
  throw UsageError(fmt::format(
      "it holds {}; convert it with astype to float32, float64 or an integer type", what));
}

void set_type(NpyHeader& header, std::string_view description) {
  std::string_view code = description;
  if (code.find_first_of("<>|=") == 0) {
    header.swapped = code.find_first_of("<>") == 0 && code.front() != host_order;
    code.remove_prefix(1);
  }
  for (const Type type : all_values<Type>()) {
    header.type = type;
    if (code == type_code(type)) return;
  }
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> others{
      {{"b", "bool values"},
       {"f2", "float16 values"},
       {"f", "long double values"},
       {"c", "complex values"},
       {"O", "pickled Python objects"},
       {"U", "strings"},
       {"S", "strings"},
       {"M", "datetime values"},
       {"m", "timedelta values"}}};
  for (const auto& [start, what] : others) {
    if (code.starts_with(start)) refuse_type(fmt::format("{} (dtype '{}')", what, description));
  }
  refuse_type(fmt::format("values of dtype '{}'", description));
}

void set_shape(NpyHeader& header, const std::vector<std::uint64_t>& shape, bool fortran_order) {
  if (std::ranges::contains(shape, 0)) {
    throw UsageError("the array is empty; save one with at least one element");
  }
  for (const std::uint64_t extent : shape) {
    if (extent > limits::elements / header.count) {
      throw UsageError(fmt::format("it has more than 2^{} elements", limits::index_bits));
    }
    header.count *= extent;
    if (fortran_order && extent > 1) header.fortran_shape.push_back(extent);
  }
  if (header.fortran_shape.size() < 2) header.fortran_shape.clear();
}

NpyHeader parse_dictionary(std::string_view text) {
  Literal literal(text);
  std::optional<std::string_view> description;
  std::optional<bool> fortran_order;
  std::optional<std::vector<std::uint64_t>> shape;
  literal.expect("{");
  literal.list("}", [&] {
    const std::string_view key = literal.string();
    literal.expect(":");
    if (key == "descr") {
      if (literal.take("[")) refuse_type("records (a structured dtype)");
      description = literal.string();
    } else if (key == "fortran_order") {
      fortran_order = literal.boolean();
    } else if (key == "shape") {
      shape.emplace();
      literal.expect("(");
      literal.list(")", [&] { shape->push_back(literal.number()); });
    } else {
      Literal::fail("a known key");
    }
  });
  if (!description) Literal::fail("'descr'");
  if (!fortran_order) Literal::fail("'fortran_order'");
  if (!shape) Literal::fail("'shape'");
  NpyHeader header;
  set_type(header, *description);
  set_shape(header, *shape, *fortran_order);
  return header;
}

void require_magic(std::string_view file) {
  if (file.empty()) throw UsageError("the file is empty; write it with numpy.save");
  if (file.starts_with("PK")) {
    throw UsageError("it is a zip or .npz archive; unzip it, or save one array with numpy.save");
  }
  if (file.starts_with("\x1f\x8b")) throw UsageError("it is compressed with gzip; gunzip it");
  if (!file.starts_with(magic)) throw UsageError("it is not a .npy file; write it with numpy.save");
}

}  // namespace

NpyHeader parse_npy_header(std::string_view file) {
  require_magic(file);
  std::uint64_t offset = magic.size();
  const auto next = [&](std::uint64_t bytes, std::string_view what) {
    if (bytes > file.size() - offset) {
      throw UsageError(
          fmt::format("it is truncated: {} of the {} bytes of its {} are there; copy "
                      "or save it again",
                      file.size() - offset, bytes, what));
    }
    offset += bytes;
    return file.substr(offset - bytes, bytes);
  };
  const auto next_number = [&](unsigned bytes, std::string_view what) {
    const std::string_view digits = next(bytes, what);
    std::uint64_t value = 0;
    while (bytes-- > 0) value = value * 256 + static_cast<unsigned char>(digits[bytes]);
    return value;
  };

  const std::uint64_t major = next_number(1, "version");
  const std::uint64_t minor = next_number(1, "version");
  if (major < 1 || major > 3 || minor != 0) {
    throw UsageError(
        fmt::format("its format version is {}.{}, and only 1.0 to 3.0 are known", major, minor));
  }
  const std::uint64_t length = next_number(major == 1 ? 2 : 4, "header's length");
  if (length > limits::npy_header_bytes) {
    throw UsageError(fmt::format("its header claims {} bytes, over the limit of {}", length,
                                 limits::npy_header_bytes));
  }
  NpyHeader header = parse_dictionary(next(length, "header"));
  header.data_offset = offset;
  next(header.count * size_of(header.type), "data");
  return header;
}

std::uint64_t stored_index(const NpyHeader& header, std::uint64_t index) {
  if (header.fortran_shape.empty()) return index;
  std::uint64_t stored = 0;
  for (std::size_t axis = header.fortran_shape.size(); axis-- > 0;) {
    const std::uint64_t extent = header.fortran_shape[axis];
    stored = stored * extent + index % extent;
    index /= extent;
  }
  return stored;
}

std::string format_npy_header(Type type, std::uint64_t count) {
  // The elements start at a multiple of 64 bytes, and 128 hold any count.
  constexpr std::size_t length = 128 - magic.size() - 4;
  const std::string dictionary =
      fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({},), }}",
                  size_of(type) == 1 ? '|' : host_order, type_code(type), count);
  return std::string(magic) + std::string{1, 0, length, 0} +
         fmt::format("{:<{}}\n", dictionary, length - 1);
}

}  // namespace gpubench
