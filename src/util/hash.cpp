#include "util/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

namespace smallptcl::inline util {

Hash::Hash() : state_(XXH3_createState(), XXH3_freeState) { XXH3_64bits_reset(state_.get()); }

Hash& Hash::add(std::span<const std::byte> bytes) {
  XXH3_64bits_update(state_.get(), bytes.data(), bytes.size());
  return *this;
}

std::string Hash::hex() const { return fmt::format("{:016x}", XXH3_64bits_digest(state_.get())); }

}  // namespace smallptcl::inline util
