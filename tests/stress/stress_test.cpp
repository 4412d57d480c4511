#include <set>

#include "stress/round_scheduler.hpp"
#include "stress/stress.hpp"
#include "stress/trend_monitor.hpp"
#include "support/catch.hpp"

using namespace smallptcl;

namespace {

constexpr double gibibyte = 1 << 30;

Device device_of(DeviceKind kind, std::uint64_t gibibytes) {
  return {.info = {.kind = kind,
                   .global_memory = gibibytes << 30,
                   .max_allocation = 1 << 30,
                   .local_memory = 1 << 15,
                   .constant_memory = 1 << 16,
                   .argument_bytes = 1024,
                   .out_of_order = true}};
}

/// The next rounds other than compute rounds, for a device that is too slow for larger jobs.
std::vector<RoundPlan> driver_rounds(RoundScheduler& scheduler, std::size_t count) {
  std::vector<RoundPlan> plans;
  while (plans.size() < count) {
    const RoundPlan plan = scheduler.next(0).value_or(PlannedRound{}).plan;
    REQUIRE(!plan.pictures.empty());
    if (plan.exercise == Exercise::compute) {
      scheduler.learn({.paths = 1000, .seconds = 1});
    } else {
      plans.push_back(plan);
    }
  }
  return plans;
}

std::vector<std::string> mix_of(std::uint32_t seed) {
  const StressSettings settings{.seed = seed};
  RoundScheduler scheduler(settings, device_of(DeviceKind::cpu, 1).info, 0);
  std::vector<std::string> texts;
  for (const RoundPlan& plan : driver_rounds(scheduler, 14)) texts.push_back(to_string(plan));
  return texts;
}

/// The kinds of warning after two minutes of rounds, of which the second half are like `later`.
std::string warnings_after(DeviceKind kind, const RoundResult& later) {
  const RoundResult earlier{.paths = 1000, .seconds = 1, .cpu_seconds = 2, .had_cores = true};
  TrendMonitor monitor(kind);
  for (int second = 0; second < 120; ++second)
    monitor.add_rate(second, second < 60 ? earlier : later);
  const std::vector<StressWarning> warnings = monitor.warnings(120);
  return warnings.empty() ? "" : warnings.front().kind;
}

}  // namespace

TEST_CASE("the mix follows its seed, deals every exercise, and can be read back") {
  const std::vector<std::string> rounds = mix_of(1);
  CHECK(rounds == mix_of(1));
  CHECK(rounds != mix_of(2));
  std::set<Exercise> dealt;
  for (const std::string& text : rounds) {
    dealt.insert(parse_round_plan(text).exercise);
    CHECK(to_string(parse_round_plan(text)) == text);
  }
  CHECK(dealt.size() == exercise_names.size() - 1);
}

TEST_CASE("what is set aside does not come back, and the rest goes on") {
  const StressSettings settings;
  RoundScheduler scheduler(settings, device_of(DeviceKind::cpu, 1).info, 0);
  driver_rounds(scheduler, 3);
  const StressKernel first{"default+trail=on", "cornell"};
  CHECK(scheduler.set_aside({Exercise::compute, first}) == "variant default+trail=on");
  CHECK(scheduler.set_aside({Exercise::map, {"baseline", "cornell"}}) == "exercise map");
  for (const RoundPlan& plan : driver_rounds(scheduler, 30)) {
    CHECK(plan.kernel != first);
    CHECK(plan.exercise != Exercise::map);
  }
}

TEST_CASE("losing the cores to others is not throttling, and slowing down is") {
  const RoundResult crowded{.paths = 250, .seconds = 1, .cpu_seconds = 0.5};
  CHECK(warnings_after(DeviceKind::cpu, crowded).empty());
  CHECK(warnings_after(DeviceKind::gpu, crowded) == "throttling");
  const RoundResult starved{.paths = 5, .seconds = 1, .cpu_seconds = 0.02};
  CHECK(warnings_after(DeviceKind::cpu, starved).empty());
  const RoundResult slower_clock{.paths = 400, .seconds = 1, .cpu_seconds = 2};
  CHECK(warnings_after(DeviceKind::cpu, slower_clock) == "throttling");
  const RoundResult idling{.paths = 250, .seconds = 1, .cpu_seconds = 0.5, .had_cores = true};
  CHECK(warnings_after(DeviceKind::cpu, idling) == "throttling");
}

TEST_CASE("memory that each new kernel takes once is no leak") {
  TrendMonitor once(DeviceKind::cpu);
  TrendMonitor always(DeviceKind::cpu);
  for (std::uint64_t round = 0; round < 100; ++round) {
    const auto seconds = static_cast<double>(round);
    once.add_memory(seconds, {Exercise::rebuild, {std::to_string(round / 2)}}, round / 2 << 24);
    always.add_memory(seconds, {Exercise::rebuild, {"default"}}, round / 2 << 24);
  }
  CHECK(once.warnings(100).empty());
  CHECK(always.warnings(100).at(0).kind == "leak");
}

TEST_CASE("CPU devices share the host's memory") {
  const Device cpu = device_of(DeviceKind::cpu, 16);
  const Device gpu = device_of(DeviceKind::gpu, 80);
  const auto modest = share_out_memory({gpu, cpu, cpu}, {}, gibibyte);
  CHECK(modest[0].memory == 1 << 30);
  CHECK(modest[1].memory == 1 << 26);
  CHECK(share_out_memory({gpu, cpu}, {.share = 0.5}, 16 * gibibyte)[0].memory == 40ULL << 30);
  CHECK_THROWS_AS(share_out_memory({cpu, cpu}, {.share = 0.5}, 16 * gibibyte), Error);
}
