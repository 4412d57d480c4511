// The formats behind image/file.hpp. Decoders throw bad_input, without the file's name.
#pragma once

#include <functional>
#include <string_view>

#include "image/image.hpp"

namespace smallptcl::inline image {

/// Takes a whole file's bytes, once. They stay the encoder's, which saves a copy.
using ByteSink = std::function<void(std::string_view)>;

void write_ppm(const Image& image, const ByteSink& sink);
void write_pfm(const Image& image, const ByteSink& sink);
void write_exr(const Image& image, const ByteSink& sink);

Image decode_png(std::string_view bytes);
/// PPM and PGM, as text or binary, and PFM.
Image decode_netpbm(std::string_view bytes);
/// Refuses such a file from its start alone, if its kind or size is wrong.
void require_netpbm_header(std::string_view start);
Image decode_exr(std::string_view bytes);

}  // namespace smallptcl::inline image
