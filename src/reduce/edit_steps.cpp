#include <fmt/core.h>

#include <algorithm>

#include "reduce/edits.hpp"

namespace smallptcl::inline reduce {

void add_step_edits(const std::vector<ProbeStep>& steps, std::vector<Edit>& edits) {
  if (!std::ranges::all_of(steps, &ProbeStep::is_command)) return;
  for (std::size_t count = steps.size() / 2; count > 0; count /= 2) {
    for (std::size_t end = steps.size(); end >= count; end -= count) {
      edits.push_back({.key = fmt::format("{} steps before {} of {}", count, end, steps.size()),
                       .dropped_steps = {end - count, end}});
    }
  }
}

void drop_unused_memory(Probe& probe) {
  std::vector<ProbeMemory> used;
  const auto renumber = [&](std::uint32_t& number) {
    const ProbeMemory& memory = probe.memory[number];
    const auto under = std::ranges::find(probe.memory, memory.over, &ProbeMemory::name);
    if (under != probe.memory.end() &&
        std::ranges::count(used, memory.over, &ProbeMemory::name) == 0)
      used.push_back(*under);
    number = static_cast<std::uint32_t>(std::ranges::find(used, memory.name, &ProbeMemory::name) -
                                        used.begin());
    if (number == used.size()) used.push_back(memory);
  };
  for (ProbeStep& step : probe.steps) {
    if (step.has_target()) renumber(step.target);
    if (step.kind == ProbeStep::Kind::copy) renumber(step.source);
    for (ProbeArgument& argument : step.arguments) {
      if (argument.names_memory()) renumber(argument.number);
    }
  }
  probe.memory = std::move(used);
}

}  // namespace smallptcl::inline reduce
