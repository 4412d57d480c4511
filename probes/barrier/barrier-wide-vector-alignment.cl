// @rule A private long16 is aligned to 128 bytes, also when it lives across a barrier.
// @launch probe(out) global 4 local 4
// @expect out uint 0*12
kernel void probe(global uint* out) {
  size_t me = get_local_id(0);
  char pad[3];
  long16 a[2];
  int more[5];
  ulong16 b[3];
  volatile size_t at[4] = {(size_t)a, (size_t)b, (size_t)pad, (size_t)more};
  a[me & 1] = 0;
  b[me % 3] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[3 * me] = at[0] % 128;
  out[3 * me + 1] = at[1] % 128;
  out[3 * me + 2] = a[me & 1].s3 + b[me % 3].s5;
}
