// The tracer for AVX2 with FMA.
#ifdef __x86_64__
#include <immintrin.h>

#define LANES 8
#include "tracer/oracle/lanes_dialect.hpp"

namespace smallptcl::inline tracer {
namespace {

HELPER Real fma(Real a, Real b, Real c) { return _mm256_fmadd_ps(a, b, c); }
HELPER Real sqrt(Real x) { return _mm256_sqrt_ps(x); }
HELPER bool any_lane(Mask mask) { return _mm256_movemask_ps(__builtin_bit_cast(Real, mask)) != 0; }

// Loading whole rows and transposing them is quicker than the gather instruction.
HELPER Fields gather_row(Rows rows, Word index) {
  const auto pair = [&](int lane) {
    return _mm256_loadu2_m128(&rows[index[lane + 4]].x, &rows[index[lane]].x);
  };
  const Real xy01 = _mm256_unpacklo_ps(pair(0), pair(1));
  const Real zw01 = _mm256_unpackhi_ps(pair(0), pair(1));
  const Real xy23 = _mm256_unpacklo_ps(pair(2), pair(3));
  const Real zw23 = _mm256_unpackhi_ps(pair(2), pair(3));
  return {_mm256_shuffle_ps(xy01, xy23, 0x44), _mm256_shuffle_ps(xy01, xy23, 0xee),
          _mm256_shuffle_ps(zw01, zw23, 0x44), _mm256_shuffle_ps(zw01, zw23, 0xee)};
}

}  // namespace
}  // namespace smallptcl::inline tracer

#define TRACE_TILE trace_tile_avx2
#include "tracer/oracle/both_maths.hpp"
#endif
