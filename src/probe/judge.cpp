#include "probe/judge.hpp"

#include <fmt/format.h>

#include <cmath>
#include <vector>

#include "util/text.hpp"
#include "worker/result.hpp"

namespace smallptcl::inline probe {
namespace {

std::string wanted(const Expected& value) {
  std::string least = number_text(value.least, value.type);
  if (value.exact()) return least;
  if (value.type.real() && std::isnan(real_from(value.least, value.type))) return "a NaN";
  return fmt::format(
      "{} to {}{}", least, number_text(value.most, value.type),
      value.mask == value.type.all_bits() ? "" : fmt::format(" under the mask {:#x}", value.mask));
}

std::string mismatch(std::string_view name, const Expected& value, std::string_view bytes) {
  const std::uint64_t bits = bits_at(bytes, value.offset, value.type);
  const bool poisoned =
      bytes.substr(value.offset, value.type.size).find_first_not_of(probe_poison) ==
      std::string_view::npos;
  return fmt::format("{}[{}] is {}, not {}", name, value.offset / value.type.size,
                     poisoned ? "poison" : number_text(bits, value.type), wanted(value));
}

}  // namespace

std::string judge_memory(std::string_view name, std::span<const Expected> expected,
                         std::string_view contents, std::size_t guard) {
  constexpr std::size_t most_shown = 3;
  const std::string_view bytes = contents.substr(guard, contents.size() - 2 * guard);
  std::vector<std::string> remarks;
  std::size_t wrong = 0;
  for (const Expected& value : expected) {
    if (value.accepts(bits_at(bytes, value.offset, value.type))) continue;
    if (++wrong <= most_shown) remarks.push_back(mismatch(name, value, bytes));
  }
  if (wrong > 0) {
    remarks[0].insert(0, fmt::format("{} of {} values wrong: ", wrong, expected.size()));
  }
  if (contents.find_first_not_of(probe_poison) < guard) {
    remarks.push_back(fmt::format("memory before {} {}", name, overrun_words));
  }
  if (contents.find_first_not_of(probe_poison, guard + bytes.size()) != std::string_view::npos) {
    remarks.push_back(fmt::format("memory after {} {}", name, overrun_words));
  }
  return join(remarks, "; ");
}

std::string judge_output(const std::vector<std::string>& expected, std::string_view printed) {
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const std::string_view line = printed.substr(0, printed.find('\n'));
    if (printed.empty() || (line != expected[i] && line != expected[i] + '\r')) {
      return fmt::format("line {} of the output is '{}', not '{}'", i + 1, line.substr(0, 200),
                         expected[i]);
    }
    printed.remove_prefix(std::min(line.size() + 1, printed.size()));
  }
  return printed.empty() ? "" : "the output goes on with " + quoted_word(printed);
}

std::string faults_in(const Probe& probe, const std::vector<std::string>& contents) {
  std::vector<std::string> faults;
  for (std::size_t i = 0; i < contents.size(); ++i) {
    const ProbeMemory& memory = probe.memory[i];
    std::string fault = judge_memory(memory.name, memory.expected, contents[i], memory.guard());
    if (!fault.empty()) faults.push_back(std::move(fault));
  }
  return join(faults, "; ");
}

}  // namespace smallptcl::inline probe
