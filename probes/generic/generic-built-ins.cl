// @rule Built-ins that take a pointer take a generic one into any space.
// @needs __opencl_c_generic_address_space
// @buffer cells float ?*12
// @launch probe(out, cells) global 3 local 3
// @expect out float 2 2.5 3 0.5, 3 3.5 4 0.5, 4 4.5 5 0.5
kernel void probe(global float4* out, global float* cells) {
  local float shared[12];
  float own[4];
  const int id = get_local_id(0);
  float* place = id == 0 ? (float*)cells : id == 1 ? (float*)shared : (float*)own;
  vstore3((float3)(1, 2.5f, 3) + id, 0, place);
  place[3] = modf(place[1], place);
  out[id] = vload4(0, place);
}
