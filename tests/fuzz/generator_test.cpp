#include "fuzz/generator/generate.hpp"
#include "fuzz/generator/repair.hpp"
#include "fuzz/printer/probe_text.hpp"
#include "fuzz/sample.hpp"
#include "fuzz/triage/constructs.hpp"
#include "probe/probe.hpp"
#include "util/hash.hpp"

namespace smallptcl::fuzz {
namespace {

std::string text_of(const Generated& generated) { return probe_text(generated).whole(); }

TEST_CASE("a seed gives the same programs with every host and compiler") {
  Hash hash;
  for (std::uint64_t number = 0; number < 300; ++number) hash.add(text_of(generate({}, number)));
  // A change of the digest is a change of generator_version.
  CHECK(fmt::format("{} {}", generator_version, hash.hex()) == "2 f735b998085dea13");
  CHECK(text_of(generate({.seed = 1}, 0)) != text_of(generate({}, 0)));
}

TEST_CASE("programs are well formed, legal and valid probes, and use every construct") {
  Constructs all;
  for (std::uint64_t number = 0; number < 1500; ++number) {
    INFO(number);
    const Generated generated = generate({.seed = 7}, number);
    REQUIRE(is_well_formed(generated.program));
    REQUIRE(interpret(generated.program).violations.empty());
    REQUIRE_NOTHROW(parse_probe(text_of(generated), "generated"));
    all.merge(constructs_of(generated.program));
  }
  for (const Operator& op : operators()) {
    if (op.is_builtin()) CHECK(all.contains(std::string(op.name)));
  }
  for (const char* name : {"3-vector",
                           "atomic",
                           "barrier-in-branch",
                           "barrier-in-loop",
                           "changed-struct-argument",
                           "changed-struct-parameter",
                           "c11-atomic",
                           "constant-table",
                           "generic-pointer",
                           "program-variable",
                           "spirv",
                           "sub-group-function",
                           "work-group-function",
                           "double",
                           "early-return",
                           "jump",
                           "local-memory",
                           "nested-loops",
                           "noinline",
                           "pointer-parameter",
                           "rounded-conversion",
                           "several-dimensions",
                           "struct-result",
                           "switch",
                           "union",
                           "unoptimised",
                           "vload",
                           "volatile",
                           "vstore"}) {
    INFO(name);
    CHECK(all.contains(name));
  }
}

TEST_CASE("a program uses only what the device claims") {
  const DeviceInfo least{.c_versions = {"1.2"},
                         .local_memory = 1024,
                         .constant_memory = 1024,
                         .argument_bytes = 256,
                         .inexact = {"it has no 64-bit integers"}};
  const Recipe recipe = Recipe{}.within(least);
  for (std::uint64_t number = 0; number < 400; ++number) {
    const std::string text = text_of(generate(recipe, number));
    for (const char* word : {"float", "double", "long", "constant ", " local u", " local i",
                             "CL2.0", "CL3.0", "rounded", "__opencl_c", "opencl-c", "spirv"}) {
      INFO(number << " " << word);
      REQUIRE(text.find(word) == std::string::npos);
    }
  }
}

TEST_CASE("a repair changes only the node with the violation") {
  Sample sample;
  sample.store(applied("+", {applied("*", {sample.id, number(1 << 30)}), sample.lid}));
  Program program = sample.finished();
  REQUIRE(repair(program, interpret(program)));
  CHECK_THAT(probe_text({program, interpret(program)}).source,
             ContainsSubstring("out[id] = as_int((uint)id * 0x40000000) + lid;"));
}

}  // namespace
}  // namespace smallptcl::fuzz
