// Which known defect a finding seems to be.
#pragma once

#include "fuzz/triage/finding.hpp"
#include "triage/defects.hpp"

namespace smallptcl::fuzz {

class KnownDefects {
 public:
  explicit KnownDefects(const DeviceInfo& device);

  /// Settings, as NAME=VALUE, that cure a defect of any version of this driver.
  const std::vector<std::string>& variables() const { return variables_; }

  /// Fills in the finding's `known_defect` and `resemblance`.
  void identify(Finding& finding) const;

 private:
  struct Signature {
    std::string id, title, site;
    std::vector<std::string> cures, not_cures;
    std::vector<Constructs> triggers;  ///< any one will do
  };

  std::vector<Signature> defects_;
  std::vector<std::string> variables_;
};

}  // namespace smallptcl::fuzz
