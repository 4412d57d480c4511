// @rule write_imagef clamps to a normalised format and is off by at most 0.6 of a step, so whole
// @+ steps are exact.
// @image rgba 4x1 rgba8
// @image bgra 4x1 bgra8
// @launch probe(rgba, bgra) global 4 local 4
// @expect rgba uchar 1 0 255 0, 65 0 255 85, 129 0 255 170, 193 0 255 255
// @expect bgra uchar 255 0 1 0, 255 0 65 85, 255 0 129 170, 255 0 193 255
kernel void probe(write_only image2d_t rgba, write_only image2d_t bgra) {
  int x = get_global_id(0);
  float4 colour = (float4)((64 * x + 1) * (1 / 255.0f), -0.5f, 7, x * (1 / 3.0f));
  write_imagef(rgba, (int2)(x, 0), colour);
  write_imagef(bgra, (int2)(x, 0), colour);
}
