// The folder of a run. Each finding is NAME.cl, with its record in state/NAME.json, so runs on
// other devices or shards can share the folder.
#pragma once

#include <filesystem>

#include "fuzz/schedule.hpp"
#include "fuzz/triage/finding.hpp"
#include "report/json.hpp"

namespace smallptcl::fuzz {

class Folder {
 public:
  /// Makes it. Throws bad_input, as do the others.
  explicit Folder(const std::string& path);

  /// Those of that device whose probes are still there, by name.
  std::vector<Finding> load_findings(const std::string& device) const;
  void save(const Finding& finding) const;
  /// Leaves the probe as it is.
  void save_record(const Finding& finding) const;
  void remove(const Finding& finding) const;
  /// As duplicates/ORIGINAL/NAME.cl, unless that folder holds `most` already.
  void save_duplicate(const Finding& duplicate, const std::string& original, unsigned most) const;

  Progress load_progress(const std::string& key) const;
  void save_progress(const std::string& key, const Progress& progress) const;

  std::string file_of(const Finding& finding) const {
    return (path_ / (finding.name + ".cl")).string();
  }

 private:
  /// Copies a probe that is not as it was written to NAME-edited-....cl.
  void keep_edits(const Finding& finding) const;
  std::string state_file(const std::string& name) const {
    return (path_ / "state" / (name + ".json")).string();
  }

  std::filesystem::path path_;
};

Json json_of(const Finding& finding);
/// The reverse, but for the name.
void read_finding(const Json& json, Finding& finding);

}  // namespace smallptcl::fuzz
