#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "reduce/edits.hpp"

namespace smallptcl::inline reduce {
namespace {

/// Whatever waited for the step waits for what that waited for.
void drop_step(std::vector<ProbeStep>& steps, std::uint32_t index) {
  const std::vector<std::uint32_t> inherited = steps[index].after;
  steps.erase(steps.begin() + index);
  for (ProbeStep& step : steps) {
    std::set<std::uint32_t> after;
    for (const std::uint32_t earlier : step.after) {
      if (earlier == index) {
        after.insert(inherited.begin(), inherited.end());
      } else {
        after.insert(earlier < index ? earlier : earlier - 1);
      }
    }
    step.after.assign(after.begin(), after.end());
  }
}

}  // namespace

std::size_t KernelDraft::size() const {
  const auto lines = std::ranges::count_if(
      tokens, [](const std::string& token) { return token[0] == ';' || token[0] == '}'; });
  return tokens.size() + 6 * static_cast<std::size_t>(lines) + 30 * steps.size();
}

KernelDraft edited(const KernelDraft& draft, const Edit& edit) {
  KernelDraft result{pruned(spliced(draft.tokens, edit.splices)), draft.steps};
  for (ProbeStep& step : result.steps) edit.change_step(step);
  for (std::size_t end = edit.dropped_steps.end; end > edit.dropped_steps.first; --end)
    drop_step(result.steps, static_cast<std::uint32_t>(end - 1));
  return result;
}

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
