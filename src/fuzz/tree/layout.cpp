#include "fuzz/tree/layout.hpp"

#include <algorithm>

namespace smallptcl::fuzz {
namespace {

std::uint32_t number_size(const Type& type) {
  return type.scalar.size * (type.width == 3 ? 4U : type.width);
}

std::uint32_t rounded_up(std::uint32_t size, std::uint32_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

}  // namespace

Layout::Layout(const std::vector<Record>& records) : records_(records) {
  for (const Record& record : records) {
    RecordShape shape;
    for (const auto& [type, dropped] : record.members) {
      const std::uint32_t alignment =
          type.record >= 0 ? shapes_[type.record].alignment : number_size(type);
      shape.offsets.push_back(record.is_union ? 0 : rounded_up(shape.size, alignment));
      if (dropped) continue;
      shape.size = std::max(shape.size, shape.offsets.back() + size_of(type));
      shape.alignment = std::max(shape.alignment, alignment);
    }
    shape.size = rounded_up(shape.size, shape.alignment);
    shapes_.push_back(std::move(shape));
  }
}

std::uint32_t Layout::size_of(const Type& type) const {
  if (type.pointer) return 4 * pointer_words;
  std::uint32_t size = type.record >= 0 ? shapes_[type.record].size : number_size(type);
  for (const std::uint32_t extent : type.extents) size *= std::max(extent, 1U);
  return size;
}

void Layout::for_scalars(const Type& type, std::uint32_t offset,
                         const std::function<void(std::uint32_t, ValueType)>& visit) const {
  if (type.is_array()) {
    const Type element = type.element();
    for (std::uint32_t i = 0; i < type.extents[0]; ++i)
      for_scalars(element, offset + i * size_of(element), visit);
  } else if (type.is_record()) {
    const Record& record = records_[type.record];
    for (std::size_t i = 0; i < record.members.size(); ++i) {
      if (record.members[i].dropped) continue;
      for_scalars(record.members[i].type, offset + offset_of(type, i), visit);
      if (record.is_union) break;
    }
  } else {
    for (std::uint32_t i = 0; i < type.width; ++i)
      visit(offset + i * type.scalar.size, type.scalar);
  }
}

}  // namespace smallptcl::fuzz
