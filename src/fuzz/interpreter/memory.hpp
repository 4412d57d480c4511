// The interpreter's memory, which knows what is set, who touched it and when.
#pragma once

#include <span>

#include "fuzz/interpreter/interpreter.hpp"
#include "fuzz/tree/layout.hpp"

namespace smallptcl::fuzz {

/// A place in memory, and also a pointer's value.
struct Address {
  std::uint32_t object = 0, cell = 0;
  std::uint32_t low = 0, high = 0;  ///< the cells of the array that it lies in
  std::uint32_t life = 0;           ///< of the object, when the address was taken
};

class CheckedMemory {
 public:
  using Violations = std::unordered_map<const Node*, Violation>;

  CheckedMemory(const Program& program, const Uses& uses, const Layout& layout,
                Violations& violations);

  /// The work-item that is running, by its place in its group.
  std::uint32_t item = 0;

  /// Forgets local memory, and begins the next group.
  void next_group();
  void barrier(std::uint64_t fences);

  /// Gives the running work-item a new, unset instance of a private variable; or ends its life.
  void renew(std::size_t variable);
  Address address_of(std::size_t variable) const;
  bool is_alive(const Address& at) const { return objects_[at.object].life == at.life; }

  /// Both note a violation of `node` if the access is one. `size` is in bytes.
  std::span<const std::int16_t> read(const Node& node, const Address& at, std::uint32_t size);
  std::span<std::int16_t> write(const Node& node, const Address& at, std::uint32_t size);
  /// For an atomic whose result is not used. Those of one `kind` may come in any order.
  std::span<std::int16_t> combine(const Node& node, const Address& at, std::uint8_t kind);
  /// Without any check.
  std::span<std::int16_t> cells(const Address& at) {
    return std::span(cells_).subspan(at.cell, at.high - at.cell);
  }

  /// Marks the operands of one node, which C may evaluate in any order.
  class Operands {
   public:
    Operands(CheckedMemory& memory, const Node& node) : memory_(memory) {
      memory.windows_.push_back({memory.clock_, memory.clock_, &node});
    }
    Operands(const Operands&) = delete;
    Operands& operator=(const Operands&) = delete;
    ~Operands() { memory_.windows_.pop_back(); }
    void next() { memory_.windows_.back().end = memory_.clock_; }

   private:
    CheckedMemory& memory_;
  };

  /// An increment may take effect as late as the end of its statement.
  std::uint32_t now() const { return clock_; }
  void note_increment(const Address& at) { objects_[at.object].incremented = clock_++; }
  bool incremented_since(const Address& at, std::uint32_t time) const {
    return objects_[at.object].incremented >= time;
  }

 private:
  struct Object {
    std::uint32_t cell = 0, size = 0, life = 0;
    Space space = Space::private_;
    bool watched = false;  ///< for races
    /// Each work-item's `restrict` pointer promises that no other changes what it uses.
    bool restricted = false;
    bool within_group = false;  ///< its atomics are atomic only among one group
    std::uint32_t read = 0, written = 0, incremented = 0;  ///< by the clock
  };
  /// Who has made one kind of access to a byte.
  struct Access {
    static constexpr std::uint8_t nobody = 254, several = 255;
    std::uint8_t item = nobody, group = 0;
    std::uint16_t epoch = 0;  ///< barriers before it
  };
  struct Shadow {
    Access read, written, combined;
    std::uint8_t kind = 0;  ///< of the atomics; Access::several if they differ
  };
  /// When the operands before the present one were evaluated.
  struct Window {
    std::uint32_t begin, end;
    const Node* node;
  };

  std::uint32_t index_of(std::size_t variable) const;
  Object& touch(const Address& at, bool writes);
  const Node* unsequenced_with(std::uint32_t time) const;
  Access present(const Object& object) const;
  static bool concurrent(const Access& earlier, const Access& access);
  static void record(Access& earlier, const Access& access);

  Violations& violations_;
  std::vector<std::uint32_t> first_object_;  ///< by variable
  std::vector<Object> objects_;
  Cells cells_;
  std::vector<Shadow> shadows_;  ///< of the watched objects, which come first
  std::vector<Window> windows_;
  std::uint32_t clock_ = 1;
  std::uint8_t group_ = 0;
  std::uint16_t local_epoch_ = 0, global_epoch_ = 0;
};

}  // namespace smallptcl::fuzz
