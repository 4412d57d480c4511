// How many spheres there are of each sort is known only when the kernel runs.
#define COUNT(name) ((int)frame->name)
#define UNROLL
#define UNROLL_BY_EIGHT
