#include "fuzz/sample.hpp"

namespace smallptcl::fuzz {
namespace {

TEST_CASE("the interpreter gives OpenCL C's values") {
  Sample sample;
  const Node shared = sample.local_array();
  const Node x = sample.declare(applied(">>", {applied("-", {sample.id, number(5)}), number(33)}));
  sample.add(statement(
      Kind::switch_,
      {sample.lid, statement(Kind::case_, {assign("*", {x, number(10)})}, 1),
       statement(Kind::default_, {assign("+", {x, number(100)}), statement(Kind::break_)}),
       statement(Kind::case_, {}, 3)}));
  sample.add(assign("", {element_of(shared, sample.lid), x}));
  sample.add(barrier());
  sample.store(element_of(shared, applied("^", {sample.lid, number(1)})));
  CHECK(sample.results() == std::vector{80, 97, -1, 98, 100, 99, 1, 100});
}

TEST_CASE("work-group functions go by linear ids, and start from their identities") {
  const auto results = [](Collective which) {
    Sample sample;
    const Node x = sample.declare(applied("-", {applied("^", {sample.id, number(1)}), number(2)}));
    sample.store(sample.declare(make(Kind::collective, int_type, {x}, which)));
    return sample.results();
  };
  CHECK(results(Collective::inclusive_max) == std::vector{-1, -1, 1, 1, 3, 3, 5, 5});
  CHECK(results(Collective::exclusive_min) ==
        std::vector{INT32_MAX, -1, -2, -2, INT32_MAX, 3, 2, 2});
  CHECK(results(Collective::all) == std::vector{0, 0, 0, 0, 1, 1, 1, 1});
  CHECK(results(Collective::broadcast_last) == std::vector{0, 0, 0, 0, 4, 4, 4, 4});
}

TEST_CASE("conversions round as they are told") {
  const auto to_float = [](std::int64_t value, std::uint64_t how) {
    return real_from(
        convert(value, {ValueType::Kind::signed_integer, 8}, float_type.scalar, how).bits,
        float_type.scalar);
  };
  CHECK(to_float((1 << 24) + 1, Conversion::usual) == 0x1p24);
  CHECK(to_float((1 << 24) + 1, Conversion::rtp) == 0x1p24 + 2);
  CHECK(to_float(-(1 << 24) - 3, Conversion::rtz) == -0x1p24 - 2);
  CHECK(to_float(-(1 << 24) - 1, Conversion::rtn) == -0x1p24 - 2);
  CHECK(to_float((std::int64_t{1} << 60) + (std::int64_t{1} << 36) + 1, Conversion::usual) ==
        0x1p60 + 0x1p37);
  CHECK(convert(real(2.5F).value, float_type.scalar, int_type.scalar, Conversion::rte).bits == 2);
  CHECK(
      convert(real(-200).value, float_type.scalar, char_type.scalar, Conversion::saturated).bits ==
      0x80);
}

}  // namespace
}  // namespace smallptcl::fuzz
