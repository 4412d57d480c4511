// The tracer for AVX-512.
#ifdef __x86_64__
#include <immintrin.h>

#define LANES 16
#include "tracer/oracle/lanes_dialect.hpp"

namespace smallptcl::inline tracer {
namespace {

constexpr __mmask16 every_lane = 0xffff;

HELPER Real fma(Real a, Real b, Real c) { return _mm512_fmadd_ps(a, b, c); }
HELPER Real sqrt(Real x) { return _mm512_maskz_sqrt_ps(every_lane, x); }
HELPER bool any_lane(Mask mask) {
  return _mm512_movepi32_mask(__builtin_bit_cast(__m512i, mask)) != 0;
}

HELPER Fields gather_row(Rows rows, Word index) {
  const auto field = [offsets = __builtin_bit_cast(__m512i, index * 4U)](const float* first) {
    return _mm512_mask_i32gather_ps(Real{}, every_lane, offsets, first, sizeof(float));
  };
  return {field(&rows->x), field(&rows->y), field(&rows->z), field(&rows->w)};
}

}  // namespace
}  // namespace smallptcl::inline tracer

#define TRACE_TILE trace_tile_avx512
#include "tracer/oracle/both_maths.hpp"
#endif
