// @rule The difference is taken only where it is positive, so that of INT_MIN never wraps.
// @buffer in int 130 0 -2147483648 131072
// @launch probe(in, out) global 4 local 2
// @expect out int 130 0 0 131069
kernel void probe(global const int* in, global int* out) {
  local int shared[2];
  const uint id = get_global_id(0);
  int a = in[id];
  shared[get_local_id(0)] = a > (int)id ? a - (int)id : 0;
  a = shared[get_local_id(0)];
  out[id] = a;
}
