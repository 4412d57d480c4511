#include "diagnose/kernel_text.hpp"

#include "support/catch.hpp"

using namespace smallptcl;

TEST_CASE("a kernel's words are read without its comments") {
  const KernelText text(R"(
    #define real double2
    /* native_sin */ // kernel void k(int a)
    kernel void k(global const real* a, __global unsigned short *b, global Thing* c) {
      atomic_inc(b);
    })");
  CHECK(text.word_like("native_*").empty());
  CHECK(text.order_dependent_atomic().empty());
  CHECK(KernelText("void f() { out[atomic_inc(n)] = 1; }").order_dependent_atomic() ==
        "atomic_inc");
  CHECK(
      (text.pointee("k", 0).type == value_type_named("double") && text.pointee("k", 0).width == 2));
  CHECK_FALSE(text.pointee("k", 0).writable);
  CHECK(text.pointee("k", 1).type == value_type_named("ushort"));
  CHECK((text.pointee("k", 2).writable && !text.pointee("k", 2).type));
}
