#include "stress/worker/round_score.hpp"

namespace smallptcl::inline stress {

void RoundScore::trace(Tracer& tracer, const Batch& batch, std::span<Tally> tallies) {
  const auto add = [&](std::size_t first, std::span<const Tally> part) {
    for (const Tally& tally : part) tallies[first++] += tally;
  };
  tracer.trace(batch, {add, [&](std::uint64_t) { heartbeat_.step(); }});
}

void RoundScore::trace_and_check(Tracer& tracer, std::size_t job, std::vector<Tally>& film) {
  const Batch batch = round_.jobs[job].batch();
  film.assign(batch.region.pixels(), Tally{});
  trace(tracer, batch, film);
  check(job, film, batch.paths());
}

void RoundScore::check(std::size_t job, std::span<const Tally> film, std::uint64_t paths,
                       std::string_view place) {
  const bool right = digest_of(film) == round_.jobs[job].digest;
  heartbeat_.step();
  const std::lock_guard lock(mutex_);
  if (right) {
    heartbeat_.films = ++result_.films;
    heartbeat_.paths = result_.paths += paths;
    result_.jobs_right |= 1U << job;
  } else if (result_.wrong_film.empty()) {
    result_.wrong_film.assign(film.begin(), film.end());
    result_.wrong_job = static_cast<std::uint32_t>(job);
    result_.wrong_place = place;
    ended_ = true;
  }
}

}  // namespace smallptcl::inline stress
