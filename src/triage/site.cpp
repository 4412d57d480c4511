#include "triage/site.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "util/text.hpp"
#include "worker/stack_trace.hpp"

namespace smallptcl::inline triage {
namespace {

std::string demangled(const std::string& symbol) {
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  const std::string whole = name ? name.get() : symbol;
  return whole.substr(0, whole.find('(', 1));
}

/// The first line with one of these words, from that word on if `from_word`.
std::string line_with(const std::string& log, std::initializer_list<const char*> words,
                      bool from_word) {
  for (const std::string& line : split(log, '\n')) {
    if (line.find("warning") != std::string::npos) continue;
    for (const char* word : words) {
      if (const std::size_t at = line.find(word); at != std::string::npos)
        return line.substr(from_word ? at : 0, 300);
    }
  }
  return {};
}

/// Numbers and quoted names differ from one program to the next.
std::string without_particulars(const std::string& message) {
  std::string general;
  bool quoted = false;
  for (const char each : message) {
    if (each == '\'') quoted = !quoted;
    if (each == '\'' || (!quoted && (each < '0' || each > '9'))) general += each;
  }
  return general;
}

}  // namespace

std::vector<std::string> top_frames(const std::string& log) {
  constexpr std::size_t most = 6;
  const std::size_t start = log.rfind(stack_trace_heading);
  if (start == std::string::npos) return {};
  std::vector<std::string> frames;
  // The second frame is the system's call of a signal handler. A driver's own handler may have come
  // first, so the fault lies below the last such call.
  std::vector<std::string> lines = split(log.substr(start + stack_trace_heading.size()), '\n');
  if (lines.size() > 1)
    lines.erase(lines.begin(), std::find(lines.rbegin(), lines.rend(), lines[1]).base());
  // Each line is "folder/library(symbol+offset)[address]", and any part but the last may be
  // missing.
  for (const std::string& line : lines) {
    const std::size_t open = line.rfind('(');
    const std::size_t plus = line.rfind('+');
    const std::size_t close = line.rfind(')');
    if (open >= plus || plus >= close || close == std::string::npos || frames.size() == most) break;
    const std::string path = line.substr(0, open);
    const std::string library = path.substr(path.rfind('/') + 1);
    // A driver loads a kernel's own code from the worker's scratch folder.
    if (library.starts_with("probe") ||
        glob_matches("*/smallptcl-" + std::string(16, '?') + "/*", path))
      break;
    const bool system =
        std::ranges::any_of(std::array{"libc.so", "libstdc++", "libgcc", "smallptcl"},
                            [&](const char* name) { return library.starts_with(name); });
    if (system) continue;
    frames.push_back(plus > open + 1 ? demangled(line.substr(open + 1, plus - open - 1))
                                     : library + line.substr(plus, close - plus));
  }
  return frames;
}

std::string site_of(const Result& result) {
  const std::string& log = result.log;
  if (result.verdict == Verdict::fail) return {};
  if (result.verdict == Verdict::timeout) return result.build_seconds > 0 ? "" : "the build";
  if (result.verdict == Verdict::build_error)
    return without_particulars(result.detail + ": " +
                               line_with(log, {"error", "Error", "ERROR"}, true));
  if (result.verdict == Verdict::api_error) {
    const std::string missing =
        line_with(log, {"undefined symbol", "Cannot find symbol", "Undefined external"}, true);
    // A GPU tells of a fault in the kernel's own code only when it is waited for.
    const bool waiting =
        result.detail.starts_with("clFinish") || result.detail.starts_with("clWaitForEvents");
    return !missing.empty() || waiting ? missing : result.detail;
  }
  if (std::string line = line_with(log, {"Assertion", "UNREACHABLE", "panicked at"}, true);
      !line.empty())
    return line;
  if (const std::string line = line_with(log, {"LLVM ERROR"}, true); !line.empty())
    return without_particulars(line.substr(0, line.find(':', 12)));
  // The C library finds a damaged heap long after the harm was done.
  if (!line_with(log, {"free()", "malloc", "corrupt", "munmap_chunk"}, false).empty()) return {};
  std::vector<std::string> frames = top_frames(log);
  // LLVM's own handler lets an abort go by without a trace, but then its last words say enough.
  const std::vector<std::string> lines = split(log, '\n');
  if (frames.empty() && !lines.empty() && result.detail.find("signal 6") != std::string::npos &&
      log.find(stack_trace_heading) == std::string::npos &&
      lines.back().find("warning") == std::string::npos)
    return without_particulars(lines.back().substr(0, 300));
  frames.resize(std::min<std::size_t>(frames.size(), 2));
  return join(frames, " < ");
}

}  // namespace smallptcl::inline triage
