#include <algorithm>

#include "fuzz/generator/generate.hpp"
#include "fuzz/generator/repair.hpp"
#include "fuzz/printer/probe_text.hpp"
#include "fuzz/sample.hpp"
#include "fuzz/schedule.hpp"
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

TEST_CASE("a collective function needs the whole group, and an atomic a scope that holds all") {
  Sample divergent;
  const Node result = divergent.variable({"x", int_type});
  const Node vote = make(Kind::collective, int_type, {divergent.id}, Collective::kept_if_any);
  divergent.add(if_then({divergent.lid, block({statement(Kind::declare, {vote}, result.value)})}));
  CHECK(divergent.violations() == std::set{Violation::divergent_barrier});
  for (const AtomicScope scope : {AtomicScope::work_group, AtomicScope::device}) {
    Sample sample;
    sample.program.variables[sample.out.value].scope = scope;
    const Node first = address_of(element_of(sample.out, number(0)), Space::global);
    sample.add(make(Kind::sub_group_atomic, int_type, {first, sample.id}, Atomic::max));
    CHECK(sample.violations().contains(Violation::race) == (scope == AtomicScope::work_group));
  }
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

TEST_CASE("a repair changes only the node with the violation") {
  Sample sample;
  sample.store(applied("+", {applied("*", {sample.id, number(1 << 30)}), sample.lid}));
  Program program = sample.finished();
  REQUIRE(repair(program, interpret(program)));
  CHECK_THAT(probe_text({program, interpret(program)}).source,
             ContainsSubstring("out[id] = as_int((uint)id * 0x40000000) + lid;"));
}

TEST_CASE("shards are disjoint, and a later run goes on where one stopped") {
  std::vector<std::uint64_t> numbers;
  for (std::size_t shard = 1; shard <= 3; ++shard) {
    Progress progress;
    for (const int count : {5, 20, 7}) {
      const FuzzSettings settings{.count = count, .shard = shard, .shards = 3};
      Schedule schedule(settings, progress);
      while (const std::optional<Range> range = schedule.claim()) {
        for (std::uint64_t number = range->first; number < range->end; ++number)
          numbers.push_back(number);
        schedule.finish(*range);
      }
      progress = schedule.progress();
    }
  }
  std::ranges::sort(numbers);
  REQUIRE(numbers.size() == 96);
  for (std::size_t i = 0; i < numbers.size(); ++i) CHECK(numbers[i] == i);

  const FuzzSettings settings;
  Schedule cut(settings, {});
  const std::optional<Range> unfinished = cut.claim();
  cut.finish(cut.claim().value_or(Range{}));
  CHECK(Schedule(settings, cut.progress()).claim() == unfinished);
}

}  // namespace
}  // namespace smallptcl::fuzz
