#include <algorithm>

#include "support/catch.hpp"
#include "triage/defects.hpp"
#include "triage/site.hpp"
#include "triage/switches.hpp"
#include "worker/stack_trace.hpp"

using namespace smallptcl;

TEST_CASE("two crashes are the same only at the same place") {
  const auto crash = [](const std::string& log) { return Result{Verdict::crash, "signal 6", log}; };
  const Result first = crash("a.cc:1: f(): Assertion `x' failed.\n");
  CHECK(fail_the_same_way(first, crash("a warning\na.cc:1: f(): Assertion `x' failed.\n")));
  CHECK_FALSE(fail_the_same_way(first, crash("a.cc:9: g(): Assertion `y' failed.\n")));
  CHECK_FALSE(fail_the_same_way(first, {Verdict::fail}));
}

TEST_CASE("a crash in a kernel's own code has no site in the driver") {
  const std::string stack =
      std::string(stack_trace_heading) + "smallptcl(+0x1)[0x1]\n/lib/libc.so.6(+0x2)[0x2]\n";
  CHECK(top_frames(stack + "/lib/libdriver.so(run+0x3)[0x3]\n") == std::vector<std::string>{"run"});
  CHECK(top_frames(stack + "/tmp/smallptcl-0123456789abcdef/pocl/mine.so(+0x3)[0x3]\n").empty());
}

TEST_CASE("each driver has switches that say what they do, among them every known cure") {
  for (const char* platform :
       {"Portable Computing Language", "Intel(R) OpenCL", "rusticl", "NVIDIA CUDA"}) {
    const DeviceInfo device{.platform = platform};
    const std::vector<DriverSwitch> switches = switches_of(device);
    REQUIRE_FALSE(switches.empty());
    for (const DriverSwitch& each : switches) {
      CHECK(each.variable.empty() != each.option.empty());
      CHECK_FALSE(each.effect.empty());
    }
    for (const Defect& defect : defects_of(device)) {
      for (const std::string& cure : defect.cure_variables) {
        CAPTURE(defect.id, cure);
        CHECK(std::ranges::count(switches, cure, &DriverSwitch::variable) == 1);
      }
    }
  }
  CHECK(switches_of({.platform = "Acme"}).empty());
}
