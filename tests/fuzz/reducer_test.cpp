#include "fuzz/reducer/reducer.hpp"

#include <algorithm>

#include "fuzz/printer/probe_text.hpp"
#include "fuzz/sample.hpp"
#include "fuzz/tree/build.hpp"
#include "fuzz/triage/constructs.hpp"
#include "probe/probe.hpp"

namespace smallptcl::fuzz {
namespace {

TEST_CASE("every step of a reduction is legal, and the end is small") {
  const std::string needed =
      GENERATE("barrier-in-loop", "union", "mad_sat", "changed-struct-parameter", "3-vector");
  std::vector<long> lines;
  for (std::uint64_t number = 0; lines.size() < 5; ++number) {
    const Generated generated = generate({.seed = 3}, number);
    if (!constructs_of(generated.program).contains(needed)) continue;
    INFO(needed << " " << number);
    const auto still_fails = [&](const Generated& smaller) -> std::optional<std::string> {
      REQUIRE(is_well_formed(smaller.program));
      REQUIRE(interpret(smaller.program).violations.empty());
      REQUIRE_NOTHROW(parse_probe(probe_text(smaller).whole(), "step"));
      return constructs_of(smaller.program).contains(needed) ? std::optional("") : std::nullopt;
    };
    const Generated least = reduce_program(generated, "", still_fails, [] { return false; });
    CHECK(constructs_of(least.program).contains(needed));
    CHECK(least.program.geometry.item_count() <= 2);
    lines.push_back(std::ranges::count(probe_text(least).source, '\n'));
  }
  CHECK(std::ranges::max(lines) <= 15);
}

TEST_CASE("a change through a choice of pointers is seen, as the reducer may leave one") {
  for (std::uint64_t number = 0;; ++number) {
    Program program = generate({}, number).program;
    const auto argument = std::ranges::find_if(program.variables, [](const Variable& each) {
      return each.role == Variable::Role::argument && each.type.is_record();
    });
    if (argument == program.variables.end()) continue;
    const Node own = make(Kind::variable, argument->type, {}, argument - program.variables.begin());
    const Node chosen = conditional({literal(int_type, 1), address_of(own), address_of(own)});
    program.functions.back().body =
        block({assign("", {element_of(chosen, literal(int_type, 0)), own})});
    CHECK(constructs_of(program).contains("changed-struct-argument"));
    return;
  }
}

TEST_CASE("a reduction that has no time leaves the program as it is") {
  const Generated generated = generate({}, 1);
  const auto never_asked = [](const Generated&) -> std::optional<std::string> {
    throw std::logic_error("it was run");
  };
  const Generated same = reduce_program(generated, "", never_asked, [] { return true; });
  CHECK(probe_text(same).whole() == probe_text(generated).whole());
}

}  // namespace
}  // namespace smallptcl::fuzz
