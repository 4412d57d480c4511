// From a probe's file to a Probe.
#include <algorithm>
#include <array>

#include "opencl/needs.hpp"
#include "probe/checks.hpp"
#include "probe/includes.hpp"
#include "probe/steps.hpp"
#include "util/text.hpp"

namespace smallptcl::inline probe {
namespace {

ProbeMemory& declare(Directive& directive, ProbeDraft& draft) {
  const std::string name(directive.take("a name"));
  const bool reserved = name == "local" || (value_type_named(name) && name != "half");
  if (leading_name(name) != name || name[0] <= '9' || reserved) {
    throw directive.error("expected a name for the memory, not {}", quoted_word(name));
  }
  if (!draft.memory_index.emplace(name, draft.probe.memory.size()).second) {
    throw directive.error("{} is declared already", quoted_word(name));
  }
  return draft.probe.memory.emplace_back(ProbeMemory{name});
}

void read_rule(Directive& directive, ProbeDraft& draft) {
  draft.probe.rule = trim(draft.probe.rule + " " + directive.take_text());
}

void read_needs(Directive& directive, ProbeDraft& draft) {
  do {
    const std::string_view word = directive.take("a need");
    if (!is_need(word)) {
      throw directive.error(
          "{} is not fp16, fp64, images, svm, rounded-divide, full-profile, inf-nan, "
          "constant-memory=BYTES, opencl=VERSION, opencl-c=VERSION, or the name of an extension or "
          "a feature",
          quoted_word(word));
    }
    draft.probe.add_need(std::string(word));
    directive.accept(",");
  } while (!directive.done());
}

void read_full(Directive&, ProbeDraft& draft) { draft.probe.only_in_full = true; }

void read_output(Directive& directive, ProbeDraft& draft) {
  const std::string& text = directive.take_text();
  const bool quoted = text.size() > 1 && text.starts_with('"') && text.ends_with('"');
  draft.probe.output.push_back(quoted ? text.substr(1, text.size() - 2) : text);
}

void read_queue(Directive& directive, ProbeDraft& draft) {
  directive.require("out-of-order");
  draft.probe.out_of_order = true;
}

void read_buffer(Directive& directive, ProbeDraft& draft) {
  ProbeMemory& buffer = declare(directive, draft);
  buffer.fenced = directive.accept("fenced");
  buffer.svm = !buffer.fenced && directive.accept("svm");
  buffer.bytes = read_values(directive, ListUse::contents, draft).bytes;
}

void read_image(Directive& directive, ProbeDraft& draft) {
  ProbeMemory& image = declare(directive, draft);
  const Shape& shape = image.pixels = directive.take_shape("the size", 1);
  image.array = directive.accept("array");
  // What every device with images allows.
  const std::uint64_t longest_side = shape.size() == 3 && !image.array ? 2048 : 8192;
  if (std::ranges::max(shape) > longest_side)
    throw directive.error("each side of such an image is at most {}", longest_side);
  if (image.array && (shape.size() == 1 || shape.back() > 256))
    throw directive.error("an array's size is WxN or WxHxN, with N at most 256");
  const std::string_view name = directive.take("the format");
  const std::optional<std::uint32_t> format = image_format_named(name);
  if (!format) {
    throw directive.error("{} is no format such as rgba8, bgra8, r32f, rg16ui or luminance16s",
                          quoted_word(name));
  }
  image.format = *format;
  std::uint64_t size = image_formats()[*format].pixel_bytes;
  for (const std::uint64_t side : shape) size *= side;
  if (directive.accept("over")) {
    const ProbeMemory& buffer = draft.probe.memory[draft.take_memory(directive)];
    if (shape.size() > 1 || buffer.is_image() || buffer.svm || buffer.bytes.size() < size)
      throw directive.error(
          "only a 1D image lies over a buffer, which is a plain one and large enough");
    draft.spend(directive, size);
    image.over = buffer.name;
    image.bytes = buffer.bytes.substr(0, size);
    return;
  }
  if (directive.done()) {
    draft.spend(directive, size);
    image.bytes.assign(size, probe_poison);
    return;
  }
  image.bytes = read_values(directive, ListUse::contents, draft).bytes;
  if (image.bytes.size() != size) {
    throw directive.error("{} bytes are given for {}", image.bytes.size(), size);
  }
}

void read_expect(Directive& directive, ProbeDraft& draft) {
  const bool declared = draft.memory_index.contains(directive.peek());
  ProbeMemory& memory =
      declared ? draft.probe.memory[draft.take_memory(directive)] : declare(directive, draft);
  if (!memory.expected.empty()) {
    throw directive.error("{} has its values already; continue a list with '// @+'", memory.name);
  }
  ValueList list = read_values(directive, ListUse::expected, draft);
  if (!declared) {
    memory.bytes = std::move(list.bytes);
  } else if (list.bytes.size() != memory.bytes.size()) {
    throw directive.error("{} bytes are expected, but {} has {}; '?' stands for any value",
                          list.bytes.size(), memory.name, memory.bytes.size());
  }
  memory.expected = std::move(list.expected);
}

void add_step(Directive& directive, ProbeDraft& draft) {
  draft.probe.steps.push_back(read_step(directive, draft));
}

struct DirectiveRule {
  std::string_view name;
  /// Directives may stand in any order, so they are read in rounds. Round 0 divides the source.
  int round;
  void (*read)(Directive&, ProbeDraft&);
};

constexpr int last_round = 3;
constexpr auto rules = std::to_array<DirectiveRule>(
    {{"program", 0, nullptr},    {"unit", 0, nullptr},     {"options", 0, nullptr},
     {"reload", 0, nullptr},     {"spirv", 0, nullptr},    {"rule", 1, read_rule},
     {"needs", 1, read_needs},   {"full", 1, read_full},   {"queue", 1, read_queue},
     {"buffer", 1, read_buffer}, {"image", 1, read_image}, {"expect", 2, read_expect},
     {"output", 2, read_output}, {"launch", 3, add_step},  {"write", 3, add_step},
     {"fill", 3, add_step},      {"copy", 3, add_step},    {"marker", 3, add_step},
     {"barrier", 3, add_step},   {"flush", 3, add_step},   {"event", 3, add_step},
     {"signal", 3, add_step}});

const DirectiveRule* rule_for(std::string_view name) {
  const auto found = std::ranges::find(rules, name, &DirectiveRule::name);
  return found == rules.end() ? nullptr : &*found;
}

/// A directive that was passed over in silence could turn a failure into a pass.
void refuse_stray_directive(std::string_view line, const std::string& file, std::uint32_t number) {
  const std::size_t mark = line.find('@');
  if (mark == std::string_view::npos || trim(line).starts_with("// ")) return;
  const std::string_view name = leading_name(line.substr(mark + 1));
  // A file's comments may well speak of an @event or of @output.
  const auto steps_and_memory = split(
      "program unit options reload rule needs queue buffer image expect launch write fill copy",
      ' ');
  const bool trails = trim(line.substr(0, mark)).ends_with("//") && !trim(line).starts_with("//");
  if (std::ranges::count(steps_and_memory, name) > 0 || (trails && rule_for(name) != nullptr)) {
    throw bad_input("{}:{}: @{} must have a line of its own, after '//'", file, number, name);
  }
}

/// Shares the lines of source out among the programs, and gives the directives.
std::vector<Directive> divide(std::string_view text, ProbeDraft& draft) {
  Probe& probe = draft.probe;
  Includer includer(draft.options);
  std::vector<Directive> directives;
  std::vector<std::size_t> owners;  // each directive's program
  probe.programs.push_back({{""}});
  for_each_line(text, [&](std::string_view line, std::uint32_t number) {
    const std::optional<std::string_view> words = directive_in(line);
    const std::string source = words ? "\n" : includer.expanded(line, probe.file, number);
    probe.programs.back().units.back() += source;
    probe.text += words ? line : source;
    if (!words) return refuse_stray_directive(line, probe.file, number);
    if (words->starts_with('+') && !directives.empty())
      return directives.back().extend(words->substr(1), number);
    const std::string_view name = leading_name(*words);
    if (rule_for(name) == nullptr) {
      throw bad_input("{}:{}: {} is no directive; there are {}", probe.file, number,
                      quoted_word(words->substr(0, words->find(' '))),
                      join(rules, ", ", &DirectiveRule::name));
    }
    directives.emplace_back(probe.file, number, name).extend(words->substr(name.size()), number);
    if (name == "program") probe.programs.emplace_back();
    if (name == "program" || name == "unit") {
      probe.programs.back().units.push_back(fmt::format("#line {}\n", number + 1));
    }
    owners.push_back(probe.programs.size() - 1);
  });
  for (std::size_t i = 0; i < directives.size(); ++i) {
    Directive& directive = directives[i];
    ProgramSource& program = probe.programs[owners[i]];
    if (directive.name() == "options") {
      program.options = trim(program.options + " " + directive.take_text());
    } else if (rule_for(directive.name())->round == 0) {
      directive.require_end();
    }
    if (directive.name() == "reload" || directive.name() == "spirv") {
      if (program.units.size() > 1) throw directive.error("it does not go with @unit");
      (directive.name() == "reload" ? program.reload : program.spirv) = true;
    }
  }
  return directives;
}

}  // namespace

Probe parse_probe(std::string_view text, const std::string& file, const ParseOptions& options) {
  ProbeDraft draft{{.file = file}, options};
  const std::string lines = plain_lines(text, file);
  std::vector<Directive> directives = divide(lines, draft);
  std::vector<std::uint32_t> expect_lines(directives.size());  // by memory
  for (int round = 1; round <= last_round; ++round) {
    for (Directive& directive : directives) {
      const DirectiveRule& rule = *rule_for(directive.name());
      if (rule.round != round) continue;
      const std::string_view first_word = directive.peek();
      rule.read(directive, draft);
      directive.require_end();
      if (rule.name == "expect") {
        expect_lines[draft.memory_index.find(first_word)->second] = directive.line();
      }
    }
  }
  check_launches(draft.probe);
  check_user_events(draft.probe);
  if (draft.probe.steps.empty()) throw bad_input("{}:1: the probe runs nothing; add @launch", file);
  if (draft.probe.expects_anything() || !options.may_expect_nothing)
    check_expectations(draft.probe, expect_lines);
  if (draft.reads_files) draft.probe.text = to_text(draft.probe);
  return std::move(draft.probe);
}

}  // namespace smallptcl::inline probe
