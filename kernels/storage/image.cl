// An image can be neither a variable nor part of a typedef with its access, hence the macros.
#define SCENE_PARAMETER read_only image2d_t rows
#define OPEN_SCENE
#define Rows read_only image2d_t

HELPER Row load_row(Rows rows, uint index) {
  const sampler_t texel = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
  return read_imagef(rows, texel, (int2)(index % IMAGE_WIDTH, index / IMAGE_WIDTH));
}
