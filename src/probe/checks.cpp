#include "probe/checks.hpp"

#include <algorithm>
#include <bitset>
#include <map>
#include <set>

#include "probe/directive.hpp"
#include "util/text.hpp"

namespace smallptcl::inline probe {
namespace {

/// Removes all up to the end of the next name from `text`, and gives that name.
std::string_view take_name(std::string_view& text) {
  while (!text.empty() && leading_name(text).empty()) text.remove_prefix(1);
  const std::string_view name = leading_name(text);
  text.remove_prefix(name.size());
  return name;
}

struct Signatures {
  /// For each name in a program, the parameters of every `void name(...)`: empty if they are not
  /// plain text.
  std::map<std::string_view, std::vector<std::string_view>> lists;
  std::set<std::string_view> macros;
};

Signatures signatures_in(const ProgramSource& program) {
  Signatures found;
  for (std::string_view rest : program.units) {
    for (std::string_view previous; !rest.empty();) {
      const std::string_view name = take_name(rest);
      std::vector<std::string_view>& lists = found.lists[name];
      if (previous == "define") found.macros.insert(name);
      if (previous == "void" && rest.starts_with('(')) {
        const std::string_view list = rest.substr(1, rest.find_first_of("()#/\\", 1));
        lists.push_back(list.ends_with(')') ? list.substr(0, list.size() - 1) : "");
      }
      previous = name;
    }
  }
  return found;
}

/// What a parameter takes, in the words of offered(); empty if it does not say.
std::string wanted(std::string_view parameter) {
  const bool pointer = parameter.find_first_of("*[") != std::string_view::npos;
  while (!parameter.empty()) {
    const std::string_view name = take_name(parameter);
    if (name.starts_with("image") && name.ends_with("_t") && name[5] <= '3')
      return std::string(name);
    if (name == "sampler_t") return "a sampler";
    if (pointer && (name == "local" || name == "__local")) return "local memory";
    if (name == "global" || name == "__global" || name == "constant" || name == "__constant") {
      return "a buffer";
    }
    const std::string_view scalar = name.substr(0, name.find_first_of("123468"));
    const std::optional<ValueType> type = value_type_named(scalar);
    const auto width = parse_number<unsigned>(name == scalar ? "1" : name.substr(scalar.size()));
    // Only the last word but one is the whole type: "long int count" has 8 bytes.
    if (type && !pointer) {
      const bool plain = width && leading_name(trim(parameter)) == trim(parameter);
      return plain ? fmt::format("{} bytes of values", type->size * (width == 3U ? 4 : *width))
                   : "";
    }
  }
  return {};
}

std::string offered(const ProbeArgument& argument, const Probe& probe) {
  if (argument.kind == ProbeArgument::Kind::local) return "local memory";
  if (argument.kind == ProbeArgument::Kind::sampler) return "a sampler";
  if (argument.kind == ProbeArgument::Kind::address) return "8 bytes of values";
  if (argument.kind == ProbeArgument::Kind::value) {
    return fmt::format("{} bytes of values", argument.bytes.size());
  }
  const ProbeMemory& memory = probe.memory[argument.number];
  if (!memory.is_image()) return "a buffer";
  if (!memory.over.empty()) return "image1d_buffer_t";
  return fmt::format("image{}d{}{}_t", memory.pixels.size() - (memory.array ? 1 : 0),
                     memory.array ? "_array" : "",
                     image_formats()[memory.format].name.starts_with("depth") ? "_depth" : "");
}

/// Why the launch does not fit its kernel; empty if it may. Notes the constant memory that it
/// takes.
std::string misfit(const ProbeStep& step, const Signatures& signatures, Probe& probe) {
  const auto found = signatures.lists.find(step.kernel);
  if (found == signatures.lists.end())
    return "the source has no kernel " + quoted_word(step.kernel);
  if (found->second.size() != 1) return {};
  // A macro may stand for any number of parameters, and so may a lone word that an option defines.
  for (std::string_view rest = found->second[0]; !rest.empty();) {
    if (signatures.macros.contains(take_name(rest))) return {};
  }
  const std::vector<std::string> parameters = split(found->second[0], ',');
  std::vector<std::string> wants;
  for (const std::string& parameter : parameters) {
    if (leading_name(trim(parameter)) == trim(parameter)) return {};
    wants.push_back(wanted(parameter));
  }
  if (!wants.empty() && wants.size() != step.arguments.size()) {
    return fmt::format("{} takes {} arguments, not {}", step.kernel, wants.size(),
                       step.arguments.size());
  }
  std::size_t constant_bytes = 0;
  for (std::size_t i = 0; i < wants.size(); ++i) {
    const std::string given = offered(step.arguments[i], probe);
    if (!wants[i].empty() && wants[i] != given) {
      return fmt::format("{} takes {}, not {}", quoted_word(trim(parameters[i])), wants[i], given);
    }
    if (wants[i] == "a buffer" && parameters[i].find("global") == std::string::npos) {
      constant_bytes += probe.memory[step.arguments[i].number].bytes.size();
    }
  }
  constexpr std::size_t on_every_device = 1024;
  if (constant_bytes > on_every_device) {
    probe.add_need(fmt::format("constant-memory={}", constant_bytes));
  }
  return {};
}

}  // namespace

void check_launches(Probe& probe) {
  std::vector<Signatures> signatures(probe.programs.size());
  std::ranges::transform(probe.programs, signatures.begin(), signatures_in);
  for (const ProbeStep& step : probe.steps) {
    if (step.kind != ProbeStep::Kind::launch) continue;
    const std::string cause = misfit(step, signatures[step.program], probe);
    if (!cause.empty()) throw bad_input("{}:{}: @launch: {}", probe.file, step.line, cause);
  }
}

void check_user_events(const Probe& probe) {
  constexpr std::size_t most_events = 64;
  using Events = std::bitset<most_events>;
  std::vector<Events> awaited;  // by each step, through any others
  std::array<Events, max_probe_queues> in_queue{};
  std::vector<std::uint32_t> lines;
  Events signalled;
  for (const ProbeStep& step : probe.steps) {
    const auto refuse = [&](const char* cause) {
      throw bad_input("{}:{}: {}", probe.file, step.line, cause);
    };
    Events own;
    for (const std::uint32_t earlier : step.after) own |= awaited[earlier];
    // Even an out-of-order queue may run its commands in order.
    if (step.is_command()) own = in_queue.at(step.queue) |= own;
    if (step.kind == ProbeStep::Kind::event) {
      if (lines.size() == most_events) refuse("a probe has at most 64 user events");
      own.set(lines.size());
      lines.push_back(step.line);
    } else if (step.kind == ProbeStep::Kind::signal) {
      if ((own & ~signalled).any())
        refuse("@signal: it could wait for ever, for an event that comes later");
      if ((signalled & awaited[step.source]).any())
        refuse("@signal: that event is complete already");
      signalled |= awaited[step.source];
    }
    awaited.push_back(own);
  }
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!signalled[i])
      throw bad_input("{}:{}: @event: no @signal completes it", probe.file, lines[i]);
  }
}

void check_expectations(const Probe& probe, const std::vector<std::uint32_t>& expect_lines) {
  std::vector<bool> reached(probe.memory.size());
  for (const ProbeStep& step : probe.steps) {
    if (step.has_target()) reached[step.target] = true;
    for (const ProbeArgument& argument : step.arguments) {
      if (argument.names_memory()) reached[argument.number] = true;
    }
  }
  for (std::size_t i = 0; i < probe.memory.size(); ++i) {
    if (probe.memory[i].over.empty()) continue;
    const auto buffer = std::ranges::find(probe.memory, probe.memory[i].over, &ProbeMemory::name) -
                        probe.memory.begin();
    reached[i] = reached[buffer] = reached[i] || reached[buffer];
  }
  bool telling = !probe.output.empty();
  std::uint32_t line = 0;
  for (std::size_t i = 0; i < probe.memory.size(); ++i) {
    const ProbeMemory& memory = probe.memory[i];
    if (memory.expected.empty()) continue;
    line = expect_lines[i];
    if (!reached[i]) {
      throw bad_input("{}:{}: @expect: no step can change {}", probe.file, line, memory.name);
    }
    telling = telling || std::ranges::any_of(memory.expected, [&](const Expected& value) {
                return !value.accepts(bits_at(memory.bytes, value.offset, value.type));
              });
  }
  if (!probe.expects_anything())
    throw bad_input("{}:1: the probe expects nothing; add @expect", probe.file);
  if (!telling) {
    throw bad_input("{}:{}: @expect: the probe expects nothing that is not so before it runs",
                    probe.file, line);
  }
}

}  // namespace smallptcl::inline probe
