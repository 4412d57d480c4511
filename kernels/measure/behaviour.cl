// What a driver does where it has a choice.
#pragma OPENCL FP_CONTRACT OFF

kernel void tell_group(global uint* sides) {
  if (get_global_id(0) != 0 || get_global_id(1) != 0) return;
  sides[0] = get_local_size(0);
  sides[1] = get_local_size(1);
}

kernel void calculate(global float4* results, global const float4* operands) {
  const float4 in = operands[get_global_id(0)];
  results[get_global_id(0)] = (float4)(in.x * in.y, fma(in.x, in.y, in.z), in.x / in.y, sqrt(in.x));
}
