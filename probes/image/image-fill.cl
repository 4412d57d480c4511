// @rule clEnqueueFillImage converts its colour as a kernel's write would, and changes only its
// @+ region.
// @image bytes 3x2 rgba8 uchar 9*24
// @image floats 2x2 rgba32f float 9*16
// @fill bytes offset 1x1 size 2x1 with float 1 0 0.2 2
// @fill floats offset 1x0 size 1x2 with float 0.1 -2 3 1e30
// @launch probe(out, floats) global 1 local 1
// @expect bytes uchar 9*16 255 0 51 255, 255 0 51 255
// @expect floats float 9*4 0.1 -2 3 1e30 9*4 0.1 -2 3 1e30
// @expect out float 0.1 -2 3 1e30
kernel void probe(global float4* out, read_only image2d_t floats) {
  *out = read_imagef(floats, (int2)(1, 1));
}
