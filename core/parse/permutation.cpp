#include "core/parse/permutation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <random>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/parse/file.hpp"
#include "core/parse/list.hpp"

namespace gpubench {
namespace {

using Kind = Permutation::Kind;

template <class Number>
std::optional<Number> number(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

/// The entries on one line of a matrix file. Brackets and quotes come from printed arrays and CSV.
std::vector<bool> parse_row(std::string line, std::size_t line_number) {
  line = line.substr(0, std::min(line.find_first_of("#%"), line.find("//")));
  for (const char separator : {'\t', ',', ';', '[', ']', '"'})
    std::ranges::replace(line, separator, ' ');
  std::vector<std::string> cells = split(line, ' ');
  std::erase(cells, "");
  std::vector<bool> row;
  if (cells.size() == 1 && cells[0].find_first_not_of("01") == std::string_view::npos) {
    for (const char digit : cells[0]) row.push_back(digit == '1');
    return row;
  }
  for (const std::string_view cell : cells) {
    const std::optional<double> value = number<double>(cell);
    if (value != 0.0 && value != 1.0) {
      throw UsageError(
          fmt::format("line {} has {} where 0 or 1 belongs; start a title or a comment with #",
                      line_number, in_quotes(cell)));
    }
    row.push_back(value == 1.0);
  }
  return row;
}

BitMatrix read_matrix(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::exists(path, error)) {
    throw UsageError(
        "it is not bitrev, transpose[:ROWBITS], random-bpc, random-bmmc or bits:2,0,1, and not a "
        "matrix file");
  }
  return parse_matrix(read_file(path, limits::matrix_bytes));
}

BitMatrix parse_bits(std::string_view list) {
  const std::vector<std::string> items = split(list, ',');
  if (items.size() > limits::index_bits) {
    throw UsageError(fmt::format("it lists more than {} bits", limits::index_bits));
  }
  BitMatrix matrix;
  for (const std::string_view item : items) {
    const std::optional<unsigned> bit = number<unsigned>(item);
    if (!bit || *bit >= items.size() || std::ranges::contains(matrix, unit(*bit))) {
      throw UsageError(fmt::format("{} does not fit: list each bit from 0 to {} once",
                                   in_quotes(item), items.size() - 1));
    }
    matrix.push_back(unit(*bit));
  }
  return matrix;
}

Permutation parse(const std::string& text) {
  const std::string word = canonical_name(text);
  if (word == "bitrev") return {.text = word, .kind = Kind::bitrev};
  if (word == "transpose") return {.text = word, .kind = Kind::transpose};
  if (word == "random_bpc") return {.text = "random-bpc", .kind = Kind::random_bpc};
  if (word == "random_bmmc") return {.text = "random-bmmc", .kind = Kind::random_bmmc};
  const std::string argument = word.substr(word.find(':') + 1);
  if (word.starts_with("transpose:")) {
    const std::optional<unsigned> row_bits = number<unsigned>(argument);
    if (!row_bits || *row_bits > limits::index_bits) {
      throw UsageError(
          fmt::format("ROWBITS runs from 0 to {}: transpose:10 has 2^10 rows", limits::index_bits));
    }
    return {.text = word, .kind = Kind::transpose, .row_bits = row_bits};
  }
  if (word.starts_with("bits:")) return {word, parse_bits(argument)};
  return {text, read_matrix(text)};
}

/// Takes only raw words from the generator: the standard fixes those, so a seed gives the same
/// matrix with every compiler.
BitMatrix random_matrix(Kind kind, unsigned bits, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  BitMatrix matrix(bits);
  if (kind == Kind::random_bpc) {
    for (unsigned bit = 0; bit < bits; ++bit) {
      matrix[bit] = unit(bit);
      std::swap(matrix[bit], matrix[random() % (bit + 1)]);
    }
    return matrix;
  }
  while (!inverse(matrix)) {
    for (std::uint64_t& column : matrix) column = random() % unit(bits);
  }
  return matrix;
}

}  // namespace

BitMatrix parse_matrix(std::string_view text) {
  text = as_utf8(text);
  BitMatrix matrix;
  std::size_t rows = 0;
  std::size_t line_number = 0;
  for (const std::string& line : split(text, text.contains('\n') ? '\n' : '\r')) {
    const std::vector<bool> row = parse_row(line, ++line_number);
    if (row.empty()) continue;
    if (std::max(row.size(), rows + 1) > limits::index_bits) {
      throw UsageError(fmt::format("line {} takes the matrix past the limit of {} rows and columns",
                                   line_number, limits::index_bits));
    }
    if (rows == 0) matrix.resize(row.size());
    if (row.size() != matrix.size()) {
      throw UsageError(
          fmt::format("the matrix is ragged: line {} has {} entries, and the first "
                      "row has {}",
                      line_number, row.size(), matrix.size()));
    }
    for (std::size_t bit = 0; bit < row.size(); ++bit) matrix[bit] |= row[bit] ? unit(rows) : 0;
    ++rows;
  }
  if (rows == 0) throw UsageError("the file is empty; write a line of 0 and 1 for each output bit");
  if (rows != matrix.size()) {
    throw UsageError(
        fmt::format("the matrix is not square: it has {} rows of {} entries", rows, matrix.size()));
  }
  if (!inverse(matrix)) {
    throw UsageError("the matrix is singular over GF(2), so it sends two elements to one place");
  }
  return matrix;
}

Permutation parse_permutation(const std::string& text) {
  try {
    return parse(text);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", in_quotes(text), error.what()));
  }
}

BitMatrix matrix_for(const Permutation& permutation, std::uint64_t n, std::uint64_t seed) {
  const auto bits = static_cast<unsigned>(std::countr_zero(n));
  if (permutation.kind == Kind::given) {
    const std::size_t size = permutation.matrix.value().size();
    if (size == bits) return permutation.matrix.value();
    throw UsageError(
        fmt::format("--perm {0} has {1} bits, so n is 2^{1} = {2}, not {3}; leave out --n",
                    permutation.text, size, unit(size), n));
  }
  if (permutation.kind == Kind::random_bpc || permutation.kind == Kind::random_bmmc) {
    return random_matrix(permutation.kind, bits, seed);
  }
  const unsigned row_bits = permutation.row_bits.value_or(bits / 2);
  if (row_bits > bits) {
    throw UsageError(fmt::format("--perm {} has 2^{} rows, so n must be at least that, not {}",
                                 permutation.text, row_bits, n));
  }
  BitMatrix matrix(bits);
  for (unsigned bit = 0; bit < bits; ++bit) {
    matrix[bit] = unit(permutation.kind == Kind::bitrev ? bits - 1 - bit : (bit + row_bits) % bits);
  }
  return matrix;
}

}  // namespace gpubench
