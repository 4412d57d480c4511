#pragma once

#include <bit>

namespace smallptcl::inline util {

/// a * b + c, rounded once, without the processor's or the C library's help. `Wide` must hold any
/// such product exactly, and `Bits` is the unsigned integer of its size.
template <class Wide, class Bits, class Real>
Real software_fma(Real a, Real b, Real c) {
  const Wide product = static_cast<Wide>(a) * b;
  const Wide sum = product + c;
  const Wide from_c = sum - product;
  // Knuth's TwoSum: exactly what the sum lost, or NaN if that is not finite.
  const Wide lost = (product - (sum - from_c)) + (c - from_c);
  if (!(lost < 0) && !(lost > 0)) return static_cast<Real>(sum);

  // Rounding twice goes wrong where the first lands on a tie of the second. Of the two wide
  // numbers round the true sum, the odd one is never such a tie.
  const bool overshot = (lost < 0) != (sum < 0);
  return static_cast<Real>(std::bit_cast<Wide>((std::bit_cast<Bits>(sum) - Bits{overshot}) | 1));
}

}  // namespace smallptcl::inline util
