#include "render/pass_schedule.hpp"

#include <random>
#include <utility>

#include "support/catch.hpp"

using namespace smallptcl;

TEST_CASE("shares leave out no sample, and have none in common") {
  for (std::uint32_t samples = 1; samples < 70; ++samples) {
    for (std::size_t shares = 1; shares <= samples; ++shares) {
      std::uint32_t next = 0;
      for (std::size_t index = 1; index <= shares; ++index) {
        const SampleRun share = share_of(samples, index, shares);
        REQUIRE((share.first == next && share.count() > 0));
        next = share.end;
      }
      REQUIRE(next == samples);
    }
  }
}

TEST_CASE("every sample counts once, in whatever order passes end and devices fail") {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int trial = 0; trial < 300; ++trial) {
    const SampleSet wanted = SampleSet({0, 500}).without(SampleRun{100, 137});
    PassSchedule schedule(wanted, 3, 250);
    std::vector<std::optional<SampleRun>> passes(3);
    std::vector<SampleSet> held(3);
    bool retired = false;
    for (int now = 1; !schedule.complete(); ++now) {
      REQUIRE(now < 100'000);
      const std::size_t device = random() % (retired ? 2 : 3);
      if (device == 2 && random() % 20 == 0) {
        schedule.retire(device, std::exchange(held[device], {}));
        retired = true;
      } else if (const auto pass = std::exchange(passes[device], {})) {
        if (schedule.finish(device, now)) held[device].add(*pass);
      } else {
        passes[device] = schedule.claim(device, 1 + random() % 40, now);
      }
    }
    SampleSet all;
    for (const SampleSet& own : held) all.add(own);
    REQUIRE(all == wanted);
    REQUIRE(held[0].count() + held[1].count() + held[2].count() == wanted.count());
  }
}
