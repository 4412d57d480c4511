// For a Vec that is one of OpenCL's vector types.
HELPER Vec sub(Vec a, Vec b) { return a - b; }
HELPER Vec mul(Vec a, Vec b) { return a * b; }
HELPER Vec scale(Vec a, Real k) { return a * k; }
HELPER Vec pick_vec(Mask mask, Vec yes, Vec no) { return mask ? yes : no; }
