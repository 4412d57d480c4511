// One lane. See kernels/tracer/dialect/scalar.cl for the meanings.
#pragma once

#include "tracer/oracle/dialect.hpp"

#define LANES 1

namespace smallptcl::inline tracer {
namespace {

using Real = float;
using Word = std::uint32_t;
using Wide = std::uint64_t;
using Mask = int;
using Fields = Row;

HELPER Word bits_of(Real x) { return __builtin_bit_cast(Word, x); }
HELPER Real from_bits(Word bits) { return __builtin_bit_cast(Real, bits); }
HELPER Real real(float x) { return x; }
HELPER Word word(Word x) { return x; }
HELPER Word lane_numbers() { return 0; }

HELPER Real to_real(Word x) { return static_cast<Real>(static_cast<std::int32_t>(x)); }
HELPER Word to_word(Real x) { return static_cast<Word>(static_cast<std::int32_t>(x)); }
HELPER Wide widen(Word x) { return x; }

HELPER bool any_lane(Mask mask) { return mask != 0; }
HELPER Real pick(Mask mask, Real yes, Real no) { return mask ? yes : no; }
HELPER Word pick_word(Mask mask, Word yes, Word no) { return mask ? yes : no; }
HELPER Real larger(Real a, Real b) { return a > b ? a : b; }
HELPER Real smaller(Real a, Real b) { return a < b ? a : b; }

HELPER Real fma(Real a, Real b, Real c) { return __builtin_fmaf(a, b, c); }
HELPER Real sqrt(Real x) { return __builtin_sqrtf(x); }
HELPER Real fabs(Real x) { return __builtin_fabsf(x); }

HELPER void unpack_words(Word x, Word* lanes) { *lanes = x; }
HELPER void unpack_wides(Wide x, Wide* lanes) { *lanes = x; }
HELPER Fields gather_row(Rows rows, Word index) { return rows[index]; }

}  // namespace
}  // namespace smallptcl::inline tracer
