#include "fuzz/printer/probe_text.hpp"

#include <fmt/format.h>

#include <optional>

#include "fuzz/printer/printer.hpp"
#include "fuzz/tree/layout.hpp"
#include "probe/probe.hpp"
#include "util/text.hpp"

namespace smallptcl::fuzz {
namespace {

using Words = std::vector<std::string>;

/// Lists the bytes that have a value as scalars of their own types, and the rest as `?`.
class ValueList {
 public:
  ValueList(const Layout& layout, const Type& type, const Cells& cells, Words& words)
      : cells_(cells), words_(words) {
    layout.for_scalars(type, 0, [&](std::uint32_t offset, ValueType scalar) {
      if (!bits_at(offset, scalar)) return;
      add_bytes_to(offset);
      add(scalar);
    });
    add_bytes_to(cells.size());
    flush();
  }

 private:
  /// None for a float outside the contract, which only another member of a union can have left.
  std::optional<std::uint64_t> bits_at(std::size_t offset, ValueType type) const {
    std::uint64_t bits = 0;
    for (std::size_t i = type.size; i-- > 0;) {
      if (cells_[offset + i] < 0) return std::nullopt;
      bits = bits << 8 | static_cast<std::uint8_t>(cells_[offset + i]);
    }
    return type.real() && !is_within_contract(bits, type) ? std::nullopt : std::optional(bits);
  }

  void add_bytes_to(std::size_t offset) {
    while (end_ < offset) add({.size = 1});
  }

  void add(ValueType type) {
    const std::optional<std::uint64_t> bits = bits_at(end_, type);
    if (type != type_ || bits != bits_) flush();
    if (type != type_) words_.emplace_back(to_string(type));
    type_ = type;
    bits_ = bits;
    ++repeats_;
    end_ += type.size;
  }

  void flush() {
    if (repeats_ == 0) return;
    words_.push_back(bits_ ? number_text(*bits_, type_) : "?");
    if (repeats_ > 1) words_.back() += fmt::format("*{}", repeats_);
    repeats_ = 0;
  }

  const Cells& cells_;
  Words& words_;
  std::size_t end_ = 0, repeats_ = 0;
  ValueType type_{.size = 0};
  std::optional<std::uint64_t> bits_;
};

std::string options_of(const BuildOptions& options) {
  Words words{"options"};
  if (!options.standard.empty()) words.push_back(fmt::format("-cl-std=CL{}", options.standard));
  if (options.unoptimised) words.emplace_back("-cl-opt-disable");
  if (!options.rounded_divide) return words.size() == 1 ? "" : directive_text(words);
  words.emplace_back("-cl-fp32-correctly-rounded-divide-sqrt");
  return directive_text({"needs", "rounded-divide"}) + directive_text(words);
}

void add_shapes(const Geometry& geometry, Words& words) {
  const auto add = [&](const char* clause, const auto& number) {
    Words numbers;
    for (unsigned i = 0; i < geometry.dimensions; ++i) numbers.push_back(std::to_string(number(i)));
    words.push_back(fmt::format("{} {}", clause, join(numbers, "x")));
  };
  add("global", [&](unsigned i) { return geometry.local[i] * geometry.groups[i]; });
  add("local", [&](unsigned i) { return geometry.local[i]; });
  if (geometry.offset != Geometry{}.offset)
    add("offset", [&](unsigned i) { return geometry.offset[i]; });
}

}  // namespace

ProbeText probe_text(const Generated& generated, const std::string& suffix) {
  const Program& program = generated.program;
  const Outcome& outcome = generated.outcome;
  Printer printer(program, suffix);
  const Layout layout(program.records);
  ProbeText text{.options = options_of(program.options), .source = printer.source()};
  if (text.source.find("double") != std::string::npos) text.launch += "// @needs fp64\n";
  if (program.options.spirv) text.options += "// @spirv\n";
  for (const Feature feature : printer.newer_features())
    text.launch += "// @needs " + needs_of(feature) + "\n";
  std::string expectations;
  Words launch{"launch"};
  for (const std::uint32_t index : printer.arguments()) {
    const Variable& variable = program.variables[index];
    const std::string& name = printer.name_of(index);
    const auto list = [&](const char* directive, const Cells& cells) {
      Words words{directive, name};
      ValueList(layout, variable.type, cells, words);
      return directive_text(words);
    };
    if (variable.space == Space::local) {
      launch.push_back(fmt::format("local {}", layout.size_of(variable.type)));
    } else if (variable.space == Space::private_) {
      ValueList(layout, variable.type, outcome.before.at(index), launch);
    } else {
      launch.push_back(name);
      text.launch += list("buffer", outcome.before.at(index));
    }
    launch.back() += index == printer.arguments().back() ? ")" : ",";
    if (!variable.is_output()) continue;
    expectations += list("expect", outcome.after.at(index));
    text.outputs[name] = index;
  }
  launch.at(1).insert(0, printer.kernel_name() + "(");
  add_shapes(program.geometry, launch);
  text.launch += directive_text(launch) + expectations;
  return text;
}

}  // namespace smallptcl::fuzz
