// @rule sign() of +0 is +0.
// @needs full-profile
// @launch probe(out, float 0) global 1
// @expect out float 0
kernel void probe(global float* out, float zero) { out[0] = sign(zero); }
