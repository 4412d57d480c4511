#include "interop/worker/resident_film.hpp"

namespace smallptcl::inline interop {

ResidentFilm::ResidentFilm(const DeviceContext& device)
    : context_(device.context),
      chain_(device, false),
      accumulate_(device, present_source("total accumulate"), "accumulate") {}

void ResidentFilm::reset(const Region& image, std::span<const Tally> earlier) {
  image_ = image;
  const std::size_t bytes = image.pixels() * sizeof(Tally);
  if (image.pixels() > capacity_) {
    totals_ = cl::Buffer(context_, CL_MEM_READ_WRITE, bytes);
    capacity_ = image.pixels();
  }
  chain_.then([&](cl::CommandQueue& queue, auto... events) {
    if (earlier.empty()) {
      queue.enqueueFillBuffer(totals_, cl_uint{0}, 0, bytes, events...);
    } else {
      queue.enqueueWriteBuffer(totals_, CL_TRUE, 0, bytes, earlier.data(), events...);
    }
  });
  chain_.wait();
}

void ResidentFilm::add(DeviceTracer& tracer, const Batch& band) {
  CommandChain& chain = tracer.queue().chain();
  const auto add_tile = [&](const Batch& tile) {
    const auto pixels = static_cast<cl_uint>(tile.region.pixels());
    const cl_uint first = tile.region.y * image_.width;
    accumulate_.enqueue(chain, pixels, tile_of(tracer), cl_uint{layout::GUARD_TALLIES}, first,
                        totals_, pixels);
  };
  tracer.trace_tiles(band, [](std::uint64_t) {}, add_tile);
  chain.wait();
}

cl::Memory ResidentFilm::tile_of(DeviceTracer& tracer) {
  const cl::Memory& tile = tracer.queue()[Memory::film];
  if (!tracer.job().variant.is("output=image")) return tile;
  const cl::Image2D image(tile(), true);
  const cl::array<cl::size_type, 3> size{image.getImageInfo<CL_IMAGE_WIDTH>(),
                                         image.getImageInfo<CL_IMAGE_HEIGHT>(), 1};
  cl::Buffer copy(context_, CL_MEM_READ_WRITE, size[0] * size[1] * sizeof(cl_uint4));
  tracer.queue().chain().then([&](cl::CommandQueue& queue, auto... events) {
    queue.enqueueCopyImageToBuffer(image, copy, cl::array<cl::size_type, 3>{}, size, 0, events...);
  });
  return copy;
}

void ResidentFilm::read(std::size_t first, std::span<Tally> tallies) {
  chain_.then([&](cl::CommandQueue& queue, auto... events) {
    queue.enqueueReadBuffer(totals_, CL_TRUE, first * sizeof(Tally), tallies.size_bytes(),
                            tallies.data(), events...);
  });
}

}  // namespace smallptcl::inline interop
