#include "tracer/variant.hpp"

#include "support/catch.hpp"
#include "tracer/covering.hpp"

using namespace smallptcl;

TEST_CASE("a variant's name leads back to it") {
  for (const auto& variants : {single_changes(), pairwise_variants()}) {
    for (const Variant& variant : variants) {
      CAPTURE(variant.name());
      CHECK(parse_variant(variant.name(), {}, {}) == variant);
    }
  }
  CHECK(parse_variant("Baseline", {}, {}) == Variant());
}

TEST_CASE("a bad variant is refused with its cause") {
  const auto parse = [](const char* name) { return parse_variant(name, {}, {}); };
  CHECK_THROWS_WITH(parse("loop=spiral"), ContainsSubstring("wavefront"));
  CHECK_THROWS_WITH(parse("colour=red"), ContainsSubstring("axis"));
  CHECK_THROWS_WITH(parse("sums=atomic+output=image"), ContainsSubstring("no atomics"));
  CHECK_THROWS_WITH(parse("vec=float3+default"), ContainsSubstring("unknown variant"));
}

TEST_CASE("every choice is among the single changes") {
  const std::vector<Variant> changes = single_changes();
  for (const Choice& choice : all_choices) {
    CAPTURE(to_string(choice));
    CHECK(std::ranges::any_of(changes, [&](auto& v) { return v.is(choice); }));
  }
}

TEST_CASE("the pairwise set has every legal pair of choices") {
  const std::vector<Variant> set = pairwise_variants();
  for (const Choice& x : all_choices) {
    for (const Choice& y : all_choices) {
      const Variant pair = Variant().with("materials=masked").with(x).with(y);
      if (x.axis >= y.axis || !is_paired(x) || !is_paired(y) || !can_pair(pair)) continue;
      CAPTURE(to_string(x), to_string(y));
      CHECK(std::ranges::any_of(set, [&](auto& v) { return v.is(x) && v.is(y); }));
    }
  }
}

TEST_CASE("choices of a higher tier rename no case of the pairwise set") {
  // Each variant depends on all before it, and this is the last of the lowest tier.
  CHECK(pairwise_variants().at(51).name() ==
        "inline=always+materials=masked+storage=table+sums=local+build=binary+std=1.2+group=256+"
        "grid=2d-offset+batch=ragged+queue=out-of-order");
}

TEST_CASE("a GPU's default splits its queues unless the scene is too large to copy") {
  const std::vector<Row> rows(2 << 20);
  CHECK(tuned_variant({.kind = DeviceKind::gpu}, {}).queues() > 1);
  CHECK(tuned_variant({.kind = DeviceKind::gpu}, {.rows = rows}).queues() == 1);
}

TEST_CASE("the default kernel takes its width from the device") {
  const auto lanes = [](DeviceKind kind, std::uint32_t width) {
    return tuned_variant({.kind = kind, .vector_width = width}, {}).lanes();
  };
  CHECK(lanes(DeviceKind::cpu, 1) == 1);
  CHECK(lanes(DeviceKind::cpu, 8) == 8);
  CHECK(lanes(DeviceKind::cpu, 16) == 16);
  CHECK(lanes(DeviceKind::gpu, 4) == 1);
}
