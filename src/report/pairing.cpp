#include "report/pairing.hpp"

#include <algorithm>

namespace smallptcl::inline report {
namespace {

constexpr int most_likeness = 11;

int likeness(const Device& one, const Device& other) {
  if (one.info.platform != other.info.platform || one.info.kind != other.info.kind) return 0;
  return 1 + (one.info.identity == other.info.identity ? 1 : 0) +
         2 * ((one.info.name == other.info.name ? 2 : 0) +
              (one.info.driver_version == other.info.driver_version ? 1 : 0) +
              (one.driver.library == other.driver.library ? 1 : 0));
}

}  // namespace

std::vector<std::optional<std::size_t>> pair_devices(const std::vector<Device>& before,
                                                     const std::vector<Device>& after) {
  std::vector<std::optional<std::size_t>> partners(before.size());
  const int least = before.size() == 1 && after.size() == 1 ? 0 : 1;
  for (int wanted = most_likeness; wanted >= least; --wanted) {
    for (std::size_t i = 0; i < before.size(); ++i) {
      for (std::size_t j = 0; j < after.size() && !partners[i]; ++j) {
        if (likeness(before[i], after[j]) == wanted &&
            std::ranges::count(partners, std::optional(j)) == 0)
          partners[i] = j;
      }
    }
  }
  return partners;
}

}  // namespace smallptcl::inline report
