#include "render/worker/film_target.hpp"

#include <algorithm>

#include "tracer/plan.hpp"

namespace smallptcl::inline render {
namespace {

constexpr std::size_t guard = layout::GUARD_TALLIES;
constexpr std::size_t tallies_per_row = layout::IMAGE_WIDTH / 2;
constexpr std::size_t piece = 64 * tallies_per_row;

using Triple = cl::array<cl::size_type, 3>;

Triple image_rows(std::size_t tallies) {
  return {layout::IMAGE_WIDTH, tallies / tallies_per_row, 1};
}

constexpr std::uint64_t wide_poison = FilmTarget::poison * 0x1'0000'0001ULL;
constexpr Tally poisoned{
    {wide_poison, wide_poison, wide_poison}, FilmTarget::poison, FilmTarget::poison};

bool untouched(std::span<const Tally> tallies) {
  return std::ranges::all_of(tallies, [](const Tally& tally) { return tally == poisoned; });
}

}  // namespace

FilmTarget::FilmTarget(const DeviceContext& device, const Variant& variant)
    : context_(device.context),
      is_image_(variant.is(Axis::output, "image")),
      starts_from_zero_(variant.is(Axis::sums, "atomic")) {}

void FilmTarget::prepare(CommandChain& chain, std::uint32_t pixels) {
  pixels_ = pixels;
  length_ = divide_up(pixels + 2 * guard, tallies_per_row) * tallies_per_row;
  if (length_ > capacity_) {
    capacity_ = length_;
    if (is_image_) {
      image_ = cl::Image2D(context_, CL_MEM_READ_WRITE, {CL_RGBA, CL_UNSIGNED_INT32},
                           layout::IMAGE_WIDTH, capacity_ / tallies_per_row);
    } else {
      buffer_ = cl::Buffer(context_, CL_MEM_READ_WRITE, capacity_ * sizeof(Tally));
    }
  }
  chain.then([&](cl::CommandQueue& queue, auto... events) {
    if (is_image_) {
      queue.enqueueFillImage(image_, cl_uint4{{poison, poison, poison, poison}}, Triple{},
                             image_rows(length_), events...);
    } else if (starts_from_zero_) {
      // In one write, since Oclgrind takes a buffer that is written in parts for uninitialised.
      std::vector<Tally> tallies(length_, poisoned);
      std::fill_n(tallies.begin() + guard, pixels, Tally{});
      queue.enqueueWriteBuffer(buffer_, CL_TRUE, 0, length_ * sizeof(Tally), tallies.data(),
                               events...);
    } else {
      queue.enqueueFillBuffer(buffer_, poison, 0, length_ * sizeof(Tally), events...);
    }
  });
}

void FilmTarget::read(
    CommandChain& chain,
    const std::function<void(std::size_t, std::span<const Tally>)>& receive) const {
  std::vector<Tally> tallies;
  for (std::size_t start = 0; start < length_; start += piece) {
    // A read that does nothing must not leave an earlier, correct piece behind.
    tallies.assign(std::min(piece, length_ - start), Tally{});
    chain.then([&](cl::CommandQueue& queue, auto... events) {
      if (is_image_) {
        queue.enqueueReadImage(image_, CL_TRUE, Triple{0, start / tallies_per_row, 0},
                               image_rows(tallies.size()), 0, 0, tallies.data(), events...);
      } else {
        queue.enqueueReadBuffer(buffer_, CL_TRUE, start * sizeof(Tally),
                                tallies.size() * sizeof(Tally), tallies.data(), events...);
      }
    });
    const std::span<const Tally> all(tallies);
    const std::size_t begin = std::clamp(guard, start, start + all.size()) - start;
    const std::size_t end = std::clamp(guard + pixels_, start, start + all.size()) - start;
    if (!untouched(all.first(begin)) || !untouched(all.subspan(end))) {
      throw DriverError(Verdict::fail,
                        fmt::format("the guard band {} the film was overwritten",
                                    untouched(all.first(begin)) ? "after" : "before"));
    }
    if (begin < end) receive(start + begin - guard, all.subspan(begin, end - begin));
  }
}

}  // namespace smallptcl::inline render
