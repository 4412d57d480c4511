// @rule A loop's bounds and direction may differ for each work-item, and it may run no times.
// @launch probe(out, int 2, int 8) global 12 local 4
// @expect out int 123 4321 12345 65432 34567 87654 5678 876 78 8 0 0
kernel void probe(global int* out, int radius, int width) {
  int id = get_global_id(0), sum = 0;
  int first = id - radius < 0 ? 0 : id - radius;
  int last = id + radius >= width ? width - 1 : id + radius;
  for (int i = id % 2 ? last : first; id % 2 ? i >= first : i <= last; i += id % 2 ? -1 : 1) {
    sum = sum * 10 + i + 1;
  }
  out[id] = sum;
}
