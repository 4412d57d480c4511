#include "device/program_cache.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>

#include "core/environment.hpp"
#include "core/files.hpp"
#include "core/hash.hpp"

namespace smallptcl {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_entries = 64;
constexpr std::size_t checksum_size = 16;
constexpr std::string_view suffix = ".clbin";

/// Empty for no cache.
fs::path cache_folder() {
  // A layer may change what is built, and must see every build.
  if (!environment_value("OPENCL_LAYERS").empty()) return {};
  if (const std::string own = environment_value("SMALLPTCL_CACHE"); !own.empty()) {
    return own == "off" ? "" : own;
  }
#ifdef _WIN32
  const fs::path base = environment_value("LOCALAPPDATA");
#else
  fs::path base = environment_value("XDG_CACHE_HOME");
  if (!base.is_absolute()) base = fs::path(environment_value("HOME")) / ".cache";
#endif
  return base.is_absolute() ? base / "smallptcl" / "programs" : fs::path();
}

std::string key_of(const DeviceContext& device, const ProgramSource& source) {
  const DeviceInfo& info = device.info;
  Hash hash;
  // Driver engineers rebuild a driver, or set its variables, without changing its version.
  for (const std::string& part :
       {source.units.at(0), source.options, info.name, info.platform, info.version,
        info.driver_version, driver_file_stamp(device.device())}) {
    hash.add(part).add("\n\n");
  }
  for (const auto& [name, value] : environment()) {
    if (name.find("CL") != std::string::npos) hash.add(name).add("=").add(value).add("\n");
  }
  return hash.hex();
}

std::optional<BuiltProgram> fetch(const DeviceContext& device, const ProgramSource& source,
                                  const std::string& path) {
  try {
    // Drivers crash on a damaged binary, so they are never shown one.
    const std::string entry = read_file(path, std::size_t{1} << 28);
    const std::string binary = entry.substr(std::min(checksum_size, entry.size()));
    if (!entry.starts_with(Hash().add(binary).hex())) return std::nullopt;
    return load_binary(device, binary, source.options);
  } catch (const Error&) {
    return std::nullopt;
  } catch (const cl::Error&) {
    return std::nullopt;
  }
}

void drop_oldest(const fs::path& folder) {
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == suffix) entries.emplace_back(entry.last_write_time(), entry);
  }
  std::ranges::sort(entries, std::greater{});
  for (std::size_t i = most_entries; i < entries.size(); ++i) fs::remove(entries[i].second);
}

bool store(const cl::Program& program, const fs::path& path) {
  try {
    fs::create_directories(path.parent_path());
    const std::string binary = binary_of(program);
    write_file(path.string(), Hash().add(binary).hex() + binary);
    drop_oldest(path.parent_path());
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace

BuiltProgram build_cached(const DeviceContext& device, const ProgramSource& source) {
  const fs::path folder = cache_folder();
  // Some variants are about how they are built.
  if (folder.empty() || source.reload || source.units.size() > 1) {
    return build_program(device, source);
  }
  const fs::path path = folder / (key_of(device, source) + std::string(suffix));
  if (const auto cached = fetch(device, source, path.string())) return *cached;
  BuiltProgram built = build_program(device, source);
  store(built.program, path);
  return built;
}

}  // namespace smallptcl
