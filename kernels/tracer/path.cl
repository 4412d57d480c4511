// The state of a path, and of its meeting with a surface.

#define FAR 0x1p30f
#define NO_SPHERE 0xffffffffu

// A ray is never tested against the sphere that it leaves, so it needs no epsilon to clear it. If
// it heads into that sphere, it meets it again after `chord`.
//
// It also remembers which walls it is inside, one bit each, since in a corner rounding can put its
// origin on the wrong side. Only a ray from the camera, which has left no sphere, works that out.
typedef struct {
  Vec origin, direction;
  Real chord;  // FAR if it heads away
  Word left, inside;
} Ray;

typedef struct {
  Real distance;
  Word sphere;  // NO_SPHERE for a miss
  Word inside;
  Word route;  // how a room found its wall, for the trail; otherwise 0
} Hit;

typedef struct {
  Real x, y;
  Word key, stride;  // of its random numbers
} Pixel;

typedef struct {
  Ray ray;
  Vec throughput, radiance;
  Real cosine;  // with which the ray left a diffuse surface; otherwise 0
  Word key, stride;
  Word depth;  // surfaces met so far
  Word trail;
} Path;

// Where a path meets a surface.
typedef struct {
  Vec position;
  Vec normal;   // on the side that the ray came from
  Real cosine;  // between the normal and the way back
  Real radius;  // negative if the ray came from inside
  Word sphere, kind, inside;
} Contact;

HELPER Row uniform_geometry_row(Rows rows, int sphere, int which) {
  return load_row(rows, 2 * sphere + which);
}

HELPER Fields geometry_row(Rows rows, Word sphere, uint which) {
  return gather_row(rows, sphere * 2u + which);
}

HELPER Fields material_row(Rows rows, const Frame* frame, Word sphere, Word which) {
  return gather_row(rows, sphere * 3u + which + frame->materials);
}

// Something defined for start_path() to replace.
HELPER Path blank_path(void) {
  const Vec zero = uniform_vec(0.0f, 0.0f, 0.0f);
  const Path path = {{zero, zero, real(0.0f), word(0u), word(0u)},
                     zero,
                     zero,
                     real(0.0f),
                     word(0u),
                     word(0u),
                     word(0u),
                     word(0u)};
  return path;
}

HELPER Mask all_lanes(void) { return word(0u) == word(0u); }
