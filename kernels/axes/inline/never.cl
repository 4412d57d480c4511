#define HELPER INTERNAL
#define STAGE __attribute__((noinline))
