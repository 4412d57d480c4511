#version 330 core
// Stretches a frame, which may be coarse, over the picture, and marks the pixels that are wrong.

uniform sampler2D texels;
uniform sampler2D marks;
uniform bool marked;
uniform ivec2 size;  // the part of both textures that the frame fills
uniform int rows;    // that have a sample yet; the rest keep what the picture showed before

in vec2 place;
out vec4 colour;

void main() {
  ivec2 pixel = min(ivec2(place * vec2(size)), size - 1);
  if (pixel.y >= rows) discard;
  bool wrong = marked && texelFetch(marks, pixel, 0).r > 0.0;
  colour = wrong ? vec4(1.0, 0.0, 1.0, 1.0) : texelFetch(texels, pixel, 0);
}
