// A render without a window, from the command line's choices to its files and its exit status.
#pragma once

#include <optional>

#include "cli/choices.hpp"
#include "render/picture_files.hpp"

namespace smallptcl::inline render {

struct HeadlessRequest {
  const Scene& scene;
  const PackedScene& packed;
  const PictureChoice& picture;
  const DeviceChoice& device;
  const PictureFiles& files;
  std::uint32_t samples = 0, shard = 1, shards = 1;
  std::optional<SavedFilm> resumed;
  double timeout = 0;
};

/// Throws bad_input before any tracing, and after the files are written, whatever ended the work.
ExitStatus render_to_files(HeadlessRequest request);

}  // namespace smallptcl::inline render
