// A HELPER is a small function that each compilation unit has for itself. A STAGE is a larger one.
#define HELPER INTERNAL __attribute__((always_inline))
#define STAGE __attribute__((always_inline))
