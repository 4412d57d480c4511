#include "diagnose/report/report.hpp"

#include <filesystem>

#include "diagnose/report/host_program.hpp"
#include "probe/library.hpp"
#include "report/commands.hpp"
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

constexpr const char* state_name = "reduction.json";

/// Names each member that a later run goes on from.
template <class AnyReduction, class Visit>
void for_state(AnyReduction& reduction, const Visit& visit) {
  visit("inputs", reduction.inputs);
  visit("source_changed", reduction.source_changed);
  visit("trials", reduction.trials);
  visit("seconds", reduction.seconds);
}

void write_reproducer(const fs::path& folder, const Reproducer& reproducer, const BugReport& bug) {
  make_folder(folder);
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
  write("build.log",
        without_home(is_fault(result.verdict) ? result.log : bug.diagnosis.result.log));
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
  for (const Resemblance& known : bug.diagnosis.resemblances) {
    if (!known.probe) continue;
    make_folder(top / "known");
    write_file((top / "known" / (known.id + ".cl")).string(), known.probe->text);
  }
  if (bug.reduction) {
    Json state{{"case", without_home(bug.diagnosis.name)}};
    for_state(*bug.reduction, [&](const char* key, const auto& member) { state[key] = member; });
    write_json((top / state_name).string(), state);
  }
  write_file((top / "report.md").string(),
             valid_utf8(diagnosis_markdown(bug)) +
                 (bug.finished ? ""
                               : "\n**This report is unfinished.** It has what was found before "
                                 "the run was stopped.\n"));
}

void write_intermediate_code(const std::string& folder, const BugReport& bug) {
  const fs::path place = fs::path(folder) / "ir";
  std::error_code absent;
  fs::remove_all(place, absent);
  for (const auto& [name, bytes] : bug.intermediate_code) {
    make_folder(place);
    write_file((place / name).string(), bytes);
  }
}

Reduction read_reduction(const std::string& folder, const std::string& case_name) try {
  const fs::path top(folder);
  std::error_code absent;
  if (!fs::exists(top / state_name, absent))
    throw bad_input("--resume: {} holds no reduction; begin one with --reduce", folder);
  const Json state = Json::parse(read_file((top / state_name).string(), 1 << 20));
  if (state.at("case") != valid_utf8(without_home(case_name))) {
    throw bad_input("--resume: {} holds the reduction of {}", folder,
                    state.at("case").get<std::string>());
  }
  Reduction reduction;
  for_state(reduction, [&](const char* key, auto& member) { state.at(key).get_to(member); });
  if (fs::exists(top / "unreduced", absent)) {
    reduction.best = {load_probe((top / "repro.cl").string())};
    reduction.best->probe.from_user = false;
  }
  return reduction;
} catch (const Json::exception& error) {
  throw bad_input("--resume: {} in {} is damaged: {}", state_name, folder, error.what());
}

}  // namespace smallptcl::inline diagnose
