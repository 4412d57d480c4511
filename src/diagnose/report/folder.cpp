#include "diagnose/report/report.hpp"

#include <filesystem>

#include "diagnose/report/host_program.hpp"
#include "report/json.hpp"
#include "util/files.hpp"

namespace smallptcl::inline diagnose {
namespace {

namespace fs = std::filesystem;

std::string binary_name(std::size_t index, std::string_view binary) {
  const bool ptx = binary.find("\n.target sm_") != std::string_view::npos;
  return fmt::format("program{}.{}", index == 0 ? "" : std::to_string(index + 1),
                     ptx ? "ptx" : "bin");
}

void write_reproducer(const fs::path& folder, const Reproducer& reproducer, const BugReport& bug) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw bad_input("cannot make the folder {}: {}", folder.string(), error.message());
  const auto write = [&](const std::string& name, std::string_view bytes) {
    write_file((folder / name).string(), bytes);
  };
  const Probe& probe = reproducer.probe;
  const Result& result = reproducer.result;
  write("repro.cl", probe.text.empty() ? to_text(probe) : probe.text);
  Probe translated = probe;
  for (ProgramSource& program : translated.programs) {
    if (!program.spirv) continue;
    program.module = for_device(program, bug.diagnosis.device.info).module;
    write(fmt::format("program{}.spv", &program - translated.programs.data() + 1), program.module);
  }
  write("repro.c", host_program(translated, bug.diagnosis.device.info.name, bug.timeout));
  write("build.log", is_fault(result.verdict) ? result.log : bug.diagnosis.result.log);
  for (std::size_t i = 0; i < reproducer.binaries.size(); ++i) {
    std::string_view binary = reproducer.binaries[i];
    const std::string name = binary_name(i, binary);
    // The driver ends its text as a C string, which would make tools take the file for binary.
    if (name.ends_with(".ptx")) binary = binary.substr(0, binary.find('\0'));
    write(name, binary);
  }
}

}  // namespace

void require_fresh_folder(const std::string& folder) {
  if (folder.empty()) throw bad_input("-o needs a folder's name");
  std::error_code error;
  if (fs::is_directory(folder, error) && !fs::is_empty(folder, error)) {
    throw bad_input("{} is not empty; name a new folder, or an empty one", folder);
  }
  require_writable_folder(folder);
}

void write_folder(const std::string& folder, const BugReport& bug) {
  const fs::path top(folder);
  const Reproducer& first = bug.diagnosis.reproducer;
  if (bug.reduction && bug.reduction->best) {
    std::error_code error;
    if (!fs::exists(top / "unreduced", error)) {
      write_reproducer(top / "unreduced", first, bug);
      for (std::size_t i = 0; i < first.binaries.size(); ++i) {
        fs::remove(top / binary_name(i, first.binaries[i]), error);
      }
    }
    write_reproducer(top, *bug.reduction->best, bug);
  } else {
    write_reproducer(top, first, bug);
  }
  write_file((top / "report.md").string(), valid_utf8(diagnosis_markdown(bug)));
}

}  // namespace smallptcl::inline diagnose
