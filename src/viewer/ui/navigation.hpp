// The geometry of moving a camera and pointing at spheres.
#pragma once

#include <optional>
#include <vector>

#include "scene/scene.hpp"

namespace smallptcl::inline viewer {

/// A place in the picture, in picture heights from its centre, to the right and upward.
struct Spot {
  double x = 0, y = 0;
};

/// A camera, and how far ahead lies the point that it orbits.
struct Viewpoint {
  Camera camera;
  double distance = 1;

  /// The scene's camera, about to orbit what it looks at.
  static Viewpoint of(const Scene& scene);

  /// Turns the gaze to the right and upward, in radians. Stops short of straight up or down.
  Viewpoint turned(double right, double up) const;
  /// The same turn, made by going round the point ahead.
  Viewpoint orbited(double right, double up) const;
  /// Moves along the camera's own axes, in the scene's units.
  Viewpoint moved(double right, double up, double ahead) const;
  /// Goes toward the point ahead until what is in sight of the way is `share` of what it was.
  Viewpoint approached(double share) const;

  /// The height that the picture spans at the point ahead.
  double span() const { return distance * camera.plane_height; }
};

/// The index of the sphere that is seen at the spot.
std::optional<std::size_t> sphere_at(const Scene& scene, Spot spot);

/// The sphere's silhouette as a closed line; empty unless all of it lies before the camera.
std::vector<Spot> outline(const Camera& camera, const Sphere& sphere);

}  // namespace smallptcl::inline viewer
