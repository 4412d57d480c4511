// What data/defects.toml says of a device's driver.
#pragma once

#include "fuzz/triage/finding.hpp"
#include "opencl/capabilities.hpp"

namespace smallptcl::fuzz {

inline constexpr const char* unoptimised_option = "-cl-opt-disable";

class KnownDefects {
 public:
  explicit KnownDefects(const DeviceInfo& device);

  /// Settings, as NAME=VALUE, that cure a defect of any version of this driver.
  const std::vector<std::string>& variables() const { return variables_; }

  /// Fills in the finding's `known_defect` and `resemblance`.
  void identify(Finding& finding) const;

 private:
  struct Defect {
    std::string id, title, site;
    std::vector<std::string> cures, not_cures;
    std::vector<Constructs> triggers;  ///< any one will do
  };

  std::vector<Defect> defects_;
  std::vector<std::string> variables_;
};

}  // namespace smallptcl::fuzz
