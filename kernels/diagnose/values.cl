// The values that `diagnose` watches, in the order in which a path computes them. The device and
// the host each give REAL and WORD a meaning; the first argument names the stage.
// clang-format off
#define VECTOR(stage, v) REAL(stage, v.x) REAL(stage, v.y) REAL(stage, v.z)

#define CAMERA_VALUES \
  WORD("camera", path->key) \
  VECTOR("camera", path->ray.direction) \
  VECTOR("camera", path->ray.origin)

// At each surface. A ray that misses has none of these.
#define SURFACE_VALUES \
  WORD("intersection", hit.sphere) \
  REAL("intersection", hit.distance) \
  WORD("intersection", hit.route) \
  VECTOR("lighting", path->radiance) \
  WORD("roulette", goes_on)

// Only if the path goes on.
#define ONWARD_VALUES \
  VECTOR("surface", path->ray.origin) \
  VECTOR("surface", path->throughput) \
  VECTOR("scattering", path->ray.direction)
// clang-format on

enum { CAMERA_COUNT = 7, BOUNCE_COUNT = 16, WATCH_FACTOR = 0x01000193 };

// Devices may differ in the sign of a zero and in denormals, so those count as one value.
HELPER Word watched_bits(Real x) {
  return pick_word((bits_of(x) & 0x7f800000u) == 0u, word(0u), bits_of(x));
}
