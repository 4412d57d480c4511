// @rule Work-items meet at a barrier in uniform control flow, however they parted before it. The
// @+ first group goes through it once, and the second twice.
// @family FORM
// @member if
// @full-member else
// @member for
// @member do
// @full-member break
// @full-member continue
// @member nested
// @full-member switch
// @full-member return
// @buffer in uint 4 11 18 6 13 1 8 15 3 10 17 5 12 19 7 14
// @launch probe(out, in) global 16 local 8
// @expect out uint 33 21 82 356 3 219 199 113
// @+ 463 3837 11806 1652 201 10506 2333 815
uint part(uint x, uint me, uint k) {
  if ((x + k) % 3 == 0) return x + me;
  for (uint i = 0; i < me % 4; i++) x = x * 3 + i;
  return x;
}

#define MEET                               \
  {                                        \
    shared[me] = part(x, me, 0);           \
    barrier(CLK_LOCAL_MEM_FENCE);          \
    x = part(shared[(me + 1) % 8], me, 1); \
    barrier(CLK_LOCAL_MEM_FENCE);          \
  }
#define IN_if \
  if (rounds > 1) MEET if (rounds > 0) MEET
#define IN_else                \
  if (rounds == 1) MEET else { \
      MEET MEET                \
    }
#define IN_for \
  for (uint i = 0; i < rounds; i++) MEET
#define IN_do \
  do MEET while (--rounds > 0);
#define IN_break                   \
  while (true) {                   \
    MEET if (--rounds == 0) break; \
  }
#define IN_continue              \
  for (uint i = 0; i < 3; i++) { \
    if (i >= rounds) continue;   \
    MEET                         \
  }
#define IN_nested                    \
  for (uint i = 0; i <= rounds; i++) \
    for (uint j = 0; j < min(i, 1u); j++) MEET
#define IN_switch   \
  switch (rounds) { \
    case 2:         \
    MEET case 1:    \
      MEET          \
  }
#define IN_return         \
  MEET if (rounds == 1) { \
    *out = x;             \
    return;               \
  }                       \
  MEET

kernel void probe(global uint* out, global const uint* in) {
  local uint shared[8];
  const uint me = get_local_id(0);
  uint x = in[get_global_id(0)], rounds = get_group_id(0) + 1;
  out += get_global_id(0);
  IN_$FORM
  *out = x;
}
