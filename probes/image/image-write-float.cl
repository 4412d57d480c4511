// @rule write_imagef stores floats unchanged in a float image, at the pixel that it is given.
// @image picture 3x2 rgba32f
// @launch probe(picture) global 3x2 local 1x1
// @expect picture float 0 0 -0.1 1e30, 1 0 -0.1 1e30, 2 0 -0.1 1e30, 0 1 -0.1 1e30, 1 1 -0.1 1e30,
// @+ 2 1 -0.1 1e30
kernel void probe(write_only image2d_t picture) {
  int2 place = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(picture, place, (float4)(place.x, place.y, -0.1f, 1e30f));
}
