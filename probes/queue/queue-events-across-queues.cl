// @rule An event orders a command after one on another queue.
// @full
// @buffer x uint 0*4096
// @launch append(x, uint 1) global 4096
// @launch append(x, uint 2) global 4096 queue 2 after 1
// @marker queue 2
// @barrier queue 3 after 3
// @launch append(x, uint 3) global 4096 queue 3
// @launch append(x, uint 4) global 4096 after 5
// @expect x uint 1234*4096
kernel void append(global uint* x, uint digit) {
  x[get_global_id(0)] = 10 * x[get_global_id(0)] + digit;
}
