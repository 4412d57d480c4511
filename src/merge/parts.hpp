// What joining the reports of any kind takes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/saved.hpp"

namespace smallptcl::inline merge {

/// Adds the items that are not there yet.
void add_new(std::vector<std::string>& all, const std::vector<std::string>& more);

/// Adds the shards of the report at `path`. Throws bad_input if it is of another division, or
/// repeats a shard. Runs that were not divided may repeat.
void add_shards(std::optional<Shards>& all, const Shards& more, const std::string& path);

/// The devices and drivers of several reports.
class JoinedListing {
 public:
  /// When a device of one report is taken for that of another. Each needs the same build of the
  /// same driver; shards may run on machines whose devices have other names.
  enum class Match { never, by_name, by_driver };

  /// Gives the index of each of its devices in listing().
  std::vector<std::size_t> add(const DeviceList& more, Match match);

  const DeviceList& listing() const { return listing_; }
  /// One for each device that has been taken for one of another name.
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  DeviceList listing_;
  std::vector<std::string> warnings_;
};

}  // namespace smallptcl::inline merge
