#define TARGET global uchar4*

void store_texel(TARGET target, uint pixel, uint width, uint4 texel) {
  target[pixel] = convert_uchar4(texel);
}
