#include "reduce/tokens.hpp"
#include "support/catch.hpp"

using namespace smallptcl;

TEST_CASE("the reducer knows which variables start without a value") {
  const Tokens tokens = tokenize(R"(
    typedef struct { float member; } Ray;
    float turn(Ray given) {
      Ray bare;
      uint list[4];
      Ray own = {turn(own)};
      float member = given.member;
      uint full[2] = {1, 2};
      return member;
    })");
  CHECK(unset_variables(tokens) == std::set<std::string>{"bare", "list", "own"});
}

TEST_CASE("pruning keeps only what the kernels reach and read") {
  const Tokens tokens = tokenize(R"(
    int unused(void) { return 1; }
    int twice(int x) { int idle = unused(); return 2 * x; }
    kernel void run(global int* out) { *out = twice(3); })");
  CHECK(pruned(tokens) == tokenize(R"(
    int twice(int x) { return 2 * x; }
    kernel void run(global int* out) { *out = twice(3); })"));
}
