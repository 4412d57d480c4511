// The native functions that axes/math/native.cl calls, at the width at which it calls them.
kernel void native_values(global const Real* numbers, global const Real* angles,
                          global Real* results) {
  const size_t i = get_global_id(0);
  const size_t count = get_global_size(0);
  results[i] = native_recip(numbers[i]);
  results[count + i] = native_rsqrt(numbers[i]);
  results[2 * count + i] = native_sin(angles[i]);
  results[3 * count + i] = native_cos(angles[i]);
}
