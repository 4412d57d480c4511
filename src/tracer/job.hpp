#pragma once

#include <tuple>

#include "scene/pack.hpp"
#include "tracer/source.hpp"

namespace smallptcl::inline tracer {

inline SceneTraits traits_of(const PackedScene& scene) {
  return {scene.rows, scene.frame, scene.rewards_tree()};
}

/// A scene, and one way of tracing it on a device.
struct Job {
  PackedScene scene;
  Variant variant;
  ProgramSource source;  ///< the variant's, unless a tool has edited it since
  /// Whether launches are sized by how long they take, or the same in every run.
  bool paced_by_clock = true;

  auto fields() { return std::tie(scene, variant, source, paced_by_clock); }
};

inline Job make_job(const PackedScene& scene, const Variant& variant) {
  Job job{scene, variant, assemble(variant, traits_of(scene))};
  job.scene.frame.keeps_trail = variant.is(Axis::trail, "on") ? 1 : 0;
  job.scene.frame.keeps_route = variant.is(Axis::walls, "room") ? 1 : 0;
  return job;
}

}  // namespace smallptcl::inline tracer
