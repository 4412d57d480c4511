#include "stress/worker/transfers.hpp"

#include <algorithm>
#include <random>

namespace smallptcl::inline stress {
namespace {

/// Adds the tallies that a buffer holds from `offset` on.
void add_mapped(CommandChain& chain, const cl::Buffer& buffer, std::size_t offset,
                std::span<Tally> sums) {
  void* mapped = nullptr;
  chain.then([&](cl::CommandQueue& queue, auto... events) {
    mapped =
        queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ, offset, sums.size_bytes(), events...);
  });
  const Tally* tallies = static_cast<const Tally*>(mapped);
  for (Tally& sum : sums) sum += *tallies++;
  chain.then([&](cl::CommandQueue& queue, auto... events) {
    queue.enqueueUnmapMemObject(buffer, mapped, events...);
  });
}

/// A buffer that holds films end to end.
struct FilmBuffer {
  cl::Buffer buffer;
  std::vector<std::uint32_t> jobs;  ///< whose films, in order
};

bool is_out_of_memory(const cl::Error& error) {
  return error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE || error.err() == CL_OUT_OF_HOST_MEMORY;
}

std::size_t film_bytes(const KnownJob& known) {
  return known.batch().region.pixels() * sizeof(Tally);
}

std::vector<FilmBuffer> fill_buffers(const DeviceContext& device, const cl::CommandQueue& queue,
                                     const std::vector<cl::Buffer>& originals, RoundScore& score) {
  const Round& round = score.round();
  const std::uint64_t largest = std::min<std::uint64_t>(device.info.max_allocation, 64 << 20);
  std::mt19937 random(round.jobs.front().job.scene.view.seed);
  std::vector<FilmBuffer> buffers;
  for (std::uint64_t& filled = score.result().memory_filled;;) {
    FilmBuffer copies;
    std::size_t bytes = 0;
    for (;;) {
      const auto job = static_cast<std::uint32_t>(random() % round.jobs.size());
      if (bytes + film_bytes(round.jobs[job]) > std::min(largest, round.memory - filled)) break;
      copies.jobs.push_back(job);
      bytes += film_bytes(round.jobs[job]);
    }
    if (bytes == 0) return buffers;
    try {
      // Some drivers allocate at the first use.
      copies.buffer = cl::Buffer(device.context, CL_MEM_READ_WRITE, bytes);
      queue.enqueueFillBuffer(copies.buffer, film_poison, 0, bytes);
      queue.finish();
    } catch (const cl::Error& error) {
      if (is_out_of_memory(error)) return buffers;
      throw;
    }
    std::size_t offset = 0;
    for (const std::uint32_t job : copies.jobs) {
      queue.enqueueCopyBuffer(originals[job], copies.buffer, 0, offset,
                              film_bytes(round.jobs[job]));
      offset += film_bytes(round.jobs[job]);
    }
    queue.finish();
    score.heartbeat().step();
    filled += bytes;
    buffers.push_back(std::move(copies));
  }
}

}  // namespace

void fetch_three_ways(const DeviceContext& device, DeviceTracer& tracer, RoundScore& score,
                      std::size_t job) {
  if (!tracer.job().variant.is("output=buffer")) {
    throw DriverError(Verdict::unsupported, "only a film in a buffer is mapped");
  }
  constexpr std::size_t offset = layout::GUARD_TALLIES * sizeof(Tally);
  const Batch batch = score.round().jobs[job].batch();
  std::vector<Tally> mapped(batch.region.pixels());
  std::vector<Tally> copied = mapped;
  std::vector<Tally> read = mapped;
  CommandChain& chain = tracer.queue().chain();
  const auto step = [&](std::uint64_t) { score.heartbeat().step(); };
  tracer.trace_tiles(batch, step, [&](const Batch& tile) {
    const cl::Buffer film(tracer.queue()[Memory::film](), true);
    const std::size_t above = std::size_t{tile.region.y} * tile.region.width;
    const std::size_t pixels = tile.region.pixels();
    add_mapped(chain, film, offset, std::span(mapped).subspan(above, pixels));

    const cl::Buffer pinned(device.context, CL_MEM_ALLOC_HOST_PTR, pixels * sizeof(Tally));
    chain.then([&](cl::CommandQueue& queue, auto... events) {
      queue.enqueueCopyBuffer(film, pinned, offset, 0, pixels * sizeof(Tally), events...);
    });
    add_mapped(chain, pinned, 0, std::span(copied).subspan(above, pixels));

    tracer.read_tile(tile, [&](std::size_t first, std::span<const Tally> part) {
      for (const Tally& tally : part) read[above + first++] += tally;
    });
  });
  score.check(job, read, batch.paths(), "as read");
  score.check(job, mapped, 0, "as mapped");
  score.check(job, copied, 0, "as copied to pinned memory");
}

void spread_over_memory(const DeviceContext& device, const cl::Program& program,
                        RoundScore& score) {
  const std::vector<KnownJob>& jobs = score.round().jobs;
  std::vector<Tally> film;
  std::vector<cl::Buffer> originals;
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    DeviceTracer tracer(device, jobs[job].job, program);
    score.trace_and_check(tracer, job, film);
    if (score.ended()) return;
    originals.emplace_back(device.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                           film_bytes(jobs[job]), film.data());
  }

  const cl::CommandQueue queue(device.context, device.device);
  std::uint64_t before = 0;
  for (const FilmBuffer& copies : fill_buffers(device, queue, originals, score)) {
    std::size_t offset = 0;
    for (const std::uint32_t job : copies.jobs) {
      const std::size_t bytes = film_bytes(jobs[job]);
      film.assign(bytes / sizeof(Tally), Tally{});
      queue.enqueueReadBuffer(copies.buffer, CL_TRUE, offset, bytes, film.data());
      score.check(job, film, 0,
                  fmt::format("in the copy at byte {} of the spread", before + offset));
      if (score.ended()) return;
      offset += bytes;
    }
    before += offset;
  }
}

}  // namespace smallptcl::inline stress
