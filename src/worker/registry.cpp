#include "worker/registry.hpp"

#include <algorithm>
#include <filesystem>

#include "util/environment.hpp"
#include "util/error.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace smallptcl::inline worker {
namespace {

namespace fs = std::filesystem;

/// An .icd file names a library on its first line.
std::string library_in(const std::string& icd_file) {
  const std::string text = read_file(icd_file, 65'536);
  std::string library(trim(text.substr(0, text.find('\n'))));
  if (library.empty()) throw bad_input("{} names no library", icd_file);
  return library;
}

#ifndef _WIN32
std::vector<fs::path> icd_files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (entry.path().extension() == ".icd") files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

/// "libpocl" for "/usr/lib/libpocl.so.2.10.0".
std::string family_of(const std::string& library) {
  const std::string name = fs::path(library).filename().string();
  return name.substr(0, name.find('.'));
}
#endif

}  // namespace

#ifdef _WIN32
Registry read_registry() { return {.libraries = {windows_loader}}; }

std::vector<std::string> other_known_libraries(const std::vector<std::string>&) { return {}; }
#else
Registry read_registry() {
  Registry registry{.libraries = split(environment_value("OCL_ICD_FILENAMES"), ':')};
  std::string folder = environment_value("OPENCL_VENDOR_PATH");
  if (folder.empty()) folder = "/etc/OpenCL/vendors";
  const std::string vendors = environment_value("OCL_ICD_VENDORS");
  registry.place = vendors.empty() ? folder : vendors + " (OCL_ICD_VENDORS)";

  std::vector<fs::path> files;
  std::error_code error;
  if (vendors.empty() || fs::is_directory(vendors, error)) {
    files = icd_files_in(vendors.empty() ? folder : vendors);
  } else if (vendors.ends_with(".icd")) {
    const fs::path in_folder = fs::path(folder) / vendors;
    files.push_back(fs::exists(in_folder, error) ? in_folder : fs::path(vendors));
  } else {
    registry.libraries.push_back(vendors);
  }
  for (const fs::path& file : files) {
    try {
      const std::string library = library_in(file.string());
      if (std::ranges::count(registry.libraries, library) == 0) {
        registry.libraries.push_back(library);
      }
    } catch (const Error& problem) {
      registry.problems.emplace_back(problem.what());
    }
  }
  return registry;
}

std::vector<std::string> other_known_libraries(const std::vector<std::string>& registered) {
  std::vector<std::string> known{"libnvidia-opencl.so.1",
                                 "libamdocl64.so",
                                 "/opt/rocm/lib/libamdocl64.so",
                                 "/usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so",
                                 "libintelocl.so",
                                 "libpocl.so.2",
                                 "libRusticlOpenCL.so.1",
                                 "/usr/lib/oclgrind/liboclgrind-rt-icd.so"};
  std::erase_if(known, [&](const std::string& library) {
    return std::ranges::count(registered, family_of(library), family_of) > 0;
  });
  return known;
}
#endif

std::string runtime_beside(const std::string& library) {
  const fs::path folder = fs::path(library).parent_path();
  if (folder.empty()) return {};
  for (const fs::path& place : {folder, folder.parent_path()}) {
    std::error_code error;
    if (fs::exists(place / "libstdc++.so.6", error)) return (place / "libstdc++.so.6").string();
  }
  return {};
}

std::string resolve_library(const std::string& given) {
  if (given.ends_with(".icd")) return library_in(given);
  std::error_code error;
  if (fs::is_regular_file(given, error)) return fs::absolute(given).string();
  if (given.empty() || fs::path(given).has_parent_path() || fs::exists(given, error)) {
    throw bad_input("--icd: there is no driver library at '{}'", given);
  }
  return given;
}

}  // namespace smallptcl::inline worker
