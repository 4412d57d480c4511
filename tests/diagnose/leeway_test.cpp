#include "diagnose/leeway.hpp"

#include <bit>
#include <cmath>

#include "support/catch.hpp"
#include "util/text.hpp"

using namespace smallptcl;

TEST_CASE("a real may be off by the tolerance of itself or of its neighbours") {
  const std::vector<float> reals{1, -1000, 1e-9F, NAN, 1};
  const auto values = values_near(bytes_in(reals), {{value_type_named("float")}}, 1e-3);
  const auto accepts = [&](std::size_t i, float real) {
    return values[i].accepts(std::bit_cast<std::uint32_t>(real));
  };
  CHECK((accepts(0, 1.0009F) && accepts(1, -1000.9F) && accepts(2, -0.0009F) && accepts(3, -NAN)));
  CHECK_FALSE((accepts(0, 1.002F) || accepts(0, -1) || accepts(1, -998) || accepts(2, 0.002F) ||
               accepts(3, INFINITY)));
}

TEST_CASE("a wide integer must be exact, and the padding of a vector of three may be anything") {
  const std::vector<std::uint32_t> words{0x3f800000, 2, 3, 4};
  const auto values = values_near(bytes_in(words), {{value_type_named("uint"), 3}}, 1e-3);
  REQUIRE(values.size() == 3);
  CHECK(values[0].exact());
}
