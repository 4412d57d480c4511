// @rule A device has at least 64 KB of constant memory, for tables in the program too.
// @needs constant-memory=32768
// @launch probe(out, uint 16384) global 16 local 8
// @expect out uint 0x139ccc33 0xfdee3571 0x6394ea33 0x4b4f5171 0x4439d202 0x9ea4bf1 0x8a7636f3
// @+ 0xc63f6431 0xfebfd6d1 0xdf418cd1 0xed2a9151 0x6421c593 0x165e12e2 0xb99f5993 0xbae33de2
// @+ 0xcbf7bc53
#define ROW1(at) (at) * 7919 % 65521 - 32760
#define ROW4(at) ROW1(at), ROW1(at + 1), ROW1(at + 2), ROW1(at + 3)
#define ROW16(at) ROW4(at), ROW4(at + 4), ROW4(at + 8), ROW4(at + 12)
#define ROW64(at) ROW16(at), ROW16(at + 16), ROW16(at + 32), ROW16(at + 48)
#define ROW256(at) ROW64(at), ROW64(at + 64), ROW64(at + 128), ROW64(at + 192)
#define ROW1024(at) ROW256(at), ROW256(at + 256), ROW256(at + 512), ROW256(at + 768)
#define ROW4096(at) ROW1024(at), ROW1024(at + 1024), ROW1024(at + 2048), ROW1024(at + 3072)

constant short table[16384] = {ROW4096(0), ROW4096(4096), ROW4096(8192), ROW4096(12288)};

kernel void probe(global uint* out, uint count) {
  uint id = get_global_id(0), digest = 0;
  for (uint i = id; i < count; i += 16) digest = digest * 31 + table[i];
  out[id] = digest;
}
