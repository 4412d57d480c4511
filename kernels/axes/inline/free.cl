// The compiler decides.
#define HELPER INTERNAL
#define STAGE
