// All that a loop shape needs of the tracer. The definitions may be in another compilation unit.

// Puts a new path for the pixel's sample in the chosen lanes.
STAGE void start_path(const Frame* frame, const Pixel* pixel, Word sample, Mask chosen, Path* path);

STAGE Hit find_hit(Rows rows, const Frame* frame, RayArgument ray);

// Gathers the light at the hit and turns the ray. Returns the lanes whose path goes on; of the
// others, only the radiance, the keys and the trail mean anything afterwards.
STAGE Mask interact(Rows rows, const Frame* frame, Hit hit, Path* path);
