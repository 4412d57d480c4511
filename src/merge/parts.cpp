#include "merge/parts.hpp"

#include <algorithm>

namespace smallptcl::inline merge {

void add_new(std::vector<std::string>& all, const std::vector<std::string>& more) {
  for (const std::string& each : more) {
    if (std::ranges::count(all, each) == 0) all.push_back(each);
  }
}

void add_shards(std::optional<Shards>& all, const Shards& more, const std::string& path) {
  if (!all) all = Shards{more.count, {}};
  if (all->count != more.count) {
    throw bad_input("{} is of a run in {} shards, but an earlier report of one in {}", path,
                    more.count, all->count);
  }
  for (const std::size_t shard : more.held) {
    if (!all->held.insert(shard).second && more.count > 1)
      throw bad_input("{} has shard {}/{} a second time", path, shard, more.count);
  }
}

std::vector<std::size_t> JoinedListing::add(const DeviceList& more, Match match) {
  add_new(listing_.problems, more.problems);
  for (const DriverFailure& failure : more.failures) {
    if (std::ranges::count(listing_.failures, failure.describe(), &DriverFailure::describe) == 0)
      listing_.failures.push_back(failure);
  }
  std::vector<Device>& devices = listing_.devices;
  std::vector<std::size_t> places(more.devices.size(), SIZE_MAX);
  for (const Match round : {Match::by_name, Match::by_driver}) {
    for (std::size_t i = 0; i < places.size() && round <= match; ++i) {
      const Device& device = more.devices[i];
      for (std::size_t at = 0; at < devices.size() && places[i] == SIZE_MAX; ++at) {
        const bool named_alike = devices[at].info.name == device.info.name;
        if (!same_build(devices[at], device) || devices[at].info.kind != device.info.kind ||
            std::ranges::count(places, at) > 0 || (round == Match::by_name && !named_alike))
          continue;
        places[i] = at;
        if (!named_alike)
          add_new(warnings_, {fmt::format("a shard of device {} ran on {}", at, device.info.name)});
      }
    }
  }
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i] != SIZE_MAX) continue;
    places[i] = devices.size();
    devices.emplace_back(more.devices[i]).index = static_cast<std::uint32_t>(places[i]);
  }
  return places;
}

}  // namespace smallptcl::inline merge
