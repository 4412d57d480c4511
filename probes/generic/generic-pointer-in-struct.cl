// @rule A generic pointer keeps its space through a struct, an integer and a cast back.
// @needs __opencl_c_generic_address_space
// @buffer in int 10 20 30 40
// @launch probe(out, in) global 4 local 4
// @expect out int 22 11 1, 42 21 1, 62 31 1, 82 41 1
typedef struct {
  char tag;
  int* first;
  const int* second;
} Pair;
__attribute__((noinline)) int sum(Pair pair) { return *pair.first + *pair.second + pair.tag; }

kernel void probe(global int* out, global int* in) {
  local int shared[4];
  const int id = get_local_id(0);
  shared[id] = in[id] + 1;
  const Pair pair = {1, shared + id, in + id};
  out[3 * id] = sum(pair);
  out[3 * id + 1] = *(local int*)(int*)(uintptr_t)pair.first;
  out[3 * id + 2] = pair.first != NULL && pair.first - (int*)shared == id;
}
