// @rule Without a list, a marker or a barrier waits for all earlier commands; a barrier also holds
// @+ up the later ones.
// @queue out-of-order
// @buffer a uint 0*4096
// @buffer b uint 0*4096
// @event
// @launch append(a, uint 1) global 4096 after 1
// @launch append(b, uint 2) global 4096 after none
// @barrier after none
// @launch append(a, uint 3) global 4096 after none
// @launch append(b, uint 4) global 4096 after none
// @marker after none
// @launch append(a, uint 5) global 4096 after 7
// @barrier after 8
// @launch append(a, uint 6) global 4096 after none
// @signal 1
// @expect a uint 1356*4096
// @expect b uint 24*4096
kernel void append(global uint* x, uint digit) {
  x[get_global_id(0)] = 10 * x[get_global_id(0)] + digit;
}
