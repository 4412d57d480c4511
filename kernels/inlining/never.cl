#define STAGE __attribute__((noinline))
