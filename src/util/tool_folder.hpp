// Running other programs, which only Linux can.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace smallptcl::inline util {

/// Whether a program of that name is on the PATH.
bool is_installed(const std::string& program);

/// A private folder in which they work. It goes with this object.
class ToolFolder {
 public:
  /// Throws HostError.
  ToolFolder();
  ToolFolder(const ToolFolder&) = delete;
  ToolFolder& operator=(const ToolFolder&) = delete;
  ~ToolFolder();

  std::string operator/(const std::string& name) const { return path_ + "/" + name; }

  /// True if it exits with 0. It is killed once `goes_on` gives false or this process ends, and
  /// none of its children outlives it. No shell sees the words.
  bool run(std::vector<std::string> words, const std::function<bool()>& goes_on) const;

  /// What the last one printed.
  std::string output() const;

 private:
  std::string path_;
};

}  // namespace smallptcl::inline util
