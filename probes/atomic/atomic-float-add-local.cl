// @rule atomic_cmpxchg is atomic in local memory, so a loop of it loses no term. These sums are
// @+ exact in any order.
// @launch probe(out) global 64 local 16
// @expect out float 30 94 158 222
void add_to(volatile local uint* sum, float term) {
  uint guess, found = 0;
  do {
    guess = found;
    found = atomic_cmpxchg(sum, guess, as_uint(as_float(guess) + term));
  } while (found != guess);
}

kernel void probe(global float* out) {
  local uint sum;
  if (get_local_id(0) == 0) sum = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  add_to(&sum, get_global_id(0) * 0.25f);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) out[get_group_id(0)] = as_float(sum);
}
