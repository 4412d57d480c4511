#include "fuzz/interpreter/memory.hpp"

#include <algorithm>

namespace smallptcl::fuzz {

CheckedMemory::CheckedMemory(const Program& program, const Uses& uses, const Layout& layout,
                             Violations& violations)
    : violations_(violations), first_object_(program.variables.size()) {
  std::uint32_t end = 0;
  for (const bool watched : {true, false}) {
    for (std::size_t i = 0; i < program.variables.size(); ++i) {
      const Variable& variable = program.variables[i];
      const bool shared =
          variable.space == Space::local || (variable.space == Space::global && !variable.is_const);
      if (!uses.variables[i] || watched != shared) continue;
      first_object_[i] = static_cast<std::uint32_t>(objects_.size());
      const std::uint32_t size = layout.size_of(variable.type);
      const bool own = variable.space == Space::private_;
      for (std::uint32_t n = own ? program.geometry.group_size() : 1; n > 0; --n, end += size)
        objects_.push_back({end, size, 0, variable.space, watched, variable.is_restrict,
                            variable.scope == AtomicScope::work_group});
    }
    if (watched) shadows_.resize(end);
  }
  cells_.assign(end, -1);
}

void CheckedMemory::next_group() {
  ++group_;
  for (const Object& object : objects_) {
    if (object.space != Space::local) continue;
    std::fill_n(&cells_[object.cell], object.size, -1);
    std::fill_n(&shadows_[object.cell], object.size, Shadow{});
  }
}

void CheckedMemory::barrier(std::uint64_t fences) {
  if ((fences & local_fence) != 0) ++local_epoch_;
  if ((fences & global_fence) != 0) ++global_epoch_;
}

std::uint32_t CheckedMemory::index_of(std::size_t variable) const {
  const std::uint32_t first = first_object_[variable];
  return objects_[first].space == Space::private_ ? first + item : first;
}

void CheckedMemory::renew(std::size_t variable) {
  Object& object = objects_[index_of(variable)];
  object = {object.cell, object.size, object.life + 1};
  std::fill_n(&cells_[object.cell], object.size, -1);
}

Address CheckedMemory::address_of(std::size_t variable) const {
  const std::uint32_t index = index_of(variable);
  const Object& object = objects_[index];
  return {index, object.cell, object.cell, object.cell + object.size, object.life};
}

const Node* CheckedMemory::unsequenced_with(std::uint32_t time) const {
  for (std::size_t i = windows_.size(); i-- > 0;) {
    const Window& window = windows_[i];
    if (time >= window.begin) return time < window.end ? window.node : nullptr;
  }
  return nullptr;
}

/// The order of evaluation is judged by whole variables, which errs on the safe side.
CheckedMemory::Object& CheckedMemory::touch(const Address& at, bool writes) {
  Object& object = objects_[at.object];

  const Node* const after_read = unsequenced_with(object.read);
  const Node* clash = unsequenced_with(object.written);
  if (writes && clash == nullptr) clash = after_read;
  if (clash != nullptr) violations_.emplace(clash, Violation::order);
  if (writes) {
    object.written = clock_++;
  } else if (after_read == nullptr) {
    object.read = clock_++;
  }
  return object;
}

CheckedMemory::Access CheckedMemory::present(const Object& object) const {
  const std::uint16_t epoch = object.space == Space::local ? local_epoch_ : global_epoch_;
  return {static_cast<std::uint8_t>(item), group_, object.restricted ? std::uint16_t{0} : epoch};
}

bool CheckedMemory::concurrent(const Access& earlier, const Access& access) {
  return earlier.item != Access::nobody &&
         (earlier.group != access.group ||
          (earlier.epoch == access.epoch && earlier.item != access.item));
}

/// No barrier orders two groups, so another group's access is never forgotten.
void CheckedMemory::record(Access& earlier, const Access& access) {
  if (concurrent(earlier, access)) {
    earlier.item = Access::several;
  } else {
    earlier = access;
  }
}

std::span<const std::int16_t> CheckedMemory::read(const Node& node, const Address& at,
                                                  std::uint32_t size) {
  if (const Object& object = touch(at, false); object.watched) {
    const Access access = present(object);
    for (Shadow& shadow : std::span(shadows_).subspan(at.cell, size)) {
      if (concurrent(shadow.written, access) || concurrent(shadow.combined, access))
        violations_.emplace(&node, Violation::race);
      record(shadow.read, access);
    }
  }
  return std::span(cells_).subspan(at.cell, size);
}

std::span<std::int16_t> CheckedMemory::write(const Node& node, const Address& at,
                                             std::uint32_t size) {
  if (const Object& object = touch(at, true); object.watched) {
    const Access access = present(object);
    for (Shadow& shadow : std::span(shadows_).subspan(at.cell, size)) {
      if (concurrent(shadow.written, access) || concurrent(shadow.read, access) ||
          concurrent(shadow.combined, access)) {
        violations_.emplace(&node, Violation::race);
      } else {
        shadow.written = access;
      }
    }
  }
  return std::span(cells_).subspan(at.cell, size);
}

std::span<std::int16_t> CheckedMemory::combine(const Node& node, const Address& at,
                                               std::uint8_t kind) {
  if (objects_[at.object].restricted) return write(node, at, 4);
  const Object& object = touch(at, true);
  const Access access = present(object);
  for (Shadow& shadow : std::span(shadows_).subspan(at.cell, 4)) {
    const bool first = shadow.combined.item == Access::nobody ||
                       (object.space == Space::local && shadow.combined.epoch != access.epoch);
    shadow.kind = first || shadow.kind == kind ? kind : Access::several;
    if (concurrent(shadow.written, access) || concurrent(shadow.read, access) ||
        (concurrent(shadow.combined, access) && shadow.kind != kind) ||
        (object.within_group && !first && shadow.combined.group != access.group)) {
      violations_.emplace(&node, Violation::race);
    }
    record(shadow.combined, access);
  }
  return std::span(cells_).subspan(at.cell, 4);
}

}  // namespace smallptcl::fuzz
