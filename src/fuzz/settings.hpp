#pragma once

#include <optional>

#include "fuzz/generator/features.hpp"

namespace smallptcl::fuzz {

struct FuzzSettings {
  std::string folder;
  Recipe recipe;
  double duration = 600;
  std::optional<std::uint64_t> count;  ///< of programs for each device, in place of the duration
  std::optional<std::uint64_t> first;  ///< in place of going on from the folder's last run
  std::size_t shard = 1, shards = 1;
  unsigned jobs = 0;
  double timeout = 20;         ///< for each build, and each run that is not a GPU's
  double reduce_seconds = 55;  ///< for each finding
  unsigned kept_duplicates = 3;
};

}  // namespace smallptcl::fuzz
