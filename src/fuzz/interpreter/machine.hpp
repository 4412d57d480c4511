// The interpreter's state. A group's work-items run in step, one statement at a time, so a barrier
// has only to see that all are there. After a violation the run goes on with a stand-in value, so
// that one run shows most of what needs repair.
#pragma once

#include <bit>

#include "fuzz/interpreter/memory.hpp"
#include "fuzz/tree/operators.hpp"

namespace smallptcl::fuzz {

class Machine {
 public:
  Machine(const Program& program, Coverage* coverage);
  Outcome run();

 private:
  /// A bit for each work-item of the group.
  using Items = std::uint64_t;

  /// A place that an expression names.
  struct Location {
    Address at;
    const Node* union_member = nullptr;  ///< that it lies in
    std::uint32_t union_cell = 0;
    bool valid = true;
  };

  // statements.cpp. Each gives the work-items that reach its end.
  void set_initial(std::size_t variable);
  Items execute(const Node& node, Items active);
  Items execute_all(const Node& sequence, Items active);
  Items execute_loop(const Node& node, Items active);
  Items execute_switch(const Node& node, Items active);
  Items execute_label(const Node& node, Items active);
  void execute_declare(const Node& node, Items active);
  void execute_assign(const Node& node);
  bool overlaps_source(const Node& value, const Address& at, const Type& type) const;
  void execute_store_vector(const Node& node);
  void call(const Node& node, Items active);
  Items where(const Node& condition, Items active);
  bool may_repeat(const Node& loop, unsigned rounds);

  // collectives.cpp
  void require_everyone(const Node& node, Items active);
  void declare_collective(const Node& declaration, Items active);
  void execute_sub_group_atomic(const Node& node, Items active);

  // expressions.cpp, for the running work-item.
  void evaluate(const Node& node, Lanes& out);
  void evaluate_operator(const Node& node, Lanes& out);
  void evaluate_vector(const Node& node, Lanes& out);
  void evaluate_increment(const Node& node, Lanes& out);
  std::uint64_t evaluate_atomic(const Node& node, bool result_used);
  std::uint64_t evaluate_work_item(const Node& node);
  std::uint64_t scalar(const Node& node);
  void combine(const Node& assignment, Lanes& value, const Lanes& operand);

  // places.cpp
  Cells value_of(const Node& node);
  Cells construct(const Node& node);
  Location locate(const Node& place);
  Location locate_element(const Node& place);
  Location locate_vector(const Node& node, const Type& vector);
  Location follow(const Node& pointer);
  void load(const Node& node, const Location& from, const Type& type, Lanes& out);
  std::span<std::int16_t> overwrite(const Node& node, const Location& to, std::uint32_t size);
  void decode(const Node& node, std::span<const std::int16_t> cells, const Type& type, Lanes& out);
  static void encode(const Lanes& value, const Type& type, std::span<std::int16_t> cells);

  void note_violation(const Node& node, Violation violation) {
    outcome_.violations.emplace(&node, violation);
  }
  std::uint64_t checked(const Node& node, Lane lane, Violation violation = Violation::arithmetic) {
    if (lane.defined) return lane.bits;
    note_violation(node, violation);
    return node.type.scalar.real() ? 0 : lane.bits;
  }
  template <class Work>
  void for_each(Items items, const Work& work) {
    for (; items != 0; items &= items - 1) {
      memory_.item = static_cast<std::uint32_t>(std::countr_zero(items));
      work();
    }
  }
  Items running_item() const { return Items{1} << memory_.item; }

  const Program& program_;
  Coverage* coverage_;
  Uses uses_;
  Layout layout_;
  Outcome outcome_;
  CheckedMemory memory_;
  Items everyone_;
  std::uint32_t group_ = 0;

  Items broke_ = 0, continued_ = 0;
  std::map<std::uint64_t, Items> jumped_;     ///< by label
  std::vector<Cells> results_;                ///< of the last call, by work-item
  std::pair<std::uint32_t, Type> last_read_;  ///< its first cell
  bool divergent_switch_ = false;
  const Node* outermost_loop_ = nullptr;
  std::uint32_t rounds_ = 0;  ///< of all loops in this group
};

}  // namespace smallptcl::fuzz
