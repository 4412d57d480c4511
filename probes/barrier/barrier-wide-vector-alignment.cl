// @rule A private long16 is aligned to 128 bytes, also when it lives across a barrier.
// @launch probe(out) global 3 local 3
// @expect out uint 0*9
kernel void probe(global uint* out) {
  const size_t me = get_local_id(0);
  // What lies between the two makes one of them odd, wherever the stack begins.
  long16 first[2];
  int16 between[3];
  long16 second[2];
  volatile size_t places[3] = {(size_t)first, (size_t)between, (size_t)second};
  first[me & 1] = second[me & 1] = 0;
  between[me] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[3 * me] = places[0] % 128;
  out[3 * me + 1] = places[2] % 128;
  out[3 * me + 2] = first[me & 1].s3 + second[me & 1].s5 + between[me].s1;
}
