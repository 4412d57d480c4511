// One round of a stress run, as it travels to a worker and back.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "tracer/job.hpp"
#include "util/hash.hpp"

namespace smallptcl::inline stress {

/// The ways of loading a driver. Each ends in films whose bits are known.
enum class Exercise : std::uint8_t {
  compute,   ///< traces with nothing made anew
  rebuild,   ///< builds the program for each film
  contexts,  ///< makes a context for each film
  buffers,   ///< makes a queue, kernels and buffers for each film
  threads,   ///< traces on several queues, each from a host thread of its own
  map,       ///< fetches each film by mapping, by copying and by reading
  tiny,      ///< launches once for every pixel
  memory     ///< fills the device's memory with copies of films, then reads them all
};
inline constexpr std::array<std::string_view, 8> exercise_names{
    "compute", "rebuild", "contexts", "buffers", "threads", "map", "tiny", "memory"};

inline std::string_view to_string(Exercise exercise) {
  return exercise_names.at(static_cast<std::size_t>(exercise));
}

/// While one film is fetched and checked, the other queues keep a GPU full.
inline std::size_t compute_queues(const DeviceInfo& device) {
  return device.kind == DeviceKind::gpu ? 6 : 1;
}

/// Unlike Film::digest(), covers every bit: the counts and the trails too.
inline std::string digest_of(std::span<const Tally> tallies) {
  return Hash().add(std::as_bytes(tallies)).hex();
}

/// A whole image to trace, with the digest that the oracle found for it.
struct KnownJob {
  Job job;
  std::uint32_t samples = 0;
  std::string digest;
  bool fresh = true;  ///< no earlier round had it

  Batch batch() const { return {job.scene.whole_image(), 0, samples}; }
  auto fields() { return std::tie(job, samples, digest, fresh); }
};

struct Round {
  Exercise exercise = Exercise::compute;
  std::vector<KnownJob> jobs;  ///< from 1 to 32, all of one variant and source
  double seconds = 0;          ///< after which no further film is begun
  std::uint64_t memory = 0;    ///< bytes for the memory exercise to fill

  auto fields() { return std::tie(exercise, jobs, seconds, memory); }
};

struct RoundResult {
  std::uint64_t films = 0;       ///< that had the known digest
  std::uint64_t paths = 0;       ///< that were traced for those films
  std::uint32_t jobs_right = 0;  ///< a bit for each job that had such a film
  std::uint64_t memory_filled = 0;

  double seconds = 0;      ///< by the clock, without the first build of the program
  double cpu_seconds = 0;  ///< of all the worker's threads
  bool had_cores = false;  ///< they are known not to have waited long for a processor

  std::vector<Tally> wrong_film;  ///< the first with another digest; the round ends there
  std::uint32_t wrong_job = 0;
  std::string wrong_place;  ///< how that film was come by, if there is more than one way

  std::string lost_by;  ///< the call that failed, if the device has refused all work since

  auto fields() {
    return std::tie(films, paths, jobs_right, memory_filled, seconds, cpu_seconds, had_cores,
                    wrong_film, wrong_job, wrong_place, lost_by);
  }
};

}  // namespace smallptcl::inline stress
