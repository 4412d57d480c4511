// @rule A depth image holds one float for each pixel, and has a border of 0.
// @needs cl_khr_depth_images opencl-c=2.0
// @image from 2x1 depth32f float 0.25 0.75
// @image to 3x1 depth32f
// @launch probe(from, to, sampler unnormalised clamp nearest) global 3
// @expect to float 0.25 0.75 0
kernel void probe(read_only image2d_depth_t from, write_only image2d_depth_t to,
                  sampler_t sampler) {
  const int2 place = (int2)(get_global_id(0), 0);
  write_imagef(to, place, read_imagef(from, sampler, place));
}
