#include "core/parse/permutation.hpp"

#include "core/limits.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace gpubench::fuzz {
namespace {

void require_invertible(const BitMatrix& matrix) {
  require(matrix.size() <= limits::index_bits);
  const BitMatrix back = inverse(matrix).value();
  for (std::size_t bit = 0; bit < matrix.size(); ++bit) {
    require(matrix[bit] >> matrix.size() == 0);
    require(multiply(matrix, back[bit]) == std::uint64_t{1} << bit);
  }
}

void matrix_file(std::string_view text) { require_invertible(parse_matrix(text)); }

void option(std::string_view text) {
  // Any other word is a path, which must not lead out of the working directory.
  if (text.contains('/')) return;
  const Permutation permutation = parse_permutation(std::string(text));
  const std::size_t bits =
      permutation.matrix ? permutation.matrix->size() : text.size() % (limits::index_bits + 1);
  require_invertible(matrix_for(permutation, std::uint64_t{1} << bits, text.size()));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return run(data, size, matrix_file, option);
}

}  // namespace gpubench::fuzz
