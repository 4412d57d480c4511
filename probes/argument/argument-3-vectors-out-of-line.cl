// @rule 3-vectors keep their components through a call that is not inlined, among other arguments.
// @family T ; NEEDS
// @full-member char ;
// @full-member ushort ;
// @full-member int ;
// @member long ;
// @member float ;
// @full-member double ; fp64
// @needs opencl=1.2 $NEEDS
// @buffer in $T 1 2 3 4 5 6 7 8 9
// @launch probe(out, in) global 2
// @expect out $T 17 23 29 18 24 30
typedef struct {
  char tag;
  $T$3 vector;
  $T last;
} Wrapped;

__attribute__((noinline)) Wrapped wrap(char tag, $T$3 a, $T scalar, $T$3 b) {
  const Wrapped wrapped = {tag, a + b, scalar};
  return wrapped;
}

__attribute__((noinline)) $T$3 unwrap($T$3 a, Wrapped wrapped, $T$3 b) {
  return wrapped.vector + a + a + b * ($T)wrapped.tag + wrapped.last;
}

kernel void probe(global $T* out, global const $T* in) {
  const $T$3 a = vload3(0, in), b = vload3(1, in), c = vload3(2, in);
  vstore3(unwrap(a, wrap(2, a, ($T)get_global_id(0), b), b) + (c - b) - ($T)1, get_global_id(0),
          out);
}
