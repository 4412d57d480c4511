// The host's Tally (src/image/film.hpp): all that a pixel has gathered since the last restart.
typedef struct {
  ulong red, green, blue;
  uint trail, count;
} Total;
