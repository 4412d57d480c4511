// Ways to sum a group of 16 that have each work-item's value in `part`. All leave it in part[0].
#define WAIT barrier(CLK_LOCAL_MEM_FENCE)
#define SIZE get_local_size(0)

#define HALVING                            \
  for (uint n = SIZE / 2; n > 0; n >>= 1) { \
    if (me < n) part[me] += part[me + n];  \
    WAIT;                                  \
  }
#define BARRIER_FIRST                      \
  for (uint n = SIZE; (n /= 2) != 0;) {    \
    WAIT;                                  \
    if (me < n) part[me] += part[me + n];  \
  }
#define STRIDED                             \
  for (uint n = 1; n < SIZE; n *= 2) {      \
    const uint i = 2 * n * me;              \
    if (i < SIZE) part[i] += part[i + n];   \
    WAIT;                                   \
  }
#define MASKED                                             \
  for (uint n = 1; n < SIZE; n <<= 1) {                    \
    if ((me & (2 * n - 1)) == 0) part[me] += part[me + n]; \
    WAIT;                                                  \
  }
#define UNEVEN                                       \
  for (uint n = SIZE; n > 1; n = (n + 1) / 2) {      \
    if (me < n / 2) part[me] += part[n - 1 - me];    \
    WAIT;                                            \
  }
#define STEP(n)                           \
  if (SIZE >= 2 * n) {                    \
    if (me < n) part[me] += part[me + n]; \
    WAIT;                                 \
  }
#define UNROLLED STEP(32) STEP(16) STEP(8) STEP(4) STEP(2) STEP(1)
#define BUTTERFLY                           \
  for (uint n = 1; n < SIZE; n *= 2) {      \
    const uint sum = part[me] + part[me ^ n]; \
    WAIT;                                   \
    part[me] = sum;                         \
    WAIT;                                   \
  }
#define SERIAL \
  if (me == 0) for (uint i = 1; i < SIZE; i++) part[0] += part[i];
#define ATOMIC                           \
  if (me > 0) atomic_add(part, part[me]); \
  WAIT;
