#include "reference/reference.hpp"

#include <cmath>
#include <limits>
#include <utility>

namespace smallptcl {
namespace {

constexpr double no_hit = std::numeric_limits<double>::infinity();
constexpr double glass_index = 1.5;
constexpr int hits_before_roulette = 5;
/// Below 1, so that a path between perfect mirrors ends too.
constexpr double max_survival = 0.99;

Vec3 tint(Vec3 light, Vec3 filter) {
  return {light.x * filter.x, light.y * filter.y, light.z * filter.z};
}

/// The distance to the nearest point of the sphere ahead of a ray.
double distance_to(const Sphere& sphere, Vec3 origin, Vec3 direction, bool starts_on_it) {
  const Vec3 to_centre = sphere.centre - origin;
  const double closest = dot(to_centre, direction);
  if (starts_on_it) return closest > 0 ? 2 * closest : no_hit;
  const Vec3 aside = to_centre - direction * closest;
  const double half_chord_squared = sphere.radius * sphere.radius - dot(aside, aside);
  if (half_chord_squared < 0) return no_hit;
  const double half_chord = std::sqrt(half_chord_squared);
  if (closest > half_chord) return closest - half_chord;
  return closest > -half_chord ? closest + half_chord : no_hit;
}

}  // namespace

ReferenceTracer::ReferenceTracer(Scene scene, std::uint32_t width, std::uint32_t height,
                                 std::uint64_t seed)
    : scene_(std::move(scene)), width_(width), height_(height), generator_(seed) {}

double ReferenceTracer::uniform() { return static_cast<double>(generator_() >> 11) * 0x1p-53; }

/// From the pixel's edge: one of two subpixels, under a tent of radius half a pixel.
double ReferenceTracer::subpixel_offset() {
  const double centre = uniform() < 0.5 ? 0.25 : 0.75;
  const double first = uniform();
  return centre + (first - uniform()) / 2;
}

Vec3 ReferenceTracer::scatter(Surface surface, Vec3 incoming, Vec3 outward) {
  const bool entering = dot(incoming, outward) < 0;
  const Vec3 facing = entering ? outward : outward * -1;
  if (surface == Surface::diffuse) {
    // The normal plus a uniform unit vector has Lambert's cosine distribution.
    Vec3 in_ball;
    do {
      in_ball = Vec3{uniform(), uniform(), uniform()} * 2 - Vec3{1, 1, 1};
    } while (dot(in_ball, in_ball) > 1);
    return unit(facing + unit(in_ball));
  }

  const double cos_in = -dot(incoming, facing);
  const Vec3 reflected = unit(incoming + facing * (2 * cos_in));
  const double ratio = entering ? 1 / glass_index : glass_index;
  const double cos_out_squared = 1 - ratio * ratio * (1 - cos_in * cos_in);
  if (surface == Surface::mirror || cos_out_squared < 0) return reflected;

  // Schlick's term takes the angle on the side of the air.
  const double cos_out = std::sqrt(cos_out_squared);
  const double head_on = std::pow((glass_index - 1) / (glass_index + 1), 2);
  const double fresnel = head_on + (1 - head_on) * std::pow(1 - (entering ? cos_in : cos_out), 5);
  if (uniform() < fresnel) return reflected;
  return unit(incoming * ratio + facing * (ratio * cos_in - cos_out));
}

Vec3 ReferenceTracer::radiance(const Ray& ray, const Sphere* left, int hits) {
  const Sphere* nearest = nullptr;
  double distance = no_hit;
  for (const Sphere& sphere : scene_.spheres) {
    const double candidate = distance_to(sphere, ray.origin, ray.direction, &sphere == left);
    if (candidate < distance) {
      distance = candidate;
      nearest = &sphere;
    }
  }
  if (nearest == nullptr) return {};

  const auto& [surface, albedo, emission] = nearest->material;
  const double survival = hits < hits_before_roulette ? 1 : std::min(largest(albedo), max_survival);
  if (largest(albedo) == 0 || uniform() >= survival) return emission;

  const Vec3 point = ray.origin + ray.direction * distance;
  const Ray next{point, scatter(surface, ray.direction, unit(point - nearest->centre))};
  return emission + tint(radiance(next, nearest, hits + 1), albedo / survival);
}

Vec3 ReferenceTracer::sample(std::uint32_t x, std::uint32_t y) {
  const Camera& camera = scene_.camera;
  const Vec3 ahead = unit(camera.direction);
  const Vec3 right = unit(cross(ahead, camera.up));
  const Vec3 down = cross(ahead, right);
  const double pixel = camera.plane_height / height_;
  const double across = (x + subpixel_offset() - width_ / 2) * pixel;
  const double below = (y + subpixel_offset() - height_ / 2) * pixel;
  const Vec3 direction = unit(ahead + right * across + down * below);
  return radiance({camera.position + direction * camera.ray_start, direction}, nullptr, 0);
}

}  // namespace smallptcl
