// @rule A function that changes a struct parameter changes its own copy (C99 6.5.2.2).
// @launch probe(out, uint 4) global 1 local 1
// @expect out float 4 4 4
typedef struct {
  float3 origin, direction;
} Ray;

float trace(Ray ray, uint bounces) {
  for (uint bounce = 0; bounce < bounces; bounce++) ray.origin += ray.direction;
  return ray.origin.x;
}

kernel void probe(global float* out, uint bounces) {
  Ray camera = {(float3)(0), (float3)(1, 0, 0)};
  for (int sample = 0; sample < 3; sample++) out[sample] = trace(camera, bounces);
}
