#include "probe/judge.hpp"

#include <vector>

#include "support/catch.hpp"

namespace smallptcl {
namespace {

using namespace std::string_literals;

TEST_CASE("a probe's memory is judged by its values and by both guard bands") {
  const ValueType byte{ValueType::Kind::signed_integer, 1};
  const std::vector<Expected> expected{Expected::exactly(0, byte, 0xff), {2, byte, 0xff, 4, 6}};
  const auto judged = [&](const std::string& contents) {
    return judge_memory("out", expected, contents, 1);
  };
  CHECK(judged("\xa5\xff?\4\xa5").empty());
  CHECK(judged("\xa5\xff\0\6\xa5"s).empty());
  CHECK(judged("\xa5\xff?\7\xa5") == "1 of 2 values wrong: out[2] is 7, not 4 to 6");
  CHECK(judged("\xa5\xa5?\5\xa5") == "1 of 2 values wrong: out[0] is poison, not -1");
  CHECK(judged("\1\xff?\5\xa5") == "memory before out was overwritten");
  CHECK(judged("\xa5\xff?\5\1") == "memory after out was overwritten");
}

TEST_CASE("what kernels print must be just the expected lines") {
  CHECK(judge_output({"a", "b"}, "a\nb\n").empty());
  CHECK(judge_output({"a", "b"}, "a\r\nb").empty());
  for (const char* wrong : {"a\n", "b\na\n", "a\nb\nb\n", "a \nb\n"})
    CHECK_FALSE(judge_output({"a", "b"}, wrong).empty());
}

}  // namespace
}  // namespace smallptcl
