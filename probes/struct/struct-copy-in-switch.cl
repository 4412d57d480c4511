// @rule Assigning a struct copies every member, in whichever branch it stands.
// @buffer materials float 1 2 3 4 int 5 6 7 8, float 9 10 11 12 int 13 14 15 16
// @buffer kinds int 2 0 1 7
// @launch probe(out, materials, kinds) global 4 local 4
// @expect out float 1 2 3 4 int 5 6 16 8, float 1 2 3 4 int 5 6 7 8, float 9 10 11 12 int 13 14 15
// @+ 16, float 0*4 int -1 0 0 0
typedef struct {
  float4 colour;
  int kind;
  int textures[3];
} Material;

kernel void probe(global Material* out, global const Material* materials, global const int* kinds) {
  size_t id = get_global_id(0);
  Material chosen = {(float4)(0), -1, {0, 0, 0}}, other = materials[1];
  switch (kinds[id]) {
    case 0:
      chosen = materials[0];
      break;
    case 1:
      chosen = other;
      break;
    case 2:
      chosen = materials[0];
      chosen.textures[1] = other.textures[2];
      break;
  }
  out[id] = chosen;
}
