// @rule Without order and scope, an atomic is sequentially consistent over the device.
// @needs __opencl_c_atomic_order_seq_cst __opencl_c_atomic_scope_device
// @buffer cells int 0 0 float 0
// @launch probe(cells) global 64 local 16
// @expect cells int 2016 0 float 2.5
kernel void probe(global atomic_int* cells) {
  atomic_fetch_add(cells, get_global_id(0));
  int wrong = 5;
  atomic_compare_exchange_weak(cells + 1, &wrong, 1);
  atomic_store(cells + 1, atomic_load(cells + 1) + wrong);
  atomic_exchange((global atomic_float*)(cells + 2), 2.5f);
}
