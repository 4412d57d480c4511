#include "util/fma.hpp"

#include <cmath>
#include <cstdint>
#include <limits>
#include <random>

#include "support/catch.hpp"

namespace {

/// Half of the operands have few bits set, so that sums fall on and beside ties.
template <class Real>
Real operand(std::mt19937_64& random) {
  using LaunchLimits = std::numeric_limits<Real>;
  const auto below = [&](int end) { return static_cast<int>(random() % end); };
  if (below(100) == 0) return below(2) == 0 ? LaunchLimits::infinity() : -Real{0};
  const Real fraction = below(2) == 0 ? std::ldexp(Real(below(7) - 3), -below(LaunchLimits::digits))
                                      : std::ldexp(static_cast<Real>(random()), -64);
  const int reach =
      below(8) == 0 ? LaunchLimits::max_exponent + LaunchLimits::digits : LaunchLimits::digits;
  return std::ldexp(below(2) == 0 ? 1 + fraction : -1 - fraction, below(2 * reach) - reach);
}

template <class Wide, class Bits, class Real>
void compare_with_the_library() {
  std::mt19937_64 random(1);
  int wrong = 0;
  int hard = 0;
  for (int trial = 0; trial < 500'000; ++trial) {
    const Real a = operand<Real>(random);
    const Real b = operand<Real>(random);
    const Real c = operand<Real>(random);
    const Real right = std::fma(a, b, c);
    const Real got = smallptcl::software_fma<Wide, Bits>(a, b, c);
    if (std::isnan(right)) {
      wrong += !std::isnan(got);
    } else {
      wrong += got != right || std::signbit(got) != std::signbit(right);
      hard += static_cast<Real>(static_cast<Wide>(a) * b + c) != right;
    }
  }
  CHECK(wrong == 0);
  CHECK(hard > 0);  // or rounding twice would have passed too
}

}  // namespace

TEST_CASE("the fma that Windows builds use rounds once") {
  compare_with_the_library<double, std::uint64_t, float>();
#ifdef __SIZEOF_FLOAT128__
  compare_with_the_library<__float128, __uint128_t, double>();
#endif
}
