#include "campaign/probes.hpp"

#include <algorithm>
#include <filesystem>

#include "core/embedded.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "judge/probe_memory.hpp"
#include "worker/probe_requests.hpp"

namespace smallptcl {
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

void add(std::map<std::string, Probe>& probes, const std::string& file, std::string_view text) {
  const Probe probe = parse_probe(text, file);
  const auto [place, added] = probes.emplace("probe/" + fs::path(file).stem().string(), probe);
  if (!added && place->second.text != probe.text) {
    throw bad_input("{}: the name {} is taken by {}; rename the file", file, place->first,
                    place->second.file);
  }
}

bool is_built_in(const Probe& probe) {
  return std::ranges::any_of(embedded_files(),
                             [&](const EmbeddedFile& file) { return file.text == probe.text; });
}

void check_probe(const Probe& probe, Rig& rig, Finding& finding) {
  finding.source = probe.text;
  std::vector<std::string> options;
  for (const ProgramSource& program : probe.programs) {
    if (!program.options.empty()) options.push_back(program.options);
  }
  finding.options = join(options, "; ");
  finding.log = build_probe(rig.worker, probe, rig.deadline);

  std::vector<std::string> contents;
  try {
    contents = run_probe(rig.worker, probe, rig.deadline, Programs::release);
  } catch (const Error& error) {
    if (error.status() != ExitStatus::bad_input || !is_built_in(probe)) throw;
    throw DriverError(Verdict::api_error, error.what());  // it is the driver that has miscounted
  }
  finding.log += rig.worker.output();

  finding.detail = faults_in(probe, contents);
  finding.verdict = finding.detail.empty() ? Verdict::pass : Verdict::fail;
  if (!finding.detail.empty() && !probe.rule.empty()) finding.detail += ". The rule: " + probe.rule;
}

}  // namespace

std::string faults_in(const Probe& probe, const std::vector<std::string>& contents) {
  std::vector<std::string> faults;
  for (std::size_t i = 0; i < contents.size(); ++i) {
    const ProbeMemory& memory = probe.memory[i];
    std::string fault = judge_memory(memory.name, memory.expected, contents[i], memory.guard());
    if (!fault.empty()) faults.push_back(std::move(fault));
  }
  return join(faults, "; ");
}

Case probe_case(const std::string& name, Probe probe) {
  return {name, [kept = std::make_shared<Probe>(std::move(probe))](Rig& rig, Finding& finding) {
            check_probe(*kept, rig, finding);
          }};
}

std::map<std::string, Probe> load_probes(const std::vector<std::string>& folders) {
  std::map<std::string, Probe> probes;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with("kernels/probes/")) add(probes, std::string(file.path), file.text);
  }
  for (const std::string& folder : folders) {
    for (const std::string& file : probe_files_in(folder)) {
      std::error_code unreadable;  // read_file() names the cause
      if (fs::is_other(file, unreadable)) throw bad_input("{} is not a plain file", file);
      add(probes, file, read_file(file, max_probe_file_bytes));
    }
  }
  return probes;
}

}  // namespace smallptcl
