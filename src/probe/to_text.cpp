// From a Probe to its file.
#include <fmt/core.h>
#include <fmt/ranges.h>

#include "probe/probe.hpp"
#include "util/text.hpp"

namespace smallptcl::inline probe {
namespace {

using Words = std::vector<std::string>;

void add_repeated(Words& words, const std::string& word, std::size_t count) {
  if (count > 0) words.push_back(count == 1 ? word : fmt::format("{}*{}", word, count));
}

void add_bytes(Words& words, std::string_view bytes) {
  const ValueType type{.size = static_cast<std::uint8_t>(bytes.size() % 4 == 0 ? 4 : 1)};
  words.emplace_back(to_string(type));
  for (std::size_t first = 0, end = 0; first < bytes.size(); first = end) {
    const std::uint64_t bits = bits_at(bytes, first, type);
    while (end < bytes.size() && bits_at(bytes, end, type) == bits) end += type.size;
    add_repeated(words, fmt::format("{:#x}", bits), (end - first) / type.size);
  }
}

void add_expected(Words& words, const ProbeMemory& memory) {
  std::optional<ValueType> type;
  std::size_t end = 0;
  const auto use = [&](ValueType next) {
    if (type != next) words.emplace_back(to_string(next));
    type = next;
  };
  const auto skip_to = [&](std::size_t offset) {
    if (offset > end) use({.size = 1});
    add_repeated(words, "?", offset - end);
  };
  const std::vector<Expected>& values = memory.expected;
  for (std::size_t i = 0; i < values.size();) {
    const Expected& value = values[i];
    skip_to(value.offset);
    use(value.type);
    end = value.offset;
    do {
      end += value.type.size;
      ++i;
    } while (i < values.size() && value.exact() &&
             values[i] ==
                 Expected::exactly(static_cast<std::uint32_t>(end), value.type, value.least));
    add_repeated(words,
                 value.exact() ? fmt::format("{:#x}", value.least)
                               : fmt::format("bits({:#x}, {:#x}, {:#x})", value.mask, value.least,
                                             value.most),
                 (end - value.offset) / value.type.size);
  }
  skip_to(memory.bytes.size());
}

void add_numbers(Words& words, const char* clause, const std::vector<std::uint64_t>& shape) {
  if (!shape.empty()) words.push_back(fmt::format("{} {}", clause, fmt::join(shape, "x")));
}

void add_call(Words& words, const Probe& probe, const ProbeStep& step) {
  const std::size_t first = words.size();
  for (const ProbeArgument& argument : step.arguments) {
    if (argument.kind == ProbeArgument::Kind::value) {
      add_bytes(words, argument.bytes);
    } else if (argument.kind == ProbeArgument::Kind::sampler) {
      words.emplace_back("sampler");
      for (std::size_t i = 0; i < sampler_words.size(); ++i)
        words.push_back(split(sampler_words[i], ' ').at(argument.bytes.at(i)));
    } else {
      if (argument.kind == ProbeArgument::Kind::address) words.emplace_back("address");
      words.push_back(argument.kind == ProbeArgument::Kind::local
                          ? fmt::format("local {}", argument.number)
                          : probe.memory[argument.number].name);
    }
    words.back() += &argument == &step.arguments.back() ? ")" : ",";
  }
  if (step.arguments.empty()) words.emplace_back(")");
  words.at(first).insert(0, step.kernel + "(");
}

Words step_words(const Probe& probe, const ProbeStep& step) {
  using Kind = ProbeStep::Kind;
  Words words{std::string(step_names.at(static_cast<std::size_t>(step.kind)))};
  if (step.kind == Kind::launch) add_call(words, probe, step);
  if (step.kind == Kind::signal) words.push_back(std::to_string(step.source + 1));
  if (step.kind == Kind::copy) words.push_back(probe.memory[step.source].name + " to");
  if (step.has_target()) words.push_back(probe.memory[step.target].name);
  if (step.program > 0) add_numbers(words, "program", {step.program + 1});
  if (step.queue > 0) add_numbers(words, "queue", {step.queue + 1});
  add_numbers(words, step.kind == Kind::launch ? "global" : "size", step.size);
  add_numbers(words, "local", step.local);
  add_numbers(words, "offset", step.offset);
  add_numbers(words, "pitch", step.pitch);
  add_numbers(words, "from", step.from);
  add_numbers(words, "from-pitch", step.from_pitch);
  if ((probe.out_of_order && step.is_command()) || !step.after.empty()) {
    Words numbers;
    for (const std::uint32_t index : step.after) numbers.push_back(std::to_string(index + 1));
    words.push_back("after " + (numbers.empty() ? "none" : join(numbers, ",")));
  }
  if (!step.bytes.empty()) {
    words.emplace_back("with");
    add_bytes(words, step.bytes);
  }
  return words;
}

/// A rule or options may quote a driver, whose line ends must not end the comment.
std::string prose(const std::string& name, const std::string& text) {
  return text.empty() ? "" : directive_text(split(name + " " + printable_line(text), ' '));
}

}  // namespace

std::string directive_text(const Words& words) {
  constexpr std::size_t columns = 100;
  std::string text;
  std::string line = "// @" + words[0];
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (line.size() + 1 + words[i].size() > columns) {
      text += line + "\n";
      line = "// @+";
    }
    line += " " + words[i];
  }
  return text + line + "\n";
}

std::string to_text(const Probe& probe) {
  std::string text = prose("rule", probe.rule) + prose("needs", join(probe.needs, " "));
  if (probe.only_in_full) text += "// @full\n";
  if (probe.out_of_order) text += "// @queue out-of-order\n";
  for (const ProbeMemory& memory : probe.memory) {
    Words words{memory.is_image() ? "image" : "buffer", memory.name};
    if (memory.fenced) words.emplace_back("fenced");
    if (memory.svm) words.emplace_back("svm");
    if (memory.is_image()) {
      words.push_back(fmt::format("{} {}{}", fmt::join(memory.pixels, "x"),
                                  memory.array ? "array " : "",
                                  image_formats()[memory.format].name));
    }
    if (memory.over.empty()) add_bytes(words, memory.bytes);
    if (!memory.over.empty()) words.push_back("over " + memory.over);
    text += directive_text(words);
  }
  for (const ProbeStep& step : probe.steps) text += directive_text(step_words(probe, step));
  for (const ProbeMemory& memory : probe.memory) {
    if (memory.expected.empty()) continue;
    Words words{"expect", memory.name};
    add_expected(words, memory);
    text += directive_text(words);
  }
  for (const std::string& line : probe.output) text += "// @output \"" + line + "\"\n";
  for (const ProgramSource& program : probe.programs) {
    if (&program != probe.programs.data()) text += "// @program\n";
    text += prose("options", program.options) + (program.reload ? "// @reload\n" : "") +
            (program.spirv ? "// @spirv\n" : "");
    for (const std::string& unit : program.units) {
      if (&unit != program.units.data()) text += "// @unit\n";
      text += fmt::format("{}\n", trim(unit));
    }
  }
  return text;
}

}  // namespace smallptcl::inline probe
