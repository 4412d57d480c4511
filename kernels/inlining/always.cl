#define STAGE __attribute__((always_inline))
