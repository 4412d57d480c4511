#include "diagnose/report/host_program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "util/embedded.hpp"
#include "util/environment.hpp"
#include "util/text.hpp"
#include "worker/driver_caches.hpp"

namespace smallptcl::inline diagnose {
namespace {

using Items = std::vector<std::string>;

/// A question mark is escaped too, since it may begin a trigraph.
std::string c_string(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    const bool plain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
    literal += plain && letter != '?' ? std::string(1, letter)
                                      : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
  }
  return literal + '"';
}

std::string braced(const Items& items) {
  constexpr std::size_t columns = 100;
  std::string text = "{";
  std::size_t column = columns;
  for (const std::string& item : items) {
    if (column + item.size() + 2 > columns) {
      text += "\n ";
      column = 1;
    }
    text += " " + item + ",";
    column += item.size() + 2;
  }
  return text + "\n}";
}

std::string triple(std::vector<std::uint64_t> shape, std::uint64_t filler) {
  shape.resize(3, filler);
  return fmt::format("{{{}, {}, {}}}", shape[0], shape[1], shape[2]);
}

class Tables {
 public:
  /// Defines an array, and gives its name.
  std::string array(std::string_view type, const std::string& name, const Items& items) {
    if (items.empty()) return "NULL";
    text += fmt::format("static const {} {}[] = {};\n", type, name, braced(items));
    return name;
  }

  std::string bytes(const std::string& name, std::string contents) {
    const std::size_t size = contents.size();
    contents.resize((size + 3) / 4 * 4);
    Items runs;
    for (std::size_t first = 0, end = 0; first < contents.size(); first = end) {
      const std::uint64_t word = bits_at(contents, first, {});
      while (end < contents.size() && bits_at(contents, end, {}) == word) end += 4;
      runs.push_back(fmt::format("{{{}, {:#x}}}", (end - first) / 4, word));
    }
    return fmt::format("{{{}, {}}}", size, array("Run", name, runs));
  }

  std::string expected(const std::string& name, const std::vector<Expected>& values) {
    Items runs;
    for (std::size_t first = 0, end = 0; first < values.size(); first = end) {
      const Expected& value = values[first];
      for (Expected next = value; end < values.size() && values[end] == next; ++end) {
        next.offset += next.type.size;
      }
      runs.push_back(fmt::format(
          "{{{}, {}, {}, {}, {:#x}, {:#x}}}", value.offset, value.type.size, end - first,
          value.mask == value.type.all_bits() ? "~0ull" : fmt::format("{:#x}", value.mask),
          value.least, value.most));
    }
    if (!runs.empty()) runs.emplace_back("{0}");
    return array("Expected", name, runs);
  }

  std::string memory(std::size_t index, const ProbeMemory& each) {
    const std::string first = bytes(fmt::format("memory{}_at_first", index), each.bytes);
    const std::string last = expected(fmt::format("memory{}_at_last", index), each.expected);
    const ImageFormat& format = image_formats()[each.format];
    std::string fields =
        fmt::format("{}, {}, {}, .guard = {}, .fenced = {:d}, .svm = {:d}", c_string(each.name),
                    first, last, each.guard(), each.fenced, each.svm);
    if (each.is_image()) {
      fields += fmt::format(
          ",\n   .pixels = {}, .type = {:#x}, .format = {{{:#x}, {:#x}}}, .mandatory = {:d}",
          triple(each.pixels, 1), each.image_type(), format.order, format.channel_type,
          format.mandatory);
    }
    if (!each.over.empty()) fields += ", .over = " + c_string(each.over);
    return "{" + fields + "}";
  }

  std::string step(std::size_t index, const ProbeStep& each) {
    constexpr std::array kinds{"LAUNCH",  "WRITE", "FILL",  "COPY",  "MARKER",
                               "BARRIER", "FLUSH", "EVENT", "SIGNAL"};
    const std::string name = fmt::format("step{}", index);
    std::string fields = kinds.at(static_cast<std::size_t>(each.kind));
    if (each.kind == ProbeStep::Kind::launch) {
      fields += launch(name, each);
    } else {
      fields += fmt::format(", .target = {}, .source = {}, .bytes = {}", each.target, each.source,
                            bytes(name + "_bytes", each.bytes));
    }
    for (const auto& [field, shape] :
         {std::pair{"from", each.from}, {"pitch", each.pitch}, {"from_pitch", each.from_pitch}}) {
      if (!shape.empty()) fields += fmt::format(", .{} = {}", field, triple(shape, 0));
    }
    if (each.queue > 0) fields += fmt::format(", .queue = {}", each.queue);
    Items after;
    for (const std::uint32_t earlier : each.after) after.push_back(std::to_string(earlier));
    return fmt::format("{{{},\n   .size = {}, .offset = {}, .after = {}, .after_count = {}}}",
                       fields, triple(each.size, 1), triple(each.offset, 0),
                       array("int", name + "_after", after), after.size());
  }

  std::string text;

 private:
  std::string launch(const std::string& name, const ProbeStep& each) {
    Items arguments;
    for (const ProbeArgument& argument : each.arguments) {
      constexpr std::array kinds{"MEMORY", "VALUE", "LOCAL", "SAMPLER", "ADDRESS"};
      const std::string value = fmt::format("{}_value{}", name, arguments.size());
      arguments.push_back(fmt::format(
          "{{{}, {}{}}}", kinds.at(static_cast<std::size_t>(argument.kind)), argument.number,
          argument.bytes.empty() ? "" : ", " + bytes(value, argument.bytes)));
    }
    return fmt::format(
        ", {}, {}, {}, {}, .dimensions = {},\n   .local = {}, .has_offset = {:d}", each.program,
        c_string(each.kernel), array("Argument", name + "_arguments", arguments), arguments.size(),
        each.size.size(), triple(each.local, each.local.empty() ? 0 : 1), !each.offset.empty());
  }
};

}  // namespace

std::string host_program(const Probe& probe, const std::string& device_name, double seconds) {
  Tables tables{fmt::format(
      "#ifndef SECONDS\n#define SECONDS {:.0f} /* for each build, and for the run */\n#endif\n"
      "static const char found_on[] = {};\n"
      "static const cl_command_queue_properties queue_properties = {};\n",
      std::ceil(std::min(seconds, 1e9)), c_string(device_name),
      probe.out_of_order ? "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE" : "0")};
  tables.text += fmt::format(
      "static const char output[] = {};\n",
      c_string(join(probe.output, "", [](const std::string& line) { return line + '\n'; })));
  Items needs;
  for (const std::string& need : all_needs(probe)) needs.push_back(c_string(need));
  needs.emplace_back("NULL");
  tables.array("char *const", "needs", needs);
  std::map<std::string, std::string> variables = compiler_variables();
  for (const auto& [name, value] : cache_switches) variables.emplace(name, value);
  Items settings;
  for (const auto& [name, value] : variables) {
    settings.push_back(fmt::format("{{{}, {}}}", c_string(name), c_string(value)));
  }
  tables.array("Variable", "variables", settings);
  Items programs;
  for (const ProgramSource& program : probe.programs) {
    const std::string module =
        tables.bytes(fmt::format("spirv{}", programs.size()), program.module);
    programs.push_back(
        fmt::format("{{{}, .units = {}, .reload = {:d}, .least_c = {}, .spirv = {}}}",
                    c_string(program.options), program.units.size(), program.reload,
                    c_string(program.least_c), module));
  }
  tables.array("Program", "programs", programs);
  Items memory;
  for (const ProbeMemory& each : probe.memory) memory.push_back(tables.memory(memory.size(), each));
  if (memory.empty()) memory.push_back(tables.memory(0, {"unused", "...."}));
  tables.array("Memory", "memory", memory);
  Items steps;
  for (const ProbeStep& each : probe.steps) steps.push_back(tables.step(steps.size(), each));
  tables.array("Step", "steps", steps);

  constexpr std::string_view mark = "/* THE DATA */\n";
  std::string program(embedded_text("templates/diagnose/repro.c"));
  // With no newer call in it, the program links with an OpenCL 1.2 loader.
  constexpr std::string_view version = "120 /* THE VERSION */";
  const bool newer = std::ranges::any_of(probe.memory, &ProbeMemory::svm) ||
                     std::ranges::any_of(probe.programs, &ProgramSource::spirv);
  program.replace(program.find(version), version.size(), newer ? "210" : "120");
  return program.replace(program.find(mark), mark.size(), tables.text);
}

}  // namespace smallptcl::inline diagnose
