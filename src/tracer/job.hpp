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
  ProgramSource source;
  KernelFiles files;  ///< that the source has in place of the built-in ones
  /// Whether launches are sized by how long they take, or the same in every run.
  bool paced_by_clock = true;

  auto fields() { return std::tie(scene, variant, source, files, paced_by_clock); }
};

inline Job make_job(const PackedScene& scene, const Variant& variant,
                    const KernelFiles& files = {}) {
  Job job{scene, variant, assemble(variant, traits_of(scene), files), files};
  job.scene.frame.keeps_trail = variant.is("trail=on") ? 1 : 0;
  job.scene.frame.keeps_route = variant.is("walls=room") ? 1 : 0;
  return job;
}

}  // namespace smallptcl::inline tracer
