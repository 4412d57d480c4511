// @rule A valid program builds, within the time limit here. Inlining every call makes 256 copies of
// @+ the leaf.
// @launch probe(out) global 4 local 4
// @expect out uint 0x42a4e449 0x8123241e 0x6d6424fc 0x8947f4ce
uint level0(uint value) { return (value ^ value >> 7) * 0x9e3779b1u; }

#define LEVEL(number, below)                            \
  uint level##number(uint value) {                      \
    value = below(below(below(below(value))));          \
    return value & 1 ? value + number : value ^ number; \
  }

LEVEL(1, level0)
LEVEL(2, level1)
LEVEL(3, level2)
LEVEL(4, level3)

kernel void probe(global uint* out) { out[get_global_id(0)] = level4(get_global_id(0) + 1); }
