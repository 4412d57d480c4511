// @rule vload3 reads three elements and no fourth, which here would lie beyond the buffer.
// @buffer points fenced uint 1..3072
// @launch probe(out, points) global 1024 local 16
// @expect out uint 1..3072
kernel void probe(global uint* out, global const uint* points) {
  vstore3(vload3(get_global_id(0), points), get_global_id(0), out);
}
