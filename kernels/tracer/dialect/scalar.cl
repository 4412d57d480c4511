// One path to a work-item. The tracer is written for any number of lanes: a Real, a Word or a
// Wide holds one value per lane, and a Mask says in which lanes a comparison held.
#define LANES 1

typedef uint Word;
typedef ulong Wide;
typedef int Mask;

typedef struct {
  Real x, y, z, w;
} Fields;

HELPER Real real(float x) { return x; }
HELPER Word word(uint x) { return x; }
HELPER Word lane_numbers(void) { return 0u; }

// Both take values from 0 to 2^31; to_word rounds down.
HELPER Real to_real(Word x) { return (Real)(int)x; }
HELPER Word to_word(Real x) { return (Word)(int)x; }
HELPER Wide widen(Word x) { return x; }

HELPER bool any_lane(Mask mask) { return mask != 0; }
HELPER Real pick(Mask mask, Real yes, Real no) { return mask ? yes : no; }
HELPER Word pick_word(Mask mask, Word yes, Word no) { return mask ? yes : no; }
HELPER Real larger(Real a, Real b) { return fmax(a, b); }
HELPER Real smaller(Real a, Real b) { return fmin(a, b); }

HELPER void unpack_words(Word x, uint* lanes) { lanes[0] = x; }
HELPER void unpack_wides(Wide x, ulong* lanes) { lanes[0] = x; }

// Each lane's own row of the scene.
HELPER Fields gather_row(Rows rows, Word index) {
  const Row row = load_row(rows, index);
  const Fields fields = {row.x, row.y, row.z, row.w};
  return fields;
}
