// @rule A float3 has the size and alignment of a float4, in an initialiser as in the code.
// @launch probe(out) global 2 local 1
// @expect out float 1 4 5, 6 9 10
typedef struct {
  float3 centre;
  float radius;
  int material;
} Sphere;

constant Sphere scene[2] = {{(float3)(1, 2, 3), 4, 5}, {(float3)(6, 7, 8), 9, 10}};

kernel void probe(global float* out) {
  size_t id = get_global_id(0);
  out[3 * id] = scene[id].centre.x;
  out[3 * id + 1] = scene[id].radius;
  out[3 * id + 2] = scene[id].material;
}
