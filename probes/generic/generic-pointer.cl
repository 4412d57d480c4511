// @rule A generic pointer reaches, and can be cast back to, the space that it was made from.
// @family INLINING ; ATTRIBUTE
// @member inlined ;
// @member called ; __attribute__((noinline))
// @needs __opencl_c_generic_address_space
// @buffer cells int 0*6
// @launch probe(out, cells) global 6 local 3
// @expect out int 1 5 0 0, 2 0 6 0, 4 0 0 7, 1 8 0 0, 2 0 9 0, 4 0 0 10
$ATTRIBUTE int store(int* place, int space, int value) {
  *place += value;
  // A device with one flat memory may well be able to cast it to the other spaces too.
  if (space == 0) return to_global(place) != NULL && *to_global(place) == value;
  if (space == 1) return 2 * (to_local(place) != NULL && *to_local(place) == value);
  return 4 * (to_private(place) != NULL && *to_private(place) == value);
}

kernel void probe(global int4* out, global int* cells) {
  local int shared[3];
  const int id = get_global_id(0), lid = get_local_id(0);
  int own = shared[lid] = 0;
  int* places[3] = {cells + id, shared + lid, &own};
  const int space = store(places[lid], lid, id + 5);
  out[id] = (int4)(space, cells[id], shared[lid], own);
}
