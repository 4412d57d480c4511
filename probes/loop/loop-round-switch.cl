// @rule In a switch, cases fall through, break leaves the switch and continue goes to the loop's
// @+ test.
// @launch probe(out, uint 6) global 8 local 8
// @expect out uint 144 91 70 184 180 110 144 91
kernel void probe(global uint* out, uint rounds) {
  uint id = get_global_id(0), total = 0, round = 0;
  do {
    switch ((id + round * round) % 6) {
      case 0:
        continue;
      case 1:
        total += 1;
      case 2:
        total *= 2;
        break;
      default:
        total += 3;
      case 4:
        total += 7;
    }
    total += 10;
    if (total > 90) break;
  } while (++round < rounds);
  out[id] = total;
}
