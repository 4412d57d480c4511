#include "probe/library.hpp"

#include <algorithm>
#include <filesystem>

#include "probe/family.hpp"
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

std::optional<std::string> read_embedded(const std::string& path) {
  const std::string plain = fs::path(path).lexically_normal().generic_string();
  const auto found = std::ranges::find(embedded_files(), plain, &EmbeddedFile::path);
  return found == embedded_files().end() ? std::nullopt : std::optional<std::string>(found->text);
}

std::vector<FamilyMember> members_in(const std::string& file) {
  std::error_code unreadable;  // read_file() names the cause
  if (fs::is_other(file, unreadable)) throw bad_input("{} is not a plain file", file);
  return members_of(read_file(protect_input(file), max_probe_file_bytes), file);
}

Probe users_probe(const FamilyMember& member, const std::string& file, bool may_expect_nothing) {
  Probe probe = parse_probe(member.text, file, {read_if_there, may_expect_nothing});
  probe.from_user = true;
  return probe;
}

void add(std::map<std::string, Probe>& probes, const std::string& suffix, const Probe& probe) {
  const std::string& file = probe.file;
  const auto [place, added] =
      probes.emplace("probe/" + fs::path(file).stem().string() + suffix, probe);
  if (!added && place->second.text != probe.text) {
    throw bad_input("{}: the name {} is taken by {}; rename the file", file, place->first,
                    place->second.file);
  }
}

}  // namespace

std::optional<std::string> read_if_there(const std::string& path) {
  std::error_code absent;
  if (!fs::is_regular_file(path, absent)) return std::nullopt;
  return read_file(protect_input(path), max_probe_memory_bytes);
}

Probe load_probe(const std::string& file, bool may_expect_nothing) {
  const std::vector<FamilyMember> members = members_in(file);
  if (!members[0].suffix.empty()) {
    throw bad_input(
        "{} holds a family; give its folder with --probes, and name a member, such as probe/{}{}",
        file, fs::path(file).stem().string(), members[0].suffix);
  }
  return users_probe(members[0], file, may_expect_nothing);
}

std::map<std::string, Probe> load_probes(const std::vector<std::string>& folders) {
  static const std::map<std::string, Probe> built_in = [] {
    std::map<std::string, Probe> probes;
    for (const EmbeddedFile& file : embedded_files()) {
      if (!file.path.starts_with("probes/") || !file.path.ends_with(".cl")) continue;
      const std::string path(file.path);
      for (const FamilyMember& member : members_of(file.text, path))
        add(probes, member.suffix, parse_probe(member.text, path, {read_embedded}));
    }
    return probes;
  }();
  std::map<std::string, Probe> probes;
  for (const std::string& folder : folders) {
    for (const std::string& file : probe_files_in(folder)) {
      for (const FamilyMember& member : members_in(file))
        add(probes, member.suffix, users_probe(member, file, false));
    }
  }
  // A user's file keeps its name when a later release has a probe of that name too.
  probes.insert(built_in.begin(), built_in.end());
  return probes;
}

}  // namespace smallptcl::inline probe
