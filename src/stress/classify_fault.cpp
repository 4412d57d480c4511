#include "stress/classify_fault.hpp"

#include <set>

#include "compare/bitwise.hpp"

namespace smallptcl::inline stress {
namespace {

/// Equal for two failures only if the driver did the same wrong thing.
std::string signature_of(const Result& failure) {
  const bool filmed = !failure.actual.pixels.empty();
  return filmed ? digest_of(failure.actual.pixels) : std::string(to_string(failure.verdict));
}

/// Counts the reruns of one round into the fault, and says whether all failed in one way.
bool rerun(StressFault& fault, const Round& round, const RoundContext& context) {
  // Each rerun of a hang takes the whole timeout, and may take a display with it.
  const std::uint32_t wanted = fault.result.verdict == Verdict::timeout ? 1 : 3;
  std::set<std::string> ways;
  fault.reruns = fault.failed_reruns = 0;
  for (; fault.reruns < wanted; ++fault.reruns) {
    context.worker.stop();
    const std::optional<Result> again = attempt(context, round).failure;
    if (!again || !is_fault(again->verdict)) continue;
    ++fault.failed_reruns;
    ways.insert(signature_of(*again));
  }
  return fault.failed_reruns == wanted && ways.size() == 1;
}

}  // namespace

Attempt attempt(const RoundContext& context, const Round& round) {
  Attempt outcome;
  RoundResult& result = outcome.result;
  try {
    result = run_round(context.worker, round, context.timeouts, context.on_beat);
  } catch (const DriverError& error) {
    outcome.failure = Result().take(error);
    return outcome;
  }
  if (!result.wrong_film.empty()) {
    const KnownJob& known = round.jobs[result.wrong_job];
    Film film(known.job.scene.whole_image(), known.job.scene.quantum);
    film.samples = known.samples;
    film.pixels = std::move(result.wrong_film);
    outcome.failure = {
        .verdict = Verdict::fail, .detail = result.wrong_place, .actual = std::move(film)};
  } else if (!result.lost_by.empty()) {
    outcome.failure = {Verdict::api_error,
                       result.lost_by + ", and the device has refused all work since"};
  }
  if (outcome.failure) {
    outcome.failure->log = context.worker.output();
    context.worker.stop();
  }
  return outcome;
}

void add_expected_film(Result& failure, const KnownJob& known) {
  if (failure.actual.pixels.empty()) return;
  failure.expected = expected_film(known.job, known.samples, 0);
  const FilmDifference difference = compare_bits(failure.expected, failure.actual);
  if (difference.same() || digest_of(failure.expected.pixels) != known.digest) {
    throw HostError(
        "the host got two results for one job, so its own processor or memory is faulty");
  }
  failure.detail += (failure.detail.empty() ? "" : ", ") + difference.describe();
}

void classify_fault(StressFault& fault, const Round& round, const RoundContext& context,
                    const std::optional<Round>& known_good) {
  const std::size_t job = fault.job;
  fault.replay = fault.round;
  try {
    if (known_good && fault.result.verdict != Verdict::fail) {
      const std::optional<Result> health = attempt(context, *known_good).failure;
      fault.device_gone = health && is_fault(health->verdict);
      if (fault.device_gone) return;
    }
    bool alike = rerun(fault, {Exercise::compute, {round.jobs[job]}}, context);
    if (fault.failed_reruns == fault.reruns) {
      fault.replay = {Exercise::compute, fault.round.kernel, {fault.round.pictures[job]}};
    } else {
      alike = rerun(fault, round, context);
    }
    fault.recurrence = alike ? Recurrence::repeatable : Recurrence::intermittent;
  } catch (const Abandoned&) {
    fault.reruns = fault.failed_reruns = 0;
  } catch (const HostError&) {
    fault.reruns = fault.failed_reruns = 0;
  }
}

}  // namespace smallptcl::inline stress
