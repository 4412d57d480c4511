#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/device_info.hpp"

namespace smallptcl {

/// The list that --expect reads: on each line `driver | version | case`, each a glob.
class KnownFailures {
 public:
  KnownFailures() = default;
  /// `path` is for messages. Throws bad_input with the line and the cause.
  KnownFailures(std::string_view text, const std::string& path);

  /// The driver's glob is tried on the names of the platform and of the device.
  bool lists(const DeviceInfo& device, std::string_view case_name) const;

 private:
  struct Entry {
    std::string driver, version, case_name;
  };
  std::vector<Entry> entries_;
};

}  // namespace smallptcl
