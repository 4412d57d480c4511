// @rule A program that builds has its kernels, however its functions are inlined.
// @options -cl-opt-disable
// @launch probe(out, float 2) global 1 local 1
// @expect out float 2 4
typedef struct {
  float near, far;
} Roots;

static inline __attribute__((always_inline)) Roots roots_of(float middle) {
  Roots roots = {middle, middle + middle};
  return roots;
}

kernel void probe(global float* out, float middle) {
  Roots roots = roots_of(middle);
  out[0] = roots.near;
  out[1] = roots.far;
}
