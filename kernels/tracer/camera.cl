// Where a sample falls along one axis of its pixel: in the half that `side` names, under a tent
// filter of radius half a pixel. The sum of two uniform numbers has the tent's shape.
HELPER Real filtered_offset(Word side, Word bits) {
  const Word steps = (bits & 0xffffu) + (bits >> 16) + 1u + (side << 16);
  return muladd(to_real(steps), real(0x1p-17f), real(-0.25f));
}

STAGE void start_path(const Frame* frame, const Pixel* pixel, Word sample, Mask chosen,
                      Path* path) {
  path->key = pick_word(chosen, path_key(pixel, sample), path->key);
  path->stride = pixel->stride;
  path->depth = pick_word(chosen, word(0u), path->depth);
  path->trail = pick_word(chosen, word(0u), path->trail);

  // Each pixel starts its round of the four subpixels at random, so no sample count is biased.
  const Word subpixel = sample + (pixel->key >> 30);
  const Real x = pixel->x + filtered_offset(subpixel & 1u, path->key);
  const Real y = pixel->y + filtered_offset((subpixel >> 1) & 1u, partner(path->key));

  const Vec corner = uniform_vec(frame->corner[0], frame->corner[1], frame->corner[2]);
  const Vec right = uniform_vec(frame->right[0], frame->right[1], frame->right[2]);
  const Vec down = uniform_vec(frame->down[0], frame->down[1], frame->down[2]);
  const Vec eye = uniform_vec(frame->eye[0], frame->eye[1], frame->eye[2]);
  const Vec direction = unit(scale_add(right, x, scale_add(down, y, corner)));
  // A float direction is too coarse to carry a narrow view far, so it is left out of the origin.
  const Vec way = COUNT(advances) ? scale_add(right, x, scale(down, y)) : direction;
  const Vec origin = scale_add(way, real(frame->ray_start), eye);

  path->ray.origin = pick_vec(chosen, origin, path->ray.origin);
  path->ray.direction = pick_vec(chosen, direction, path->ray.direction);
  path->ray.chord = pick(chosen, real(FAR), path->ray.chord);
  path->ray.left = pick_word(chosen, word(NO_SPHERE), path->ray.left);
  path->ray.inside = pick_word(chosen, word(0u), path->ray.inside);
  path->throughput = pick_vec(chosen, uniform_vec(1.0f, 1.0f, 1.0f), path->throughput);
  path->radiance = pick_vec(chosen, uniform_vec(0.0f, 0.0f, 0.0f), path->radiance);
  path->cosine = pick(chosen, real(0.0f), path->cosine);
}
