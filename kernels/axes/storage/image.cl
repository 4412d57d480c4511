// An image can be neither a variable nor part of a typedef with its access, hence the macros.
#define SCENE_PARAMETER read_only image2d_t rows
#define OPEN_SCENE
#define Rows read_only image2d_t

// A sampler may be declared only at program scope or in a kernel's outermost scope.
INTERNAL constant sampler_t row_sampler =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

HELPER Row load_row(Rows rows, uint index) {
  return read_imagef(rows, row_sampler, (int2)(index % IMAGE_WIDTH, index / IMAGE_WIDTH));
}
