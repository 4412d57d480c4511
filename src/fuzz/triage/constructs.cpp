#include "fuzz/triage/constructs.hpp"

#include <algorithm>
#include <utility>

#include "fuzz/tree/operators.hpp"

namespace smallptcl::fuzz {
namespace {

class ConstructFinder {
 public:
  explicit ConstructFinder(const Program& program) : program_(program) {
    const Uses uses(program);
    for (std::size_t i = 0; i < uses.functions.size(); ++i) {
      if (uses.functions[i]) function(program.functions[i]);
    }
    for (std::size_t i = 0; i < uses.records.size(); ++i) {
      if (!uses.records[i]) continue;
      add(program.records[i].is_union ? "union" : "struct");
      for (const Member& member : program.records[i].members) {
        if (!member.dropped) type(member.type);
      }
    }
    for (std::size_t i = 0; i < uses.variables.size(); ++i) {
      if (uses.variables[i]) variable(program.variables[i]);
    }
    add("unoptimised", program.options.unoptimised);
    add("spirv", program.options.spirv);
    add("several-dimensions", program.geometry.dimensions > 1);
  }

  Constructs found() const { return {found_.begin(), found_.end()}; }

 private:
  void add(std::string_view name, bool present = true) {
    if (present) found_.insert(name);
  }

  void type(const Type& own) {
    add("pointer", own.pointer);
    add("generic-pointer", own.space == Space::generic);
    if (own.record >= 0) return;
    add("vector", own.width > 1);
    add("3-vector", own.width == 3);
    add(own.scalar.size == 4 ? "float" : "double", own.scalar.real());
    add(own.scalar.size == 8 ? "long" : "narrow-integer",
        !own.scalar.real() && own.scalar.size != 4);
  }

  void variable(const Variable& own) {
    add("volatile", own.is_volatile);
    add("c11-atomic", own.scope != AtomicScope::none);
    add("program-variable", own.at_program_scope() && own.space == Space::global);
    add("local-memory", own.space == Space::local);
    add(own.role == Variable::Role::fixed ? "constant-table" : "constant-memory",
        own.space == Space::constant);
    add("private-array", own.space == Space::private_ && own.type.is_array());
    add("struct-argument", own.role == Variable::Role::argument && own.type.is_record());
  }

  void function(const Function& own) {
    function_ = &own;
    for (const std::uint32_t parameter : own.parameters) {
      add("struct-parameter", program_.variables[parameter].type.is_record());
      add("pointer-parameter", program_.variables[parameter].type.pointer);
    }
    add("struct-result", own.returns && own.result.is_record());
    add("noinline", own.inlining == Inlining::never);
    add("always-inline", own.inlining == Inlining::always);
    visit(own.body, 0, false);
  }

  void note_change(const Node& place) {
    if (place.kind == Kind::conditional) {  // of pointers, which the reducer may have inlined
      note_change(place[1]);
      return note_change(place[2]);
    }
    if (!place.children.empty()) return note_change(place[0]);
    if (place.kind != Kind::variable) return;
    const Variable& own = program_.variables[place.value];
    add("changed-struct-argument", own.role == Variable::Role::argument && own.type.is_record());
    add("changed-struct-parameter",
        own.type.is_record() && std::ranges::count(function_->parameters, place.value) > 0);
  }

  void expression(const Node& node) {
    type(node.type);
    if (node.kind == Kind::apply) {
      add(node.op->name, node.op->is_builtin());
      add(node.type.width > 1 ? "vector-division" : "division",
          node.op->family == Operator::Family::division);
    } else if (node.kind == Kind::convert) {
      add("saturated-conversion", (node.value & Conversion::saturated) != 0);
      add("rounded-conversion", (node.value & Conversion::rounding) != 0);
    } else if (node.kind == Kind::work_item) {
      add("unused-dimension", node[0].value >= program_.geometry.dimensions);
    }
    add("atomic", node.kind == Kind::atomic);
    add("vload", node.kind == Kind::load_vector);
  }

  void visit(const Node& node, int loops, bool in_branch) {
    const Kind kind = node.kind;
    if (!node.is_statement()) expression(node);
    if (kind == Kind::assign || kind == Kind::increment || kind == Kind::address)
      note_change(node[0]);
    if (kind == Kind::loop || kind == Kind::label_before) {
      add("loop");
      add("nested-loops", ++loops > 1);
    }
    // A compiler that loops over work-items treats a collective function as a barrier.
    const bool collective = kind == Kind::collective || kind == Kind::sub_group_atomic;
    const bool whole =
        kind == Kind::collective && static_cast<Collective>(node.value) < first_of_sub_groups;
    add(whole ? "work-group-function" : "sub-group-function", collective);
    if (kind == Kind::barrier || collective) {
      add("barrier");
      add("barrier-in-loop", loops > 0);
      add("barrier-in-branch", in_branch);
    }
    add("switch", kind == Kind::switch_);
    add("branch", kind == Kind::if_ || kind == Kind::conditional);
    add("jump",
        kind == Kind::goto_ || kind == Kind::continue_ || (kind == Kind::break_ && loops > 0));
    add("early-return", kind == Kind::return_ && &node != &function_->body.children.back());
    add("vstore", kind == Kind::store_vector);
    // What a function does counts where it is called.
    if (kind == Kind::call && (loops > 0 || in_branch)) {
      const Function* const caller = std::exchange(function_, &program_.functions[node.value]);
      visit(function_->body, loops, in_branch);
      function_ = caller;
    }
    add("call", kind == Kind::call);
    for (const Node& part : node.children)
      visit(part, loops,
            in_branch || kind == Kind::if_ || kind == Kind::switch_ || kind == Kind::label_after);
  }

  const Program& program_;
  const Function* function_ = nullptr;
  std::set<std::string_view> found_;
};

}  // namespace

Constructs constructs_of(const Program& program) { return ConstructFinder(program).found(); }

Constructs principal(Constructs constructs) {
  for (const char* name : {"pointer",
                           "vector",
                           "float",
                           "double",
                           "long",
                           "narrow-integer",
                           "struct",
                           "local-memory",
                           "constant-memory",
                           "private-array",
                           "branch",
                           "jump",
                           "call",
                           "noinline",
                           "always-inline",
                           "several-dimensions",
                           "several-kernels",
                           "division",
                           "any",
                           "all"}) {
    constructs.erase(name);
  }
  return constructs;
}

Constructs decisive(Constructs constructs) {
  static const Constructs names{"barrier",
                                "changed-struct-argument",
                                "changed-struct-parameter",
                                "tracer",
                                "union",
                                "vector-division",
                                "spirv",
                                "sub-group-function",
                                "work-group-function"};
  std::erase_if(constructs, [](const std::string& each) { return !names.contains(each); });
  return constructs;
}

}  // namespace smallptcl::fuzz
