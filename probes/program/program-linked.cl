// @rule Linking joins functions by name, and keeps static ones apart.
// @launch probe(out) global 4 local 4
// @expect out uint 110 120 130 140
uint scaled(uint value);

static uint adjusted(uint value) { return value + 100; }

kernel void probe(global uint* out) {
  size_t id = get_global_id(0);
  out[id] = adjusted(scaled(id + 1));
}

// @unit
static uint adjusted(uint value) { return value * 10; }

uint scaled(uint value) { return adjusted(value); }
