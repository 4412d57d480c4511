#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "opencl/capabilities.hpp"
#include "scene/layout.hpp"
#include "tracer/axes.hpp"

namespace smallptcl::inline tracer {

/// One choice on every axis. Made with no arguments, it is the baseline: smallpt's own shape.
class Variant {
 public:
  const Choice& operator[](Axis axis) const;
  bool is(NamedChoice named) const { return (*this)[named.choice.axis].name == named.choice.name; }
  Variant with(NamedChoice named) const;

  /// Paths that a work-item traces at once.
  std::uint32_t lanes() const;
  /// Sets of that many lanes that a work-item takes in turn.
  std::uint32_t interleaved() const;
  /// Queues that share a picture between them.
  std::uint32_t queues() const;
  /// Whether it runs the regenerating loop, with one lane or several.
  bool streams() const;
  /// Whether it is held to the oracle's bits, rather than judged statistically.
  bool exact() const;

  /// Whether work-items add to a film that starts at zero.
  bool adds_to_film() const;
  /// Whether the work-items that share a pixel must be in one work-group.
  bool shares_within_group() const;
  /// What its choices ask of a device, as opencl/needs.hpp names it.
  std::vector<std::string> needs() const;

  /// "baseline", or the changes from it, such as "loop=wavefront+group=16".
  std::string name() const;
  bool operator==(const Variant&) const = default;

 private:
  std::array<std::uint8_t, axis_count> choices_{};
};

/// What a variant's source and needs depend on in a scene.
struct SceneTraits {
  std::span<const Row> rows;
  layout::Frame frame{};
  bool rewards_tree = false;
};

/// The variant called "default": the one that renders fastest.
Variant tuned_variant(const DeviceInfo& device, const SceneTraits& scene);

/// Reads "baseline" or "default" and any "axis=choice" changes, joined by "+". Changes alone start
/// from the baseline. Throws bad_input, also for choices that conflict.
Variant parse_variant(std::string_view name, const DeviceInfo& device, const SceneTraits& scene);

/// Why the choices do not go together; empty if they do.
std::string conflict_in(const Variant& variant);

/// What the device would need in order to run the variant on the scene.
Lack lacking_for(const Variant& variant, const DeviceInfo& device, const SceneTraits& scene);

}  // namespace smallptcl::inline tracer
