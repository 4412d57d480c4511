// A second opinion on the physics: a plain recursive path tracer in double precision, in smallpt's
// manner. It shares only the Scene type with the product, and never samples lights.
#pragma once

#include <cstdint>
#include <random>

#include "scene/scene.hpp"

namespace smallptcl {

class ReferenceTracer {
 public:
  ReferenceTracer(Scene scene, std::uint32_t width, std::uint32_t height, std::uint64_t seed);

  /// One independent, unbiased sample of a pixel's radiance; y runs from the top.
  Vec3 sample(std::uint32_t x, std::uint32_t y);

 private:
  struct Ray {
    Vec3 origin, direction;
  };

  double uniform();
  double subpixel_offset();
  Vec3 scatter(Surface surface, Vec3 incoming, Vec3 outward);
  Vec3 radiance(const Ray& ray, const Sphere* left, int hits);

  Scene scene_;
  double width_, height_;
  std::mt19937_64 generator_;
};

}  // namespace smallptcl
