#include "probe/library.hpp"

#include <algorithm>
#include <filesystem>

#include "util/embedded.hpp"
#include "util/files.hpp"

namespace smallptcl::inline probe {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> probe_files_in(const std::string& folder) {
  std::vector<std::string> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const std::string path = entry->path().string();
    // Editors and archivers leave hidden files with the same extension.
    const bool hidden = entry->path().filename().string().starts_with('.');
    if (!hidden && extension_of(path) == ".cl") files.push_back(path);
  }
  if (error) throw bad_input("cannot read the folder {}: {}", folder, error.message());
  if (files.empty()) throw bad_input("the folder {} has no .cl file", folder);
  std::ranges::sort(files);
  return files;
}

void add(std::map<std::string, Probe>& probes, const Probe& probe) {
  const std::string& file = probe.file;
  const auto [place, added] = probes.emplace("probe/" + fs::path(file).stem().string(), probe);
  if (!added && place->second.text != probe.text) {
    throw bad_input("{}: the name {} is taken by {}; rename the file", file, place->first,
                    place->second.file);
  }
}

}  // namespace

Probe load_probe(const std::string& file) {
  std::error_code unreadable;  // read_file() names the cause
  if (fs::is_other(file, unreadable)) throw bad_input("{} is not a plain file", file);
  Probe probe = parse_probe(read_file(file, max_probe_file_bytes), file);
  probe.from_user = true;
  return probe;
}

std::map<std::string, Probe> load_probes(const std::vector<std::string>& folders) {
  std::map<std::string, Probe> probes;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with("probes/"))
      add(probes, parse_probe(file.text, std::string(file.path)));
  }
  for (const std::string& folder : folders) {
    for (const std::string& file : probe_files_in(folder)) add(probes, load_probe(file));
  }
  return probes;
}

}  // namespace smallptcl::inline probe
