// @rule Programs share no names: each launch runs its own program's kernel, function and constant.
// @buffer cells uint 1..4
// @launch advance(cells) global 4 local 4 program 1
// @launch advance(cells) global 4 local 4 program 2
// @launch advance(cells) global 4 local 4 program 1
// @expect cells uint 21 82 183 324
constant uint terms[4] = {1, 2, 3, 4};

uint next(uint value) { return value + terms[get_global_id(0)]; }

kernel void advance(global uint* cells) { cells[get_global_id(0)] = next(cells[get_global_id(0)]); }

// @program
constant uint terms[4] = {10, 20, 30, 40};

uint next(uint value) { return value * terms[get_global_id(0)]; }

kernel void advance(global uint* cells) { cells[get_global_id(0)] = next(cells[get_global_id(0)]); }
