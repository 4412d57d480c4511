// Writes one random program. It aims at legal ones, and leaves the proof to the interpreter.
#pragma once

#include <optional>

#include "fuzz/generator/features.hpp"
#include "fuzz/random.hpp"
#include "fuzz/tree/build.hpp"

namespace smallptcl::fuzz {

class Generator {
 public:
  Generator(Random& random, const Features& features, const BuildOptions& options);
  Program write();

 private:
  /// How work-items use a shared array between two barriers.
  enum class Phase : std::uint8_t { unshared, own_element, read_all, atomics };

  /// A variable in scope.
  struct Visible {
    std::uint32_t variable = 0;
    bool writable = true;
    bool uniform = false;     ///< the same in all work-items of a group
    std::uint32_t bound = 0;  ///< of a counter, which is below it and not negative
    Phase phase = Phase::unshared;
    Atomic atomic = Atomic::add;  ///< of Phase::atomics
    std::uint32_t elements = 1;   ///< that a pointer has from its own on
  };
  struct Place {
    Node node;
    Space space = Space::private_;
    bool writable = true;
    bool addressable = true;  ///< neither volatile nor in a union
  };
  enum class Use : std::uint8_t { read, write };

  /// What surrounds the statement that is being written.
  struct Context {
    std::vector<Visible> visible;
    std::vector<Node> expressions;  ///< to repeat
    std::vector<std::uint64_t> labels;
    unsigned depth = 0, rounds = 1;
    bool uniform = true, in_loop = false, in_switch = false;
  };
  /// Restores the context at the end of a block.
  class Nested {
   public:
    explicit Nested(Generator& generator, bool uniform = true);
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested();

   private:
    Context& context_;
    std::size_t visible_, expressions_, labels_;
    unsigned rounds_;
    bool uniform_, in_loop_, in_switch_;
  };
  struct Callable {
    unsigned cost = 0;  ///< statements that it runs, roughly
    bool has_barrier = false;
  };

  bool has(Feature feature) const { return features_.has(feature); }
  bool sometimes(Feature feature, unsigned one_in) {
    return has(feature) && random_.one_in(one_in);
  }

  // types.cpp
  void choose_types();
  void add_record();
  Type fresh_scalar_type();
  Type number_type();
  Type integer_type();
  Type value_type();
  Type with_extents(Type type);
  Node constant(const Type& type);
  std::uint64_t integer_bits(ValueType type);
  std::uint64_t real_bits(ValueType type);
  Node construct(const Type& type, const std::function<Node(const Type&)>& part);

  // places.cpp
  std::uint32_t add_variable(const Type& type, std::string_view stem = {});
  Node name(std::uint32_t variable) const;
  Node declare(Node value, std::string_view stem = {}, bool fixed = false);
  Node add_declaration(Node& block, Node value, std::string_view stem = {}, bool fixed = false);
  Place root_of(const Visible& visible);
  void descend(Place& place);
  std::optional<Place> find_place(Use use, const std::function<bool(const Place&)>& wanted);
  std::optional<Place> find_number(Use use);
  std::optional<Node> pointer_to(const Type& pointer);
  std::optional<Node> vector_pointer(Use use, unsigned width);
  Node index_below(std::uint32_t count);
  Node below(const Node& value, std::uint32_t count);

  // expressions.cpp
  Node expression(const Type& type) { return expression(type, random_.between(0, depth_)); }
  Node expression(const Type& type, unsigned depth);
  Node uniform_expression(const Type& type, unsigned depth);
  Node aggregate(const Type& type, unsigned depth);
  Node compound(const Type& type, unsigned depth);
  Node leaf(const Type& type);
  Node operation(const Type& type, unsigned depth);
  const Operator& choose_operator(const Type& type);
  Node conversion(const Type& type, unsigned depth);
  Node vector_of_parts(const Type& type, unsigned depth);
  Node swizzle(Node vector, unsigned width, bool distinct = false);
  Node fit(const Type& type, Node value);
  Node condition(unsigned depth = 1);
  Node work_item(WorkItem query, unsigned dimension = 0);
  std::optional<Node> call(bool as_statement);
  Node atomic(Atomic which, Node pointer);

  // idioms.cpp
  Node idiom(const Type& type, unsigned depth);
  Node from_pattern(std::string_view& pattern, const std::vector<Node>& operands);
  void add_idiom(Node& block);
  void add_array_loop(Node& block);
  void add_nearest_hit(Node& block);
  void add_bounce_loop(Node& block);
  void add_group_sum(Node& block, const Visible& shared);

  // statements.cpp
  void add_statements(Node& block, unsigned count);
  void add_statement(Node& block);
  Node body(unsigned most = 3);
  Node declaration();
  void add_assignment(Node& block);
  void add_call(Node& block);
  void add_if(Node& block);
  void add_switch(Node& block);
  void add_jump(Node& block);
  void add_label(Node& block);
  Node function_result();

  // loops.cpp
  void add_loop(Node& block);
  void add_counted_loop(Node& block, bool uniform);
  Node counted_loop(std::uint32_t bound, const std::function<void(Node&, const Node&)>& fill);
  Node loop_bound(const Type& type, std::uint32_t most, bool uniform);
  std::optional<Node> hidden_bound(std::uint32_t most, bool uniform);
  void enter_loop(unsigned rounds);

  // sharing.cpp
  Node barrier(Space space);
  std::optional<std::size_t> find_shared();
  void add_exchange(Node& block);
  void add_atomic(Node& block);
  std::optional<Node> operand_of_all(Node& block, const Type& type);
  void add_collective(Node& block, Collective which);
  void add_work_group_function(Node& block);
  void add_sub_group_function(Node& block);

  // kernel.cpp
  void choose_geometry();
  void declare_ids(Node& block, bool global_too);
  std::uint32_t add_argument(std::string_view stem, const Type& type, Space space, bool read_only);
  void add_inputs();
  void declare_own_count(Node& block);
  void add_shared_arrays(Node& block);
  void add_function();
  void add_kernel();

  Random& random_;
  Features features_;
  Program program_;
  std::vector<Type> numbers_;
  std::vector<std::uint64_t> constants_;  ///< to repeat
  std::vector<std::uint32_t> operator_weights_, statement_weights_;
  std::vector<Callable> callables_;
  std::vector<Visible> tables_;
  unsigned depth_ = 2;          ///< of expressions
  unsigned size_ = 1;           ///< a factor on the number of statements
  unsigned hidden_bounds_ = 2;  ///< of four loops, those whose bound is an input
  std::uint64_t labels_ = 0;

  Function function_;
  Callable callable_;
  bool in_kernel_ = false;
  Context context_;
  int statements_left_ = 0;
  std::uint32_t id_ = 0, local_id_ = 0;  ///< variables
  bool only_uniform_ = false;
  unsigned index_depth_ = 0;
  Operator::Family family_ = Operator::Family::sum;  ///< of the operator above
};

}  // namespace smallptcl::fuzz
