// @rule A block read or write gives each lane the elements that lie a sub-group's size apart.
// @family FORM ; T ; SUFFIX ; SPACE ; NEEDS
// @member uint ; uint ; ; global ; cl_intel_subgroups
// @full-member ushort ; ushort ; _us ; global ; cl_intel_subgroups_short
// @full-member uchar ; uchar ; _uc ; global ; cl_intel_subgroups_char
// @full-member ulong ; ulong ; _ul ; global ; cl_intel_subgroups_long
// @full-member local ; uint ; ; local ; cl_intel_subgroup_local_block_io
// @needs __opencl_c_subgroups sub-group-size=16 $NEEDS
// @buffer in $T 1..32
// @launch probe(out, in) global 16 local 16
// @expect out $T 17..32 2..17
__attribute__((intel_reqd_sub_group_size(16))) kernel void probe(global $T* out, global $T* in) {
  local $T staged[32] __attribute__((aligned(16)));
  for (uint i = get_local_id(0); i < 32; i += 16) staged[i] = in[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  global $T* from_global = in;
  local $T* from_local = staged;
  const $T$2 pair = intel_sub_group_block_read$SUFFIX$2(from_$SPACE);
  intel_sub_group_block_write$SUFFIX$2(out, ($T$2)(pair.y, ($T)(pair.x + 1)));
}
