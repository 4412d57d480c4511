// The weakest order and scope, which every device of OpenCL C 2.0 or later has.
typedef volatile global atomic_uint* Counter;

HELPER uint add_word(Counter word, uint value) {
  return atomic_fetch_add_explicit(word, value, memory_order_relaxed, memory_scope_work_group);
}
