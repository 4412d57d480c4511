// LANES lanes in the compiler's vector types. See kernels/tracer/dialect/scalar.cl for the
// meanings. The file that includes this defines the few functions that need its own instructions.
#pragma once

#include "tracer/oracle/dialect.hpp"

namespace smallptcl::inline tracer {
namespace {

using Real = float __attribute__((vector_size(4 * LANES)));
using Word = std::uint32_t __attribute__((vector_size(4 * LANES)));
using Wide = std::uint64_t __attribute__((vector_size(8 * LANES)));
using Mask = std::int32_t __attribute__((vector_size(4 * LANES)));

struct Fields {
  Real x, y, z, w;
};

HELPER Word bits_of(Real x) { return __builtin_bit_cast(Word, x); }
HELPER Real from_bits(Word bits) { return __builtin_bit_cast(Real, bits); }
HELPER Real real(float x) { return x - Real{}; }
HELPER Word word(std::uint32_t x) { return x - Word{}; }
HELPER Word lane_numbers() {
  Word numbers{};
  for (std::uint32_t lane = 0; lane < LANES; ++lane) numbers[lane] = lane;
  return numbers;
}

HELPER Real to_real(Word x) { return __builtin_convertvector(__builtin_bit_cast(Mask, x), Real); }
HELPER Word to_word(Real x) { return __builtin_bit_cast(Word, __builtin_convertvector(x, Mask)); }
HELPER Wide widen(Word x) { return __builtin_convertvector(x, Wide); }

HELPER Real pick(Mask mask, Real yes, Real no) { return mask < 0 ? yes : no; }
HELPER Word pick_word(Mask mask, Word yes, Word no) { return mask < 0 ? yes : no; }
HELPER Real larger(Real a, Real b) { return a > b ? a : b; }
HELPER Real smaller(Real a, Real b) { return a < b ? a : b; }
HELPER Real fabs(Real x) { return from_bits(bits_of(x) & 0x7fffffffU); }

HELPER void unpack_words(Word x, std::uint32_t* lanes) { __builtin_memcpy(lanes, &x, sizeof x); }
HELPER void unpack_wides(Wide x, std::uint64_t* lanes) { __builtin_memcpy(lanes, &x, sizeof x); }

}  // namespace
}  // namespace smallptcl::inline tracer
