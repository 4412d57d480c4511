// LANES paths to a work-item, in OpenCL's vector types. See scalar.cl for the meanings.
#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)
#define WIDE(name) JOIN(name, LANES)

typedef WIDE(float) Real;
typedef WIDE(uint) Word;
typedef WIDE(ulong) Wide;
typedef WIDE(int) Mask;

typedef struct {
  Real x, y, z, w;
} Fields;

HELPER Word bits_of(Real x) { return WIDE(as_uint)(x); }
HELPER Real from_bits(Word bits) { return WIDE(as_float)(bits); }

HELPER Real real(float x) { return (Real)(x); }
HELPER Word word(uint x) { return (Word)(x); }
HELPER Word lane_numbers(void) {
  uint lanes[LANES];
  for (uint lane = 0; lane < LANES; lane++) lanes[lane] = lane;
  return WIDE(vload)(0, lanes);
}

HELPER Real to_real(Word x) { return WIDE(convert_float)(WIDE(as_int)(x)); }
HELPER Word to_word(Real x) { return WIDE(as_uint)(WIDE(convert_int)(x)); }
HELPER Wide widen(Word x) { return WIDE(convert_ulong)(x); }

// Each width has its own any_lane(), since some drivers expand any() into a branch for each lane.
// It pairs the lanes through a union: as_type() across element counts is implementation-defined.

// A compiler may turn ?: into a masked store, which some processors are very slow at.
HELPER Real pick(Mask mask, Real yes, Real no) { return bitselect(no, yes, WIDE(as_float)(mask)); }
HELPER Word pick_word(Mask mask, Word yes, Word no) {
  return bitselect(no, yes, WIDE(as_uint)(mask));
}
HELPER Real larger(Real a, Real b) { return a > b ? a : b; }
HELPER Real smaller(Real a, Real b) { return a < b ? a : b; }

HELPER void unpack_words(Word x, uint* lanes) { WIDE(vstore)(x, 0, lanes); }
HELPER void unpack_wides(Wide x, ulong* lanes) { WIDE(vstore)(x, 0, lanes); }

HELPER Fields gather_row(Rows rows, Word index) {
  const Fields fields = {ROW_FIELD(x), ROW_FIELD(y), ROW_FIELD(z), ROW_FIELD(w)};
  return fields;
}
