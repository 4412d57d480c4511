// @rule On an in-order queue, each fill, write, copy and launch sees all that came before it.
// @buffer cells uint ?*8
// @fill cells with uint 1 2
// @launch probe(cells, uint 10) global 8 local 4
// @write cells offset 4 size 8 with uint 7 8
// @copy cells to saved
// @fill cells offset 16 size 8 with uchar 0
// @launch probe(cells, uint 3) global 8 local 4
// @expect saved uint 10 7 8 20 10 20 10 20
// @expect cells uint 30 21 24 60 0 0 30 60
kernel void probe(global uint* cells, uint factor) { cells[get_global_id(0)] *= factor; }
