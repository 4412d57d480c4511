#define TARGET write_only image2d_t

// A write may be off by 0.6 of a step. A quarter step up gives the level itself whether the device
// rounds to nearest or toward zero.
void store_texel(TARGET target, uint pixel, uint width, uint4 texel) {
  const int2 place = (int2)(pixel % width, pixel / width);
  write_imagef(target, place, (convert_float4(texel) + 0.25f) * (1.0f / 255.0f));
}
