#include "fuzz/probe_runner.hpp"

#include "probe/worker/requests.hpp"
#include "util/interrupt.hpp"

namespace smallptcl::fuzz {
namespace {

/// Drivers leak memory and files with each build.
constexpr std::size_t kernels_in_a_process = 1000;

/// A miscompiled loop may spin, on a GPU that others use. No generated kernel needs a millisecond.
constexpr double gpu_run_seconds = 5;

/// Some drivers stay unoptimised once they have been asked, so those builds have a process apart.
std::string optimisation_of(const Probe& probe) {
  const bool unoptimised = probe.programs[0].options.find(unoptimised_option) != std::string::npos;
  return unoptimised ? unoptimised_option : "";
}

}  // namespace

Probe own_probe(const std::string& text) try {
  return parse_probe(text, "a generated probe");
} catch (const Error& error) {
  throw std::logic_error(error.what());
}

Result ProbeRunner::run_with(const std::string& change, const Probe& probe, double hurry) {
  if (!run_.stop_reason().empty()) throw Abandoned{};
  Device device = run_.device;
  if (const std::size_t equals = change.find('='); equals != std::string::npos)
    device.driver.variables[change.substr(0, equals)] = change.substr(equals + 1);
  UsedWorker& process = processes_.try_emplace(change, UsedWorker{Worker(device)}).first->second;
  if (process.kernels >= kernels_in_a_process) process = {Worker(device)};
  process.kernels += probe.steps.size();

  const double seconds = run_.settings.timeout * hurry;
  const double run_seconds = is_gpu() ? std::min(gpu_run_seconds, run_.settings.timeout) : seconds;
  const Result result = unless_skipped(slot_.attempt([&] {
    return run_probe(process.worker, probe, {seconds}, Programs::release, Deadline{run_seconds});
  }));
  if (!is_gpu() && result.detail.find("overwritten") != std::string::npos) process.worker.stop();
  return result;
}

Result ProbeRunner::unless_skipped(Result result) {
  if (!result.skipped) return result;
  if (!interrupted()) run_.stop(result.detail);
  throw Abandoned{};
}

Result ProbeRunner::run(const Probe& probe, double hurry) {
  return run_with(optimisation_of(probe), probe, hurry);
}

std::vector<std::string> ProbeRunner::cures_of(const std::string& probe) {
  const Probe original = own_probe(probe);
  std::vector<std::string> changes = run_.known_defects.variables();
  if (optimisation_of(original).empty()) changes.emplace_back(unoptimised_option);
  std::erase_if(changes, [&](const std::string& change) {
    Probe changed = original;
    if (change == unoptimised_option) changed.programs[0].options += " " + change;
    const Result result = run_with(change, changed, 0.25);
    if (has_hung_gpu(result)) run_.note_gpu_hang();
    return result.verdict != Verdict::pass;
  });
  return changes;
}

Result ProbeRunner::confirm(const std::string& probe, bool alone) {
  const Probe parsed = own_probe(probe);
  if (alone) return unless_skipped(slot_.check_now({"a generated probe", parsed}));
  processes_.erase(optimisation_of(parsed));
  return run(parsed);
}

void ProbeRunner::after_failure(const Subject& subject) {
  if (!is_gpu()) processes_.erase(optimisation_of(own_probe(subject.probe)));
}

bool ProbeRunner::has_hung_gpu(const Result& result) const {
  return is_gpu() && result.verdict == Verdict::timeout && result.build_seconds > 0;
}

}  // namespace smallptcl::fuzz
