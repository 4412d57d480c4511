#include "diagnose/intermediate_code.hpp"

#include <filesystem>
#include <set>

#include "triage/switches.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace smallptcl::inline diagnose {

namespace fs = std::filesystem;

std::map<std::string, std::string> intermediate_code(const Probe& probe, Device device,
                                                     double timeout) {
  constexpr std::string_view mark = "FOLDER";
  constexpr std::size_t most_bytes = std::size_t{64} << 20;
  const std::optional<DriverDump> dump = dump_of(device.info);
  if (!dump) return {};
  const ScratchFolder scratch;
  const std::string folder = scratch.environment().at(scratch_variable);
  for (std::string setting : dump->variables) {
    if (const std::size_t at = setting.find(mark); at != std::string::npos)
      setting.replace(at, mark.size(), folder);
    device = with_variable(device, setting);
  }
  const Result result = Replayer(device, timeout).run(probe);

  std::map<std::string, std::string> files;
  if (!dump->printed.empty() && !trim(result.log).empty()) files[dump->printed] = result.log;
  std::set<fs::path> paths;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder, error)) {
    if (entry.is_regular_file(error) && entry.file_size(error) <= most_bytes &&
        glob_matches(dump->files, entry.path().filename().string()))
      paths.insert(entry.path());
  }
  for (const fs::path& path : paths) {
    std::string name = path.filename().string();
    for (int twin = 2; files.contains(name); ++twin)
      name = fmt::format("{}-{}{}", path.stem().string(), twin, path.extension().string());
    files[name] = read_file(path.string(), most_bytes);
  }
  return files;
}

}  // namespace smallptcl::inline diagnose
