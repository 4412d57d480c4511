#include "fuzz/probe_runner.hpp"

#include "probe/worker/requests.hpp"
#include "triage/switches.hpp"
#include "util/interrupt.hpp"

namespace smallptcl::fuzz {
namespace {

/// Drivers leak memory and files with each build.
constexpr std::size_t kernels_in_a_process = 1000;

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

Result ProbeRunner::run_with(const std::string& change, const Probe& probe, double time_share) {
  if (!run_.stop_reason().empty()) throw WorkAbandoned{};
  const Device device = with_variable(run_.device, change);
  const double timeout = run_.settings.timeout;
  // A miscompiled loop may spin on a GPU that others use, and no generated kernel needs long.
  const double run_seconds =
      timeout * (run_.is_gpu() ? (probe.steps.size() > 1 ? 0.5 : 0.25) : time_share);

  std::size_t& left = kernels_left_[change];
  Result result = slot_.attempt([&](WorkerSlot::Workers& workers) {
    Worker& worker = workers.try_emplace(change, device).first->second;
    if (left < probe.steps.size()) {
      worker.stop();
      left = kernels_in_a_process + probe.steps.size();
    }
    left -= probe.steps.size();
    Result own =
        run_probe(worker, probe, {timeout * time_share}, Programs::release, Deadline{run_seconds});
    if (lacks_resources(own)) workers.clear();
    return own;
  });
  if (!run_.is_gpu() && result.overran()) left = 0;
  if (lacks_resources(result) && change.find('=') == std::string::npos)
    result = slot_.check_now({"a generated probe", probe});
  return screened(probe, std::move(result));
}

Result ProbeRunner::screened(const Probe& probe, Result result) {
  if (run_.is_gpu() && result.verdict == Verdict::timeout && result.build_seconds > 0)
    throw GpuHang{probe.text, std::move(result)};
  if (!result.skipped) return result;
  if (!interrupted()) run_.stop(result.detail);
  throw WorkAbandoned{};
}

Result ProbeRunner::run(const Probe& probe, double time_share) {
  return run_with(optimisation_of(probe), probe, time_share);
}

std::vector<std::string> ProbeRunner::cures_of(const std::string& probe) {
  const Probe original = own_probe(probe);
  std::vector<std::string> changes = run_.known_defects.variables();
  if (optimisation_of(original).empty()) changes.emplace_back(unoptimised_option);
  std::erase_if(changes, [&](const std::string& change) {
    const Probe changed = change == unoptimised_option
                              ? own_probe(directive_text({"options", change}) + probe)
                              : original;
    return run_with(change, changed, 0.25).verdict != Verdict::pass;
  });
  return changes;
}

Result ProbeRunner::confirm(const std::string& probe, bool alone) {
  const Probe parsed = own_probe(probe);
  if (alone) return screened(parsed, slot_.check_now({"a generated probe", parsed}));
  kernels_left_.erase(optimisation_of(parsed));
  return run(parsed);
}

void ProbeRunner::after_failure(const Subject& subject) {
  if (!run_.is_gpu()) kernels_left_.erase(optimisation_of(own_probe(subject.probe)));
}

}  // namespace smallptcl::fuzz
