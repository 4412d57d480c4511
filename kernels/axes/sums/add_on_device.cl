// With the whole device for a scope, those who share a pixel may be in different work-groups.
typedef volatile global atomic_uint* Counter;

HELPER uint add_word(Counter word, uint value) {
  return atomic_fetch_add_explicit(word, value, memory_order_acq_rel, memory_scope_device);
}
