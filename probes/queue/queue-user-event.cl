// @rule A command does not start before the user event that it waits for is complete.
// @family FORM ; STEP
// @member queued ; marker
// @full-member flushed ; flush
// @buffer in uint 1*64
// @event
// @copy in to out after 1
// @launch append(out, uint 3) global 64
// @$STEP
// @fill in queue 2 with uint 2
// @signal 1 after 5
// @expect out uint 23*64
kernel void append(global uint* x, uint digit) {
  x[get_global_id(0)] = 10 * x[get_global_id(0)] + digit;
}
