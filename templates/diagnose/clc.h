// Enough of OpenCL C for C-Vise's parser, which otherwise takes code that it cannot read for unused.
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef unsigned long size_t;

#define OVERLOADED __attribute__((overloadable))
#define FUNCTIONS(n)                                     \
  OVERLOADED float##n fma(float##n, float##n, float##n); \
  OVERLOADED float##n fabs(float##n);                    \
  OVERLOADED float##n sqrt(float##n);                    \
  OVERLOADED float##n fmin(float##n, float##n);          \
  OVERLOADED float##n fmax(float##n, float##n);          \
  float##n as_float##n(uint##n);                         \
  OVERLOADED uint##n as_uint##n(float##n);               \
  OVERLOADED uint##n as_uint##n(int##n);                 \
  int##n as_int##n(uint##n);                             \
  int##n convert_int##n(float##n);                       \
  float##n convert_float##n(int##n);                     \
  ulong##n convert_ulong##n(uint##n);
#define VECTOR(type, n) typedef type type##n __attribute__((ext_vector_type(n)));
#define WIDTH(n) VECTOR(int, n) VECTOR(uint, n) VECTOR(ulong, n) VECTOR(float, n) FUNCTIONS(n)
FUNCTIONS() WIDTH(2) WIDTH(3) WIDTH(4) WIDTH(8) WIDTH(16)

enum { CLK_LOCAL_MEM_FENCE = 1, CLK_GLOBAL_MEM_FENCE = 2 };
void barrier(uint);
size_t get_global_id(uint), get_global_size(uint), get_local_id(uint), get_local_size(uint);
uint min(uint, uint), max(uint, uint);
uint atomic_add(volatile global uint*, uint);
OVERLOADED uint atomic_inc(volatile global uint*);
OVERLOADED uint atomic_inc(volatile local uint*);
