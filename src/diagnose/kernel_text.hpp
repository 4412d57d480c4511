#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "probe/probe.hpp"
#include "reduce/tokens.hpp"

namespace smallptcl::inline diagnose {

/// What a kernel's parameter points to.
struct Pointee {
  std::optional<ValueType> type;  ///< none for a struct, or a type that cannot be told
  std::size_t width = 1;          ///< the scalars in one element
  bool writable = false;
};

/// What can be told of a kernel from its words, without a compiler.
class KernelText {
 public:
  explicit KernelText(std::string_view source);
  explicit KernelText(const Probe& probe);

  /// The first word outside comments that matches; empty if none does.
  std::string word_like(std::string_view glob) const;

  /// The first atomic function whose outcome depends on the order of work-items: an exchange, or
  /// one whose result is used. Empty if there is none.
  std::string order_dependent_atomic() const;

  Pointee pointee(const std::string& kernel, std::size_t position) const;

 private:
  Tokens code_, macros_;
  std::map<std::string, std::string> aliases_;  ///< of typedef and #define, for a single word
};

}  // namespace smallptcl::inline diagnose
