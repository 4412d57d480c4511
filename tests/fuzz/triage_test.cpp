#include "fuzz/findings.hpp"
#include "fuzz/triage/known_defects.hpp"
#include "support/catch.hpp"
#include "triage/site.hpp"
#include "worker/driver_caches.hpp"
#include "worker/stack_trace.hpp"

namespace smallptcl::fuzz {
namespace {

Finding reduced(const std::string& name, const Constructs& constructs,
                const std::vector<std::string>& cures = {}) {
  return {.name = name,
          .probe = "kernel\n",
          .constructs = constructs,
          .cures = cures,
          .reduced = true,
          .minimal = true};
}

TEST_CASE("a crash is known by its top frames, or by its assertion") {
  const std::string log = std::string(stack_trace_heading) +
                          "smallptcl(+0x1ee1a0)[0x5594]\n/lib/libc.so.6(+0x3c050)[0x7f21]\n"
                          "/lib/libdriver.so(+0x99)[0x7f20]\n/lib/libc.so.6(+0x3c050)[0x7f21]\n"
                          "/lib/libLLVM.so(_ZN4llvm5Value7getNameEv+0x12)[0x7f22]\n/lib/"
                          "libdriver.so(+0x4729)[0x7f23]\n";
  CHECK(top_frames(log) == std::vector<std::string>{"llvm::Value::getName", "libdriver.so+0x4729"});
  CHECK(site_of({Verdict::crash, "", log}) == "llvm::Value::getName < libdriver.so+0x4729");
  CHECK(site_of({Verdict::crash, "", "a.cc:7: f: Assertion `x' failed.\n" + log}) ==
        "Assertion `x' failed.");
  CHECK(site_of({Verdict::crash, "", "free(): invalid pointer\n" + log}).empty());
  CHECK(site_of({Verdict::crash, "",
                 std::string(stack_trace_heading) +
                     "/tmp/x/probe.so(k+0x48)[0x7f]\n/lib/libdriver.so(+0x1)[0x7f]\n"})
            .empty());
  CHECK(site_of({Verdict::build_error, "", "a.cl:3:4: error: no 'x' at 12"}) ==
        site_of({Verdict::build_error, "", "b.cl:9:1: error: no 'yy' at 3"}));
}

TEST_CASE("findings are alike by their site, or by their cures and constructs") {
  const Finding loops = reduced("a", {"loop", "nested-loops"}, {"A=1"});
  CHECK(are_alike(loops, reduced("b", {"long", "loop", "nested-loops", "switch"}, {"A=1"})));
  CHECK_FALSE(are_alike(loops, reduced("b", {"loop", "nested-loops"})));
  CHECK_FALSE(are_alike(loops, reduced("b", {"barrier", "loop", "nested-loops"}, {"A=1"})));
  CHECK_FALSE(are_alike(reduced("a", {"mad_sat"}), reduced("b", {"rotate"})));
  CHECK_FALSE(are_alike(reduced("a", {"pointer"}), reduced("b", {"narrow-integer"})));
  CHECK(are_alike({.verdict = Verdict::crash, .site = "f"},
                  {.verdict = Verdict::crash, .site = "f"}));
  CHECK_FALSE(are_alike({.verdict = Verdict::crash, .site = "f"},
                        {.verdict = Verdict::crash, .site = "g"}));
}

TEST_CASE("a known defect is named only for its own driver, constructs and cure") {
  const auto known_as = [](const char* version, Finding finding) {
    KnownDefects({.platform = "Portable Computing Language", .driver_version = version})
        .identify(finding);
    return finding;
  };
  const Finding loops =
      reduced("a", {"loop", "nested-loops"}, {"POCL_FORCE_PARALLEL_OUTER_LOOP=0"});
  CHECK(known_as("7.1", loops).known_defect == "D1");
  CHECK_THAT(known_as("7.1", loops).resemblance,
             ContainsSubstring("nested-loops, and POCL_FORCE_PARALLEL_OUTER_LOOP=0 cures it"));
  CHECK(known_as("7.10", loops).known_defect.empty());
  CHECK(known_as("3.1+debian", loops).known_defect.empty());
  CHECK(known_as("7.1", reduced("a", loops.constructs)).known_defect.empty());
}

TEST_CASE("a frequent finding steers the run away from its constructs, but not wholly") {
  const ScratchFolder scratch;
  const Folder folder(scratch.environment().at(scratch_variable));
  Findings findings(folder, 2);
  const Constructs both{"loop", "nested-loops"};
  CHECK(findings.put(reduced("first", both)));
  CHECK(findings.share_to_run(both) == 1);
  for (const char* name : {"b", "c", "d"}) {
    for (int i = 0; i < 10; ++i) findings.note_run(both);
    CHECK_FALSE(findings.put(reduced(name, both)));
  }
  CHECK(findings.share_to_run(both) == 1.0 / 16);
  CHECK(findings.share_to_run({"loop"}) == 1);
  const std::vector<Finding> saved = folder.load_findings("");
  REQUIRE(saved.size() == 1);
  CHECK(saved[0].duplicates == 3);
}

}  // namespace
}  // namespace smallptcl::fuzz
