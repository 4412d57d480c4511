#include "render/worker/remote_tracer.hpp"

#include <optional>

#include "opencl/program_cache.hpp"
#include "render/worker/split_tracer.hpp"
#include "util/output.hpp"
#include "util/stopwatch.hpp"

namespace smallptcl::inline render {
namespace {

struct Loaded {
  std::optional<SplitTracer> tracer;
};

struct LoadJob {
  static constexpr std::string_view name = "building the program";
  Job job;
  Reuse reuse = Reuse::none;
  auto fields() { return std::tie(job, reuse); }

  std::string serve(WorkerContext& context) const {
    std::optional<SplitTracer>& tracer = context.kept<Loaded>().tracer;
    if (reuse != Reuse::none && tracer && tracer->job().variant == job.variant &&
        tracer->job().source == job.source) {
      tracer->change_job(job);
      return {};
    }
    tracer.reset();
    const BuiltProgram built = reuse == Reuse::cached ? build_cached(context.device(), job.source,
                                                                     [&] { context.note(""); })
                                                      : build_program(context.device(), job.source);
    tracer.emplace(context.device(), job, built.program);
    return built.log;
  }
};

struct TraceNote {
  std::uint64_t paths = 0;
  std::uint64_t first = 0;
  std::vector<Tally> tallies;
  auto fields() { return std::tie(paths, first, tallies); }
};

struct TraceBatch {
  static constexpr std::string_view name = "tracing";
  Batch batch;

  Done serve(WorkerContext& context) const {
    // Kept from one piece to the next, here and below, since fresh memory costs more than the copy.
    TraceNote piece;
    std::string bytes;
    const auto tallies = [&](std::size_t first, std::span<const Tally> part) {
      piece.first = first;
      piece.tallies.assign(part.begin(), part.end());
      bytes.clear();
      encode(bytes, piece);
      context.note(bytes);
    };
    const auto progress = [&](std::uint64_t paths) { context.note(encoded(TraceNote{paths})); };
    std::optional<SplitTracer>& tracer = context.kept<Loaded>().tracer;
    if (!tracer) throw std::logic_error("the worker holds no job");
    tracer->trace(batch, {tallies, progress});
    return {};
  }
};

/// Gives the build's log. Only the cache needs a program's binary, so a driver that crashes on one
/// still renders.
std::string load(Worker& worker, LoadJob request, Deadline deadline) {
  bool reached_binary = false;
  try {
    return worker.call(request, deadline, [&](std::string_view) { reached_binary = true; });
  } catch (const DriverError& error) {
    if (!reached_binary || error.verdict() != Verdict::crash) throw;
  }
  request.reuse = Reuse::held;
  std::string log = worker.call(request, deadline);
  tell(
      "the driver crashed on the program's binary, so the cache is not used; a tracer case with "
      "+build=binary tests that");
  return log;
}

}  // namespace

RemoteTracer::RemoteTracer(Worker& worker, const Job& job, const TracerOptions& options)
    : worker_(worker), deadline_(options.deadline) {
  lacking_for(job.variant, worker.device().info, traits_of(job.scene)).refuse();
  // A program from our cache is the very one that this driver built, so the driver's caches may
  // finish it.
  if (options.reuse == Reuse::cached && !program_cache_folder().empty()) worker.allow_caches();
  LoadJob request{job, options.reuse};
  request.job.source = for_device(job.source, worker.device().info);
  const Stopwatch watch;
  build_log_ = load(worker, std::move(request), deadline_);
  build_seconds_ = watch.seconds();
}

void RemoteTracer::trace(const Batch& batch, const TraceListener& listener) {
  TraceNote note;
  worker_.call(TraceBatch{batch}, deadline_, [&](std::string_view body) {
    decode(body, note);
    if (!body.empty()) throw garbled_message();
    const std::size_t pixels = batch.region.pixels();
    if (note.first > pixels || note.tallies.size() > pixels - note.first) throw garbled_message();
    if (note.tallies.empty()) {
      listener.progress(note.paths);
    } else {
      listener.tallies(note.first, note.tallies);
    }
  });
}

}  // namespace smallptcl::inline render
