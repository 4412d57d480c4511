// @rule Atomics work on a program's variable as on any global memory.
// @needs __opencl_c_program_scope_global_variables __opencl_c_atomic_scope_device
// @launch count() global 256 local 16
// @launch probe(out) global 1
// @expect out int 261
#define HOW memory_order_relaxed, memory_scope_device
global atomic_int total = ATOMIC_VAR_INIT(5);
kernel void count(void) { atomic_fetch_add_explicit(&total, 1, HOW); }
kernel void probe(global int* out) { *out = atomic_load_explicit(&total, HOW); }
