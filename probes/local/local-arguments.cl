// @rule Local arguments and variables do not overlap, and each is aligned for its type.
// @launch probe(out, local 5, local 64, local 32) global 8 local 4
// @expect out uint 3333 2222 1111 0 7777 6666 5555 4444
kernel void probe(global uint* out, local uchar* bytes, local float4* rows, local ulong* keys) {
  local ushort own[4];
  uint lane = get_local_id(0), id = get_global_id(0), other = 3 - lane;
  bytes[lane + 1] = id;
  rows[lane] = (float4)(id * 10);
  keys[lane] = (ulong)(id * 100) << 32;
  own[lane] = id * 1000;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint misaligned = (size_t)rows % 16 + (size_t)keys % 8;
  out[id] = bytes[other + 1] + (uint)rows[other].w + (keys[other] >> 32) + own[other] + misaligned;
}
