#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "image/film.hpp"

namespace smallptcl::inline tracer {

/// Hears from a tracer while it works, from one thread at a time.
struct TraceListener {
  /// Tallies to add to the batch's pixels from index `first` on. A pixel's samples may arrive
  /// in several parts.
  std::function<void(std::size_t first, std::span<const Tally> tallies)> tallies;
  /// How many more paths have been finished.
  std::function<void(std::uint64_t paths)> progress = [](std::uint64_t) {};
};

/// Traces one scene in one way: on the host, on a device, or through a worker.
class Tracer {
 public:
  virtual ~Tracer() = default;
  /// Throws DriverError if a driver gives no result.
  virtual void trace(const Batch& batch, const TraceListener& listener) = 0;

  /// The batch as a film of its own.
  Film expose(const Batch& batch, double quantum) {
    Film film(batch.region, quantum);
    trace(batch, {[&](std::size_t first, std::span<const Tally> part) { film.add(first, part); }});
    film.samples = batch.samples;
    return film;
  }
};

}  // namespace smallptcl::inline tracer
