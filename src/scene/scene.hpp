#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>
#include "scene/vec3.hpp"

namespace smallptcl::inline scene {

/// Numbered as in .scn files and in the kernels.
enum class Surface { diffuse = 0, mirror = 1, glass = 2 };

struct Material {
  Surface surface = Surface::diffuse;
  Vec3 albedo;    ///< each channel from 0 to 1
  Vec3 emission;  ///< radiance, from both sides

  bool operator==(const Material&) const = default;
};

struct Sphere {
  Vec3 centre;
  double radius = 1;
  Material material;

  bool operator==(const Sphere&) const = default;
};

/// A pinhole. The image's right is direction x up.
struct Camera {
  Vec3 position;
  Vec3 direction{0, 0, -1};      ///< of any length but zero
  Vec3 up{0, 1, 0};              ///< not parallel to `direction`
  double plane_height = 0.5135;  ///< of the image plane at unit distance
  double ray_start = 0;          ///< how far along its unit direction each ray begins

  bool operator==(const Camera&) const = default;
};

/// Whether diffuse hits also aim a ray at a light. The picture's mean is the same either way.
enum class LightSampling { automatic, on, off };

/// How scene files and cases spell those enumerations, in their order.
using Spellings = std::array<std::string_view, 3>;

inline constexpr Spellings surface_spellings{"diffuse", "mirror", "glass"};
inline constexpr Spellings light_sampling_spellings{"auto", "on", "off"};

inline std::string_view to_string(LightSampling setting) {
  return light_sampling_spellings.at(static_cast<std::size_t>(setting));
}

struct Scene {
  std::string name;  ///< the built-in name or the path that it was loaded from
  Camera camera;
  LightSampling light_sampling = LightSampling::automatic;
  std::vector<Sphere> spheres;
  std::uint32_t max_depth = 0;  ///< the most surfaces that a path meets; 0 for as many as it takes

  bool operator==(const Scene&) const = default;
};

}  // namespace smallptcl::inline scene
