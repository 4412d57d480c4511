// @rule A pointer into shared virtual memory means the same to the host and to every kernel.
// @buffer nodes svm ulong ?*16
// @launch link(address nodes) global 8
// @launch probe(out, nodes) global 8 local 4
// @expect out ulong 330 270 210 230 250 270 290 310
typedef struct Node {
  global struct Node* next;
  ulong value;
} Node;

kernel void link(ulong address) {
  global Node* nodes = (global Node*)(size_t)address;
  const uint id = get_global_id(0);
  nodes[id].next = nodes + (id + 3) % 8;
  nodes[id].value = 10 * id;
}

kernel void probe(global ulong* out, global Node* nodes) {
  global Node* node = nodes + get_global_id(0);
  out[get_global_id(0)] = 200 + node->next->next->value + node->next->next->next->next->next->value;
}
