// A struct with padding between its members and at its end. It takes 96 bytes.
typedef struct {
  char tag;
  float3 centre;
} Inner;

typedef struct {
  short kind;
  int4 links;
  Inner inner;
  uchar flag;
  long key;
  float weight;
} Record;
