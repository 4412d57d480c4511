// Where the parts of a type lie in memory, by OpenCL C's rules.
#pragma once

#include "fuzz/tree/tree.hpp"

namespace smallptcl::fuzz {

class Layout {
 public:
  /// A pointer is never in memory that the host sees, so it has the interpreter's own size.
  static constexpr std::uint32_t pointer_words = 5;

  explicit Layout(const std::vector<Record>& records);

  std::uint32_t size_of(const Type& type) const;
  std::uint32_t offset_of(const Type& record, std::size_t member) const {
    return shapes_[record.record].offsets[member];
  }

  /// Calls `visit` for each scalar in a value, by rising offset. A union has its first member's.
  void for_scalars(const Type& type, std::uint32_t offset,
                   const std::function<void(std::uint32_t, ValueType)>& visit) const;

 private:
  struct RecordShape {
    std::uint32_t size = 0, alignment = 1;
    std::vector<std::uint32_t> offsets;
  };

  const std::vector<Record>& records_;
  std::vector<RecordShape> shapes_;
};

}  // namespace smallptcl::fuzz
