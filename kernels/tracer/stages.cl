// All that a loop shape needs of the tracer. The definitions may be in another compilation unit.

// Puts a new path for the pixel's sample in the chosen lanes.
STAGE void start_path(const Frame* frame, const Pixel* pixel, Word sample, Mask chosen, Path* path);

STAGE Hit find_hit(Rows rows, const Frame* frame, RayArgument ray);

// Gathers the light at the hit and turns the ray. Returns the lanes whose path goes on; of the
// others, only the radiance, the keys and the trail mean anything afterwards.
STAGE Mask interact(Rows rows, const Frame* frame, Hit hit, Path* path);

// The steps of find_hit(), for a loop that takes them itself. The first gives the nearest of the
// walls and of the far side of the sphere just left; the second updates that if a ball is nearer.
STAGE Hit nearest_wall(Rows rows, const Frame* frame, RayArgument ray);
STAGE void find_ball(Rows rows, const Frame* frame, RayArgument ray, Hit* hit);

// And those of interact(), with what they hand on.
typedef struct {
  Hit hit;  // the caller sets this
  Word sphere, kind;
  Word height, turn;  // random
  Mask alive;
  Contact contact;
  Word shadow_route;
  Vec direction;
} Bounce;

STAGE void arrive(Rows rows, const Frame* frame, Bounce* bounce, Path* path);
STAGE void touch(Rows rows, const Frame* frame, Bounce* bounce, Path* path);
STAGE void aim(Bounce* bounce, const Path* path);
STAGE void depart(const Frame* frame, const Bounce* bounce, Path* path);
