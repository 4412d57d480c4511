// OpenCL C 1.1 has no `static`.
#define INTERNAL
