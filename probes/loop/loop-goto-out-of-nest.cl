// @rule A goto leaves any number of loops at once, with every variable as it stood.
// @launch probe(out, uint 5) global 16 local 8
// @expect out uint 411 512 1131 822 1999 923 1999 1742 1333 1999 1999 1434 1999 1999 1999 1944
kernel void probe(global uint* out, uint side) {
  uint id = get_global_id(0), visited = 0, row, column;
  for (row = 0; row < side; row++) {
    for (column = 0; column < side; column++) {
      visited++;
      if (row * column == id + 1) goto found;
      if (column > row) goto next_row;
    }
  next_row:;
  }
  row = column = 9;
found:
  out[id] = visited * 100 + row * 10 + column;
}
