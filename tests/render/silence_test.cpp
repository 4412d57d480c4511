#include "render/silence.hpp"

#include "support/catch.hpp"

using namespace smallptcl;

TEST_CASE("a first answer may take any time, and says nothing of later ones") {
  Silence silence;
  silence.begin_pass(0);
  CHECK_FALSE(silence.is_unusual(100));
  silence.hear(100);
  CHECK_FALSE(silence.is_unusual(101.9));
  CHECK(silence.is_unusual(102.1));
}

TEST_CASE("a slow device may be silent for longer, and an idle one for ever") {
  Silence silence;
  silence.hear(0);
  silence.hear(3);
  CHECK_FALSE(silence.is_unusual(32));
  CHECK(silence.is_unusual(34));
  silence.end_pass();
  CHECK_FALSE(silence.is_unusual(1000));
  silence.begin_pass(1000);
  CHECK(silence.is_unusual(1031));
}
