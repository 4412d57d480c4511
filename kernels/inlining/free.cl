// The compiler decides.
#define STAGE
