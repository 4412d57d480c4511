#include "util/text.hpp"

#include "support/catch.hpp"

using namespace smallptcl;

TEST_CASE("a glob matches the whole text") {
  CHECK(glob_matches("tracer/*", "tracer/default"));
  CHECK(glob_matches("*a*b?", "xaabab!"));
  CHECK(glob_matches("*", ""));
  CHECK_FALSE(glob_matches("tracer", "tracer/default"));
  CHECK_FALSE(glob_matches("*a", "ab"));
}

TEST_CASE("printable text has no control characters") {
  CHECK(printable("a\x1b[2J\r\nb") == "a\\x1b[2J\\x0d\nb");
  CHECK(printable_line("a\nb") == "a\\x0ab");
}

TEST_CASE("a number is all of the text and fits its type") {
  CHECK(parse_number<unsigned>("010") == 10U);
  CHECK_FALSE(parse_number<unsigned>("-1"));
  CHECK_FALSE(parse_number<unsigned>("1x"));
  CHECK_FALSE(parse_number<unsigned>("4294967296"));
}

TEST_CASE("a word stays one word in a shell") {
  CHECK(shell_word("tracer/loop=lanes8+group=1") == "tracer/loop=lanes8+group=1");
  CHECK(shell_word("") == "''");
  CHECK(shell_word("it's $HOME") == "'it'\\''s $HOME'");
  CHECK(shell_word("a\n'b") == "$'a\\012\\047b'");
}
