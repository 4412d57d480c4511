#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace smallptcl::inline util {

enum class ExitStatus { good = 0, driver_fault = 1, bad_input = 2, nothing_tested = 3 };

/// Ends the command with one message and an exit status.
class Error : public std::runtime_error {
 public:
  Error(ExitStatus status, const std::string& message)
      : std::runtime_error(message), status_(status) {}
  ExitStatus status() const { return status_; }

 private:
  ExitStatus status_;
};

/// The error for bad usage, a bad input file or an output path that cannot be written.
template <class... Args>
Error bad_input(fmt::format_string<Args...> format, Args&&... args) {
  return {ExitStatus::bad_input, fmt::format(format, std::forward<Args>(args)...)};
}

/// Trouble of this program's or of the machine's, such as a full disk. It says nothing of a driver.
class HostError : public Error {
 public:
  explicit HostError(const std::string& message) : Error(ExitStatus::nothing_tested, message) {}
};

enum class Verdict {
  pass,
  fail,
  crash,
  timeout,
  build_error,
  api_error,
  unsupported,
  inconclusive
};

inline constexpr std::size_t verdict_count = static_cast<std::size_t>(Verdict::inconclusive) + 1;

/// The verdict as reports spell it, such as "build-error".
std::string_view to_string(Verdict verdict);

/// Whether the verdict counts against the driver.
constexpr bool is_fault(Verdict verdict) {
  return verdict != Verdict::pass && verdict != Verdict::unsupported &&
         verdict != Verdict::inconclusive;
}

/// A driver gave no result to judge. `unsupported` and `inconclusive` do not blame it.
class DriverError : public Error {
 public:
  DriverError(Verdict verdict, const std::string& message, std::string log = {})
      : Error(is_fault(verdict) ? ExitStatus::driver_fault : ExitStatus::nothing_tested, message),
        verdict_(verdict),
        log_(std::move(log)) {}
  Verdict verdict() const { return verdict_; }
  /// The build log, or what the driver printed. Untrusted text.
  const std::string& log() const { return log_; }

 private:
  Verdict verdict_;
  std::string log_;
};

}  // namespace smallptcl::inline util
