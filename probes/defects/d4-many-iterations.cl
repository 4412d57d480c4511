// @rule A loop runs for as long as its condition holds; there is no limit on iterations.
// @buffer in uint 1024 8 9 1
// @launch probe(out, in) global 1 local 1
// @expect out uint 73728
kernel void probe(global uint* out, global const uint* in) {
  uint count = 0;
  for (uint sample = 0; sample < in[0]; sample += in[3]) {
    for (uint bounce = 0; bounce < in[1]; bounce += in[3]) {
      for (uint sphere = 0; sphere < in[2]; sphere += in[3]) count += in[3];
    }
  }
  out[0] = count;
}
