#include "fuzz/probe_runner.hpp"

#include "probe/worker/requests.hpp"
#include "util/interrupt.hpp"

namespace smallptcl::fuzz {
namespace {

/// Drivers leak memory and files with each build.
constexpr std::size_t builds_in_a_process = 150;

/// A miscompiled loop may spin, on a GPU that others use. No generated kernel needs a millisecond.
constexpr double gpu_run_seconds = 5;

}  // namespace

Probe own_probe(const std::string& text) try {
  return parse_probe(text, "a generated probe");
} catch (const Error& error) {
  throw std::logic_error(error.what());
}

Result ProbeRunner::run_in(Worker& worker, Wear& wear, const Probe& probe, double hurry) const {
  // Some drivers stay unoptimised once they have been asked.
  const bool unoptimised = probe.programs[0].options.find(unoptimised_option) != std::string::npos;
  if (wear.builds >= builds_in_a_process || wear.unoptimised != unoptimised) {
    worker.stop();
    wear = {0, unoptimised};
  }
  wear.builds += probe.steps.size();
  const double seconds = run_.settings.timeout * hurry;
  const bool gpu = run_.device.info.kind == DeviceKind::gpu;
  Result result =
      run_probe(worker, probe, {seconds}, Programs::release,
                Deadline{gpu ? std::min(gpu_run_seconds, run_.settings.timeout) : seconds});
  if (result.detail.find("overwritten") != std::string::npos) worker.stop();
  return result;
}

Result ProbeRunner::unless_skipped(Result result) {
  if (!result.skipped) return result;
  if (!interrupted()) run_.stop(result.detail);
  throw Abandoned{};
}

Result ProbeRunner::run(const Probe& probe, double hurry) {
  if (!run_.stop_reason().empty()) throw Abandoned{};
  return unless_skipped(
      slot_.attempt([&](Worker& worker) { return run_in(worker, own_, probe, hurry); }));
}

std::vector<std::string> ProbeRunner::cures_of(const std::string& probe) {
  std::vector<std::string> changes = run_.known_defects.variables();
  if (probe.find(unoptimised_option) == std::string::npos) changes.emplace_back(unoptimised_option);
  std::erase_if(changes, [&](const std::string& change) {
    Probe changed = own_probe(probe);
    Device device = run_.device;
    if (change == unoptimised_option) {
      changed.programs[0].options += " " + change;
    } else {
      device.driver.variables[change.substr(0, change.find('='))] =
          change.substr(change.find('=') + 1);
    }
    Spare& spare = spares_.try_emplace(change, Spare{Worker(device)}).first->second;
    const Result result = unless_skipped(
        slot_.attempt([&](Worker&) { return run_in(spare.worker, spare.wear, changed, 0.5); }));
    if (has_hung_gpu(result)) run_.note_gpu_hang();
    return result.verdict != Verdict::pass;
  });
  return changes;
}

Result ProbeRunner::confirm(const std::string& probe) {
  distrust();
  return unless_skipped(slot_.check_now({"a generated probe", own_probe(probe)}));
}

bool ProbeRunner::has_hung_gpu(const Result& result) const {
  return run_.device.info.kind == DeviceKind::gpu && result.verdict == Verdict::timeout &&
         result.build_seconds > 0;
}

}  // namespace smallptcl::fuzz
