// The other programs that a reduction runs.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace smallptcl::inline reduce {

/// A private folder in which they work. It goes with this object.
class ExternalTools {
 public:
  /// Throws Error (nothing tested).
  ExternalTools();
  ExternalTools(const ExternalTools&) = delete;
  ExternalTools& operator=(const ExternalTools&) = delete;
  ~ExternalTools();

  bool has(const std::string& program) const;

  /// None if `cpp` refuses it.
  std::optional<std::string> preprocessed(const std::string& source) const;

  /// Laid out by clang-format, or as it was if that is missing.
  std::string formatted(const std::string& source) const;

  /// Runs C-Vise, which asks `counts` about each candidate, for as long as `goes_on`. True if it
  /// came to its own end.
  bool run_cvise(const std::string& source, const std::function<bool(const std::string&)>& counts,
                 const std::function<bool()>& goes_on) const;

 private:
  /// True if it exits with 0. It is killed once `wait`, which should take a moment, gives false.
  bool run(std::vector<std::string> words, const std::function<bool()>& wait = {}) const;

  std::string folder_;
};

}  // namespace smallptcl::inline reduce
