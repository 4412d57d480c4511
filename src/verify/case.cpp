#include "verify/case.hpp"

#include "probe/worker/requests.hpp"
#include "util/stopwatch.hpp"
#include "verify/tracer_case.hpp"

namespace smallptcl::inline verify {

Result run_case(const Case& test, Worker& worker, const CaseSettings& settings) {
  const Stopwatch watch;
  Result result{Verdict::unsupported, "this program was built without a window"};
  if (const auto* const tracer = std::get_if<TracerCase>(&test.what)) {
    result = run_tracer_case(*tracer, worker, settings);
  } else if (const auto* const probe = std::get_if<Probe>(&test.what)) {
    result = run_probe(worker, *probe, {settings.timeout}, Programs::release);
    if (result.verdict == Verdict::fail && !result.contents.empty() && !probe->rule.empty()) {
      result.detail += ". The rule: " + probe->rule;
    }
  } else {
#ifdef SMALLPTCL_WINDOW
    result = try_sharing(worker.device(), std::get<Route>(test.what), settings.timeout);
#endif
  }
  result.seconds = watch.seconds();
  return result;
}

}  // namespace smallptcl::inline verify
