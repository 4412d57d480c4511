// @rule A program made from a binary behaves as the one that gave it: constants, local memory and
// @+ arguments included.
// @reload
// @launch probe(out, local 32, int 100 ? long 1000) global 8 local 8
// @expect out int 2901 2702 2303 2104 1705 1506 1307 1200
typedef struct {
  int scale;
  long base;
} Line;

constant int primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};

kernel void probe(global int* out, local int* given, Line line) {
  local int own[8];
  size_t lane = get_local_id(0);
  own[lane] = primes[lane];
  given[lane] = lane;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[lane] = line.base + line.scale * own[7 - lane] + given[(lane + 1) % 8];
}
