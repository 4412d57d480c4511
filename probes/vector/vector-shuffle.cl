// @rule shuffle and shuffle2 use only as many low bits of each index as they need.
// @buffer indices uint 3 4 9 0xfffffffe
// @launch probe(out, indices) global 1 local 1
// @expect out float 13 10 11 12, 13 20 11 22
kernel void probe(global float4* out, global const uint4* indices) {
  float4 first = (float4)(10, 11, 12, 13), second = (float4)(20, 21, 22, 23);
  out[0] = shuffle(first, *indices);
  out[1] = shuffle2(first, second, *indices);
}
