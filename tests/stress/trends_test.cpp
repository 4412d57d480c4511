#include "stress/trends.hpp"

#include <cmath>
#include <functional>
#include <random>

#include "support/catch.hpp"

using namespace smallptcl;

namespace {

constexpr double mebibyte = 1 << 20;
using Curve = std::function<double(double seconds)>;
using Judge = std::function<std::optional<Trend>(std::span<const Reading>)>;

/// When a judge that looks after every reading first finds something; negative if it never does.
double first_alarm(const Judge& judge, const Curve& curve, int seconds) {
  Series series;
  for (int second = 0; second < seconds; ++second) {
    series.add(second, curve(second));
    if (judge(series.readings())) return second;
  }
  return -1;
}

std::optional<Trend> tenth_fall(std::span<const Reading> rates) { return find_fall(rates, 0.1); }

/// From -1 to 1, the same in every run.
Curve noise() {
  return [random = std::mt19937(1)](double) mutable {
    return static_cast<double>(random()) / 0x1p31 - 1;
  };
}

}  // namespace

TEST_CASE("a series keeps the whole run's shape in bounded memory") {
  Series series;
  for (int i = 0; i < 100'000; ++i) series.add(i, 3.0 * i);
  const auto readings = series.readings();
  CHECK(readings.size() <= Series::capacity);
  CHECK(readings.size() > Series::capacity / 2);
  CHECK(readings.front().seconds < 100);
  CHECK(readings.back().seconds > 99'900);
  for (const Reading& reading : readings) {
    REQUIRE(std::abs(reading.value - 3 * reading.seconds) < 1e-6);
  }
}

TEST_CASE("a fall is found, whether sudden, gradual or late") {
  const Curve jitter = noise();
  const auto drop_at = [&](double when) {
    return [&, when](double time) { return (time < when ? 100 : 80) + 3 * jitter(time); };
  };
  const double early = first_alarm(tenth_fall, drop_at(20), 600);
  CHECK((early > 20 && early < 40));
  const double late = first_alarm(tenth_fall, drop_at(3000), 4000);
  CHECK((late > 3000 && late < 3100));
  const Curve heating = [](double time) { return 75 + 25 * std::exp(-time / 300); };
  CHECK(first_alarm(tenth_fall, heating, 1200) > 0);

  Series series;
  for (int second = 0; second < 100; ++second) series.add(second, second < 50 ? 100 : 60);
  const Trend fall = tenth_fall(series.readings()).value_or(Trend{});
  CHECK(fall.from.value == 100);
  CHECK(fall.to.value == 60);
}

TEST_CASE("noise, a dip, a burst and a rise are no fall") {
  const Curve jitter = noise();
  CHECK(first_alarm(tenth_fall, [&](double time) { return 100 + 8 * jitter(time); }, 3000) < 0);
  const auto spell_of = [](double rate) {
    return [rate](double time) { return time > 200 && time < 220 ? rate : 100; };
  };
  CHECK(first_alarm(tenth_fall, spell_of(10), 600) < 0);
  CHECK(first_alarm(tenth_fall, spell_of(200), 600) < 0);
  CHECK(first_alarm(tenth_fall, [](double time) { return 10 + time; }, 600) < 0);
}

TEST_CASE("steady growth is found, whether quick, slow, late or under noise") {
  const auto alarm = [](const Curve& mebibytes, int seconds) {
    return first_alarm(
        find_steady_growth, [&](double time) { return (200 + mebibytes(time)) * mebibyte; },
        seconds);
  };
  const double quick = alarm([](double time) { return time; }, 600);
  CHECK((quick > 0 && quick < 40));
  CHECK(alarm([](double time) { return time / 100; }, 3600) > 0);
  const double late = alarm([](double time) { return std::max(time - 1500, 0.0); }, 2000);
  CHECK((late > 1500 && late < 1600));
  const Curve jitter = noise();
  CHECK(alarm([&](double time) { return time / 4 + 10 * jitter(time); }, 600) > 0);

  CHECK(alarm([&](double time) { return 2 * jitter(time); }, 3000) < 0);
  CHECK(alarm([](double time) { return time < 100 ? 0 : 500; }, 600) < 0);
  CHECK(alarm([](double time) { return 10 * std::fmod(time, 7); }, 600) < 0);
  CHECK(alarm([](double time) { return 100 * (1 - std::exp(-time / 4)); }, 600) < 0);
}
