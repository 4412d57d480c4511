// @rule One work-item's lines come in order, and a kernel's before those of the next.
// @full
// @launch probe(int 2) global 4 local 4
// @launch probe(int 1) global 4 local 2
// @output round 0 of 2
// @output round 1 of 2
// @output done
// @output round 0 of 1
// @output done
__attribute__((noinline)) void tell(int round, int rounds) {
  printf("round %d of %d\n", round, rounds);
}

kernel void probe(int rounds) {
  for (int i = 0; i < rounds; i++) {
    if (get_global_id(0) == 1) tell(i, rounds);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (get_global_id(0) == 1) printf("done\n");
}
