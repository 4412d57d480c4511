// Radiance is summed in integers, so that no order of addition can change the picture.

// The host's Tally (src/image/film.hpp).
typedef struct {
  ulong red, green, blue;
  uint trail, count;
} Tally;

// A Tally in each lane.
typedef struct {
  Wide red, green, blue;
  Word trail, count;
} Sums;

HELPER Sums no_sums(void) {
  const Sums sums = {widen(word(0u)), widen(word(0u)), widen(word(0u)), word(0u), word(0u)};
  return sums;
}

// The scene's quantum is chosen so that no path reaches the limit. False for NaN.
HELPER Mask in_range(Real radiance) { return (radiance >= 0.0f) & (radiance < 0x1p40f); }

// Rounds up or down at random, so that even light dimmer than one quantum has no bias.
HELPER Wide quantise(Mask counted, Real radiance, Real dither) {
  const Real value = pick(counted, radiance, real(0.0f));
  const Word high = to_word(value * 0x1p-20f);
  const Word low = to_word(muladd(to_real(high), real(-0x1p20f), value) + dither);
  return (widen(high) << 20) + widen(low);
}

// Adds the paths of the lanes that have ended.
HELPER void add_path(Sums* sums, Mask ended, const Path* path) {
  const Vec light = path->radiance;
  Mask counted = ended;
  if (any_lane(ended & (taxicab_length(light) != 0.0f))) {
    counted = ended & in_range(light.x) & in_range(light.y) & in_range(light.z);
    const Real dither = fraction(mix_bits(path->key));
    sums->red += quantise(counted, light.x, dither);
    sums->green += quantise(counted, light.y, dither);
    sums->blue += quantise(counted, light.z, dither);
  }
  sums->trail += pick_word(ended, path->trail, word(0u));
  sums->count += pick_word(counted, word(1u), word(0u));
}
