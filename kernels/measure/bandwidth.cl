// Reads of WORDS, a vector of uint. Every word is added to a sum that the host checks.

uint sum_of(WORDS words) {
  const uint* const each = (const uint*)&words;
  uint sum = 0;
  for (uint i = 0; i < sizeof words / sizeof sum; i++) sum += each[i];
  return sum;
}

kernel void number_words(global uint* words) { words[get_global_id(0)] = get_global_id(0); }

// Reads all of `data` once. Each `band` of work-items reads a block together, side by side.
kernel void stream(global uint* sums, global const WORDS* data, uint band) {
  const size_t place = get_global_id(0) & (band - 1);
  data += (get_global_id(0) - place) * READS + place;
  WORDS sum = 0;
  for (uint i = 0; i < READS; i++) sum += data[i * band];
  sums[get_global_id(0)] = sum_of(sum);
}

// Reads a table of 256 vectors once in every 32 rounds. `mask` is 31.
#define SWEEP(table, first)                                                             \
  WORDS sum = 0;                                                                        \
  for (uint round = 0; round < rounds; round++) {                                       \
    const size_t at = ((first) + round) & mask;                                         \
    sum += ((table[at] + table[at + 32]) + (table[at + 64] + table[at + 96])) +         \
           ((table[at + 128] + table[at + 160]) + (table[at + 192] + table[at + 224])); \
  }                                                                                     \
  sums[get_global_id(0)] = sum_of(sum)

kernel void sweep_cached(global uint* sums, global const WORDS* data, uint mask, uint rounds) {
  SWEEP(data, (uint)get_local_id(0));
}

// Constant memory is made for a group that reads one address together.
kernel void sweep_constant(global uint* sums, constant WORDS* data, uint mask, uint rounds) {
  SWEEP(data, (uint)get_group_id(0));
}

kernel void sweep_local(global uint* sums, global const WORDS* data, uint mask, uint rounds) {
  local WORDS copy[256];
  for (uint i = get_local_id(0); i < 256; i += get_local_size(0)) copy[i] = data[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  SWEEP(copy, (uint)get_local_id(0));
}
