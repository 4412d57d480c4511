#include "probe/transfers.hpp"

#include <bit>

namespace smallptcl::inline probe {
namespace {

using Kind = ProbeStep::Kind;

/// The part of one memory that a transfer reads or writes, as rows of bytes.
struct Rows {
  std::uint64_t first = 0, length = 0, row_pitch = 0, slice_pitch = 0, rows = 1, slices = 1;

  std::uint64_t bytes() const { return length * rows * slices; }
  std::uint64_t start(std::uint64_t row) const {
    return first + row % rows * row_pitch + row / rows * slice_pitch;
  }
  std::uint64_t end() const { return start(rows * slices - 1) + length; }
};

Rows rows_of(const Directive& directive, const ProbeMemory& memory, Shape size, Shape& offset,
             const Shape& pitch) {
  const std::size_t dimensions = memory.is_image() ? memory.pixels.size() : size.size();
  if (offset.empty()) offset.resize(dimensions);
  if (offset.size() != dimensions || size.size() != dimensions)
    throw directive.error("offset and size are bytes of a buffer, or XxY pixels of an image");
  if (pitch.size() != (memory.is_image() ? 0 : dimensions - 1)) {
    throw directive.error(
        "offset and size are bytes of a buffer, or XxY pixels of an image; a rectangle in a buffer "
        "has a pitch, ROW or ROWxSLICE");
  }
  const auto beyond = [&] {
    return directive.error("offset and size reach beyond {}", memory.name);
  };
  const std::uint64_t unit = memory.is_image() ? image_formats()[memory.format].pixel_bytes : 1;
  Shape strides{unit};
  for (std::size_t i = 0; i < dimensions; ++i) {
    const std::uint64_t side = memory.is_image() ? memory.pixels[i] : memory.bytes.size();
    if (offset[i] + size[i] > side) throw beyond();
    if (i + 1 == dimensions) break;
    strides.push_back(memory.is_image() ? strides[i] * side : pitch[i]);
    if (strides[i + 1] < strides[i] * size[i] || strides[i + 1] % strides[i] != 0)
      throw directive.error("a pitch holds a whole row or slice, and a slice's is whole rows");
  }
  std::uint64_t first = 0;
  for (std::size_t i = 0; i < dimensions; ++i) first += offset[i] * strides[i];
  size.resize(3, 1);
  strides.resize(3);
  const Rows rows{first, size[0] * unit, strides[1], strides[2], size[1], size[2]};
  if (rows.end() > memory.bytes.size()) throw beyond();
  return rows;
}

bool overlap(const Rows& a, const Rows& b) {
  for (std::uint64_t i = 0, j = 0; i < a.rows * a.slices && j < b.rows * b.slices;) {
    if (a.start(i) < b.start(j) + b.length && b.start(j) < a.start(i) + a.length) return true;
    ++(a.start(i) < b.start(j) ? i : j);
  }
  return false;
}

void complete_store(const Directive& directive, const ProbeMemory& target, ProbeStep& step) {
  if (step.size.empty()) step.size = target.whole();
  const std::uint64_t bytes =
      rows_of(directive, target, step.size, step.offset, step.pitch).bytes();
  const std::size_t given = step.bytes.size();
  if (given == 0) throw directive.error("the values are missing, as in 'with uint 7'");
  if (!step.pitch.empty() && (step.kind == Kind::fill || target.svm))
    throw directive.error("there is no such command for a rectangle");
  if (step.kind == Kind::write) {
    if (given != bytes) throw directive.error("{} bytes are given for {}", given, bytes);
  } else if (target.is_image()) {
    if (given != 16) throw directive.error("a colour is four floats, ints or uints");
  } else if (!std::has_single_bit(given) || given > 128 || (bytes | step.offset[0]) % given != 0) {
    throw directive.error("a pattern has 1, 2, 4 ... 128 bytes, and divides offset and size");
  }
}

void complete_copy(const Directive& directive, const ProbeMemory& source, const ProbeMemory& target,
                   ProbeStep& step) {
  const ProbeMemory& leading = target.is_image() ? target : source;
  if (step.size.empty()) {
    if (source.bytes.size() != target.bytes.size())
      throw directive.error("a copy without a size is between two buffers or images of one size");
    step.size = leading.whole();
  }
  if (source.svm != target.svm || (source.svm && step.size.size() > 1) ||
      (source.is_image() && target.is_image() && source.format != target.format))
    throw directive.error("a copy's images have one format, and svm goes in one run to svm");
  if (source.over == target.name || target.over == source.name ||
      (&source != &target && !source.over.empty() && source.over == target.over))
    throw directive.error("{} and {} are the same memory", source.name, target.name);
  // Opposite an image, a buffer has the pixels in one run.
  const auto part = [&](const ProbeMemory& memory, Shape& offset, const Shape& pitch) {
    Shape size = step.size;
    if (leading.is_image() && !memory.is_image()) {
      size = {image_formats()[leading.format].pixel_bytes};
      for (const std::uint64_t side : step.size)
        size[0] = std::min(size[0] * side, std::uint64_t{max_probe_memory_bytes} + 1);
    }
    return rows_of(directive, memory, size, offset, pitch);
  };
  const Rows from = part(source, step.from, step.from_pitch);
  const Rows to = part(target, step.offset, step.pitch);
  if (&source == &target && (step.pitch != step.from_pitch || overlap(from, to)))
    throw directive.error("a copy within {} has one pitch, and its parts do not overlap",
                          source.name);
}

}  // namespace

void complete_transfer(const Directive& directive, const Probe& probe, ProbeStep& step) {
  const ProbeMemory& target = probe.memory[step.target];
  if (step.kind == Kind::copy)
    return complete_copy(directive, probe.memory[step.source], target, step);
  complete_store(directive, target, step);
}

}  // namespace smallptcl::inline probe
