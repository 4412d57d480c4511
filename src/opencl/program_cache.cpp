#include "opencl/program_cache.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>

#include "util/environment.hpp"
#include "util/files.hpp"
#include "util/hash.hpp"
#include "util/text.hpp"

namespace smallptcl::inline opencl {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_entries = 64;
constexpr std::string_view entry_suffix = ".clbin";

/// The file's name, and what changes when it is rebuilt.
std::string stamp_of(const std::string& file) {
  std::error_code gone;
  return fmt::format("{} {} {} {}\n", fs::file_size(file, gone),
                     fs::last_write_time(file, gone).time_since_epoch().count(),
                     Hash().add(fs::canonical(file, gone).string()).hex(), file);
}

std::string key_of(const DeviceContext& device, const ProgramSource& source) {
  const DeviceInfo& info = device.info;
  Hash hash;
  // Driver engineers rebuild a driver, or set its variables, without changing its version.
  for (const std::string& part :
       {source.units.at(0), source.options, info.name, info.platform, info.version,
        info.driver_version, stamp_of(driver_file(device.device()))}) {
    hash.add(part).add("\n\n");
  }
  const std::map<std::string, std::string> known = driver_variables();
  for (const auto& [name, value] : environment()) {
    if (known.contains(name) || name.find("CL") != std::string::npos) {
      hash.add(name).add("=").add(value).add("\n");
    }
  }
  return hash.hex();
}

// An entry is a checksum of the rest, the stamps of all libraries that were loaded once the program
// was built, a zero byte, and the binary. Many drivers load their compiler only when they need it.

bool is_current(const std::string& stamp) {
  std::size_t name = 0;
  for (int field = 0; field < 3; ++field) name = stamp.find(' ', name) + 1;
  return stamp_of(stamp.substr(name)) == stamp + "\n";
}

std::optional<BuiltProgram> fetch(const DeviceContext& device, const ProgramSource& source,
                                  const std::string& path,
                                  const std::function<void()>& before_binary) {
  try {
    // Drivers crash on a damaged binary, so they are never shown one.
    const std::string entry = read_file(path, std::size_t{1} << 28);
    const std::string rest = entry.substr(std::min(Hash::digits, entry.size()));
    if (!entry.starts_with(Hash().add(rest).hex())) return std::nullopt;
    const std::size_t end = rest.find('\0');
    if (!std::ranges::all_of(split(rest.substr(0, end), '\n'), is_current)) return std::nullopt;
    before_binary();
    return load_binary(device, rest.substr(end + 1), options_for(source, device.info));
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

void drop_oldest(const fs::path& folder) {
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == entry_suffix)
      entries.emplace_back(entry.last_write_time(), entry);
  }
  std::ranges::sort(entries, std::greater{});
  for (std::size_t i = most_entries; i < entries.size(); ++i) fs::remove(entries[i].second);
}

void store(const cl::Program& program, const fs::path& path) try {
  fs::create_directories(path.parent_path());
  const std::string binary = binary_of(program);
  std::string rest;
  for (const std::string& library : loaded_libraries()) rest += stamp_of(library);
  rest += '\0' + binary;
  write_file(path.string(), Hash().add(rest).hex() + rest);
  drop_oldest(path.parent_path());
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the cache is done without
}

}  // namespace

fs::path program_cache_folder() {
  // A layer may change what is built, and must see every build.
  if (!environment_value("OPENCL_LAYERS").empty()) return {};
  if (const std::string own = environment_value("SMALLPTCL_CACHE"); !own.empty()) {
    return own == "off" ? "" : own;
  }
  const fs::path cache = user_cache_folder();
  return cache.empty() ? cache : cache / "programs";
}

BuiltProgram build_cached(const DeviceContext& device, const ProgramSource& source,
                          const std::function<void()>& before_binary) {
  const fs::path folder = program_cache_folder();
  // Some variants are about how they are built.
  if (folder.empty() || source.reload || source.spirv || source.units.size() > 1) {
    return build_program(device, source);
  }
  const fs::path path = folder / (key_of(device, source) + std::string(entry_suffix));
  if (const auto cached = fetch(device, source, path.string(), before_binary)) return *cached;
  BuiltProgram built = build_program(device, source);
  before_binary();
  store(built.program, path);
  return built;
}

}  // namespace smallptcl::inline opencl
