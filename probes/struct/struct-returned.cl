// @rule A returned struct is a value: it may be assigned to the variable that it was made from.
// @launch probe(out, uint 3) global 4 local 4
// @expect out float 12 17 13 13 17 14 14 17 15 15 17 16
typedef struct {
  float3 origin, direction;
} Ray;

Ray bounced(const Ray* ray) {
  Ray next;
  next.origin = ray->direction.yzx;
  next.direction = ray->origin + ray->direction;
  return next;
}

kernel void probe(global float* out, uint bounces) {
  size_t id = get_global_id(0);
  Ray ray = {(float3)(id, 1, 2), (float3)(3, 4, 5)};
  for (uint bounce = 0; bounce < bounces; bounce++) ray = bounced(&ray);
  vstore3(ray.direction, id, out);
}
