#include "opencl/spirv.hpp"

#include <algorithm>
#include <optional>

#include "opencl/program_source.hpp"
#include "util/files.hpp"
#include "util/interrupt.hpp"
#include "util/stopwatch.hpp"
#include "util/text.hpp"
#include "util/tool_folder.hpp"

namespace smallptcl::inline opencl {
namespace {

using Words = std::vector<std::string>;

/// The translator reads the bitcode of its own LLVM, so the two are taken with one suffix.
const std::optional<std::string>& tool_suffix() {
  static const auto found = []() -> std::optional<std::string> {
    for (int version = 30; version >= 13 && is_installed("spirv-val"); --version) {
      std::string suffix = version == 13 ? "" : fmt::format("-{}", version);
      if (is_installed("clang" + suffix) && is_installed("llvm-spirv" + suffix)) return suffix;
    }
    return std::nullopt;
  }();
  return found;
}

/// Left alone, Clang takes the target to have every feature and extension.
std::string claims_of(const DeviceInfo& device) {
  std::string list = "-cl-ext=-all";
  for (const Words* names : {&device.features, &device.extensions}) {
    for (const std::string& name : *names) {
      if (leading_name(name) == name) list += ",+" + name;
    }
  }
  return list;
}

std::string translate(const std::string& unit, const std::string& options,
                      const DeviceInfo& device) {
  const ToolFolder folder;
  const auto run = [&](const Words& words) {
    const Stopwatch watch;
    if (folder.run(words, [&] { return watch.seconds() < 120 && !interrupted(); })) return;
    if (interrupted()) throw Interrupted();
    throw DriverError(Verdict::inconclusive, words[0] + " failed, which says nothing of the driver",
                      folder.output());
  };
  const std::string suffix = tool_suffix().value_or("");
  run({"clang" + suffix, "-dumpversion"});
  Words clang = split(
      "-c -emit-llvm -O1 -Xclang -disable-llvm-passes -fno-builtin -fno-finite-loops -o unit.bc",
      ' ');
  clang.insert(clang.begin(),
               {"clang" + suffix, "-target", device.pointer_bytes == 4 ? "spir" : "spir64",
                "-Xclang", claims_of(device), "unit.cl"});
  // Clang 15 has opaque pointers before its translator does.
  if (folder.output().starts_with("15."))
    clang.insert(clang.end(), {"-Xclang", "-no-opaque-pointers"});
  const Words given = split(options, ' ');
  for (std::size_t i = 0; i < given.size(); ++i) {
    const std::string option =
        given[i] == "-D" && i + 1 < given.size() ? "-D" + given[++i] : given[i];
    if (option != "-D" && (option.starts_with("-D") || option.starts_with("-cl-")))
      clang.push_back(option);
  }
  write_file(folder / "unit.cl", made_unique(unit));
  run(clang);
  const bool exact = unit.find("FP_CONTRACT OFF") != std::string::npos;
  run({"llvm-spirv" + suffix, "unit.bc", "-o", "unit.spv",
       "--spirv-max-version=" + std::min<std::string>(device.spirv_version, "1.3"),
       exact ? "--spirv-fp-contract=off" : "--spirv-fp-contract=on"});
  run({"spirv-val", "unit.spv"});
  return read_file(folder / "unit.spv", std::size_t{1} << 28);
}

}  // namespace

Lack lack_of_spirv_tools() {
  if (tool_suffix()) return {};
  return {
      "SPIR-V is made on Linux with clang, the llvm-spirv of its version, and spirv-val; on Debian "
      "12, install clang-15, llvm-spirv-15 and spirv-tools"};
}

std::string to_spirv(const std::string& unit, const std::string& options,
                     const DeviceInfo& device) {
  lack_of_spirv_tools().refuse();
  // One case asks for the same module with each of its pictures.
  thread_local std::pair<std::string, std::string> last;
  const std::string key = join({unit, options, device.name, device.driver_version}, "\n");
  if (last.first != key) last = {key, translate(unit, options, device)};
  return last.second;
}

}  // namespace smallptcl::inline opencl
