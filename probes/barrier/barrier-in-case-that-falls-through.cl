// @rule All work-items may enter a switch at a barrier, and fall through the cases after it.
// @launch probe(out, uint 2) global 1 local 1
// @expect out uint 0 1
kernel void probe(global uint* out, uint choice) {
  uint first = 0, second = 0;
  switch (choice) {
    default:
      first = 1;
    case 2:
      barrier(CLK_LOCAL_MEM_FENCE);
    case 4:
      second = 1;
    case 7:
      break;
  }
  out[0] = first;
  out[1] = second;
}
