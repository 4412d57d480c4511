#include "tracer/variant.hpp"

#include <algorithm>
#include <functional>

#include "util/error.hpp"
#include "util/text.hpp"

namespace smallptcl::inline tracer {
namespace {

std::size_t index_of(Axis axis) { return static_cast<std::size_t>(axis); }

/// The entry that `name_of` calls `name`, or an error that lists the names.
template <class Entries>
auto find_named(const Entries& entries, auto name_of, std::string_view name,
                std::string_view what) {
  std::vector<std::string> names;
  for (const auto& entry : entries) {
    if (names.emplace_back(std::invoke(name_of, entry)) == name) return entry;
  }
  throw bad_input("a variant's {} is one of {}; not '{}'", what, join(names, ", "), name);
}

}  // namespace

const Choice& Variant::operator[](Axis axis) const {
  static const auto firsts = [] {
    std::array<const Choice*, axis_count> table{};
    for (const Axis each : all_axes) table.at(index_of(each)) = choices_on(each).data();
    return table;
  }();
  return firsts[index_of(axis)][choices_[index_of(axis)]];
}

Variant Variant::with(NamedChoice named) const {
  const std::span<const Choice> choices = choices_on(named.choice.axis);
  Variant changed = *this;
  changed.choices_[index_of(named.choice.axis)] = static_cast<std::uint8_t>(
      std::ranges::find(choices, named.choice.name, &Choice::name) - choices.begin());
  return changed;
}

std::uint32_t Variant::lanes() const {
  if (is("loop=interleaved")) return 8;
  const std::string_view loop = (*this)[Axis::loop].name;
  constexpr std::string_view prefix = "lanes";
  if (!loop.starts_with(prefix)) return 1;
  return parse_number<std::uint32_t>(loop.substr(prefix.size())).value_or(1);
}

std::uint32_t Variant::interleaved() const {
  return is("loop=interleaved") ? layout::INTERLEAVED : 1;
}

std::uint32_t Variant::queues() const { return is("queue=split") ? 3 : 1; }

bool Variant::streams() const { return lanes() > 1 || is("loop=regenerating"); }

bool Variant::exact() const { return is("math=exact") || is("math=rounded"); }

bool Variant::adds_to_film() const {
  return (*this)[Axis::sums].files.find("add_tally") != std::string_view::npos;
}

bool Variant::shares_within_group() const {
  return is("sums=local") || is("sums=c11") || is("sums=work-group");
}

std::vector<std::string> Variant::needs() const {
  std::string words = join(all_axes, " ", [&](Axis axis) { return (*this)[axis].needs; });
  if (is("std=2.0") && words.find("_subgroups") != std::string::npos) words += " cl_khr_subgroups";
  return split(words, ' ');
}

std::string Variant::name() const {
  std::vector<std::string> changes;
  for (const Axis axis : all_axes) {
    if (choices_[index_of(axis)] != 0) changes.push_back(to_string((*this)[axis]));
  }
  return changes.empty() ? "baseline" : join(changes, "+");
}

Variant tuned_variant(const DeviceInfo& device, const SceneTraits& scene) {
  const Variant plain =
      Variant()
          .with("loop=regenerating")
          .with("inline=always")
          .with("materials=masked")
          .with("trail=off")
          .with(scene.frame.room_end > 0 ? NamedChoice("walls=room") : "walls=scan")
          .with(scene.rewards_tree ? NamedChoice("search=tree") : "search=scan");
  // Lanes and warps nearly always meet every kind of surface, so branching round one saves nothing.
  const Variant wide = plain.with("materials=merged").with("counts=fixed");
  if (device.kind == DeviceKind::gpu) {
    // Each queue has its own copy of the scene.
    constexpr std::size_t most_copied = 16 << 20;
    // Under an open sky paths are short, so a warp's lanes mostly meet the same surface.
    const bool open = scene.frame.closed == 0 && scene.frame.wall_end < 2;
    const Variant best = open ? wide.with("materials=masked") : wide;
    return scene.rows.size_bytes() > most_copied ? best : best.with("queue=split");
  }

  // CPU compilers do not vectorise a divergent loop across work-items, so the kernel does it.
  const std::uint32_t width = device.vector_width;
  if (device.kind != DeviceKind::cpu || width < 4) return plain;
  const Variant lanes = wide.with("group=1");
  if (width >= 8 && width < 16) return lanes.with("loop=interleaved");
  // A lone stream waits on its longest chain of operations, which merging would lengthen.
  return lanes.with(width >= 16 ? NamedChoice("loop=lanes16") : "loop=lanes4")
      .with("materials=select");
}

Variant parse_variant(std::string_view name, const DeviceInfo& device, const SceneTraits& scene) {
  Variant variant;
  const std::vector<std::string> terms = split(lower_case(name), '+');
  if (terms.empty()) throw bad_input("'{}' names no variant", name);
  for (const std::string& term : terms) {
    const std::size_t equals = term.find('=');
    const bool first = &term == terms.data();
    if (equals != std::string::npos) {
      const auto name_of = [](Axis each) { return to_string(each); };
      const Axis axis = find_named(all_axes, name_of, term.substr(0, equals), "axis");
      variant = variant.with(
          find_named(choices_on(axis), &Choice::name, term.substr(equals + 1), to_string(axis)));
    } else if (first && term == "default") {
      variant = tuned_variant(device, scene);
    } else if (!first || term != "baseline") {
      throw bad_input(
          "unknown variant '{}': write default or baseline, then any changes as +axis=choice "
          "(`smallptcl verify --list` has examples)",
          name);
    }
  }
  const std::string conflict = conflict_in(variant);
  if (!conflict.empty()) throw bad_input("variant '{}': {}", name, conflict);
  return variant;
}

}  // namespace smallptcl::inline tracer
