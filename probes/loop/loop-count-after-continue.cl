// @rule Each work-item has its own count, however the others of its group go round the loop.
// @buffer total uint 0
// @buffer states uint 0*72
// @buffer codes float 460000
// @launch probe(total, states, codes, uint 1, uint 8) global 8 local 8
// @expect total uint 3
typedef struct {
  float x, y, z;
} Vec;

typedef struct {
  Vec origin, direction;
} Ray;

typedef struct {
  Ray ray;
  float radiance;
  uint key;
} Path;

typedef struct {
  Path path;
  uint next_key;
} Stream;

uint mix_bits(uint x) {
  uint a = (x ^ x >> 16) * 0x21f0aaadu;
  uint b = (a ^ a >> 15) * 0x735a2d97u;
  return b ^ b >> 15;
}

Vec scatter(uint kind, Vec incoming, uint height, uint turn) {
  if (kind) {
    Vec v = {turn, (height >> 8) * 0x1p24f};
    return v;
  }
  return incoming;
}

int goes_on(global const float* codes, Path* path) {
  uint code = *codes;
  uint turn = mix_bits(path->key) * 0x915f77f5u;
  int alive = (turn & 0xffffu) < code >> 3;
  if (!alive) return alive;
  Ray ray = {scatter(code, path->ray.direction, path->key, turn)};
  path->ray = ray;
  return alive;
}

uint count_ends(global const float* codes, uint renews, uint steps, Stream* stream) {
  Path* path = &stream->path;
  uint ends = 0;
  for (uint step = 0; step < steps; step++) {
    if (goes_on(codes, path)) continue;
    if (fabs(path->radiance)) stream += 1;  // never, but it keeps the stream in memory
    ends += 1;
    if (renews) stream->next_key = 1;
    path->key = mix_bits(stream->next_key);
  }
  return ends;
}

kernel void probe(global uint* total, global Stream* states, global const float* codes, uint renews,
                  uint steps) {
  Stream stream = {0};
  stream.path.key = get_global_id(0) * 77u;
  uint ends = count_ends(codes, renews, steps, &stream);
  states[get_global_id(0)] = stream;
  atomic_add(total, ends);
}
