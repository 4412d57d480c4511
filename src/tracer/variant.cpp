#include "tracer/variant.hpp"

#include <algorithm>

#include "util/error.hpp"
#include "util/text.hpp"

namespace smallptcl::inline tracer {
namespace {

std::size_t index_of(Axis axis) { return static_cast<std::size_t>(axis); }

/// The entry of that name, or an error that lists the names.
template <class Entries>
auto find_named(const Entries& entries, std::string_view name, std::string_view what) {
  const auto found = std::ranges::find(entries, name, &Entries::value_type::name);
  if (found != entries.end()) return found;
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const auto& entry : entries) names.emplace_back(entry.name);
  throw bad_input("a variant's {} is one of {}; not '{}'", what, join(names, ", "), name);
}

}  // namespace

const Choice& Variant::operator[](Axis axis) const {
  return axes()[index_of(axis)].choices.at(choices_[index_of(axis)]);
}

bool Variant::is(Axis axis, std::string_view choice) const { return *this == with(axis, choice); }

Variant Variant::with(Axis axis, std::string_view choice) const {
  const AxisTable& table = axes()[index_of(axis)];
  Variant changed = *this;
  changed.choices_[index_of(axis)] = static_cast<std::uint8_t>(
      find_named(table.choices, choice, table.name) - table.choices.begin());
  return changed;
}

std::uint32_t Variant::lanes() const {
  if (is(Axis::loop, "interleaved")) return 8;
  const std::string_view loop = (*this)[Axis::loop].name;
  constexpr std::string_view prefix = "lanes";
  if (!loop.starts_with(prefix)) return 1;
  return parse_number<std::uint32_t>(loop.substr(prefix.size())).value_or(1);
}

std::uint32_t Variant::interleaved() const {
  return is(Axis::loop, "interleaved") ? layout::INTERLEAVED : 1;
}

std::uint32_t Variant::queues() const { return is(Axis::queue, "split") ? 3 : 1; }

bool Variant::streams() const { return lanes() > 1 || is(Axis::loop, "regenerating"); }

bool Variant::exact() const { return is(Axis::math, "exact") || is(Axis::math, "rounded"); }

std::string Variant::name() const {
  std::vector<std::string> changes;
  for (const AxisTable& table : axes()) {
    if (choices_[index_of(table.axis)] == 0) continue;
    changes.push_back(fmt::format("{}={}", table.name, (*this)[table.axis].name));
  }
  return changes.empty() ? "baseline" : join(changes, "+");
}

Variant tuned_variant(const DeviceInfo& device, const SceneTraits& scene) {
  const Variant plain = Variant()
                            .with(Axis::loop, "regenerating")
                            .with(Axis::inlining, "always")
                            .with(Axis::materials, "masked")
                            .with(Axis::trail, "off")
                            .with(Axis::walls, scene.frame.room_end > 0 ? "room" : "scan")
                            .with(Axis::search, scene.rewards_tree ? "tree" : "scan");
  // Lanes and warps nearly always meet every kind of surface, so branching round one saves nothing.
  const Variant wide = plain.with(Axis::materials, "merged").with(Axis::counts, "fixed");
  if (device.kind == DeviceKind::gpu) {
    // Each queue has its own copy of the scene.
    constexpr std::size_t most_copied = 16 << 20;
    return scene.rows.size_bytes() > most_copied ? wide : wide.with(Axis::queue, "split");
  }

  // CPU compilers do not vectorise a divergent loop across work-items, so the kernel does it.
  const std::uint32_t width = device.vector_width;
  if (device.kind != DeviceKind::cpu || width < 4) return plain;
  const Variant lanes = wide.with(Axis::group, "1");
  if (width >= 8 && width < 16) return lanes.with(Axis::loop, "interleaved");
  // A lone stream waits on its longest chain of operations, which merging would lengthen.
  return lanes.with(Axis::loop, width >= 16 ? "lanes16" : "lanes4").with(Axis::materials, "select");
}

Variant parse_variant(std::string_view name, const DeviceInfo& device, const SceneTraits& scene) {
  Variant variant;
  const std::vector<std::string> terms = split(lower_case(name), '+');
  if (terms.empty()) throw bad_input("'{}' names no variant", name);
  for (const std::string& term : terms) {
    const std::size_t equals = term.find('=');
    const bool first = &term == terms.data();
    if (equals != std::string::npos) {
      const Axis axis = find_named(axes(), term.substr(0, equals), "axis")->axis;
      variant = variant.with(axis, term.substr(equals + 1));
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
