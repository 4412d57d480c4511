// The program's outline: its launch, arguments, functions and kernel.
#include <algorithm>

#include "fuzz/generator/generator.hpp"
#include "fuzz/tree/layout.hpp"

namespace smallptcl::fuzz {

Generator::Generator(Random& random, const Features& features, const BuildOptions& options)
    : random_(random), features_(features), program_{.options = options} {
  for (const Operator& op : operators()) {
    std::uint32_t weight = random_.pick({0, 2, 4, 4, 8, 16});
    if (op.is_builtin()) weight = has(Feature::builtins) ? random_.pick({0, 0, 1, 2, 8}) : 0;
    if (op.family == Operator::Family::comparison || op.family == Operator::Family::logic)
      weight /= 4;
    if (op.family == Operator::Family::division && !has(Feature::division)) weight = 0;
    operator_weights_.push_back(op.name == "+" ? weight + 4 : weight);
  }
  hidden_bounds_ = random_.between(1, 4);
  depth_ = random_.pick({1, 2, 2, 3, 3, 4});
  size_ = random_.one_in(40) ? 6 : random_.pick({1, 1, 1, 2});
}

Program Generator::write() {
  choose_geometry();
  choose_types();
  for (unsigned count = has(Feature::constant_memory) ? random_.below(3) : 0; count > 0; --count) {
    const Type element = value_type();
    const Type type = random_.one_in(4) ? element : element.array_of(random_.between(2, 8));
    tables_.push_back({add_argument("table", type, Space::constant, true), false, true});
    program_.variables.back().role = Variable::Role::fixed;
  }
  if (sometimes(Feature::variables, 2)) {
    const Type type = value_type().array_of(random_.between(1, 4));
    tables_.push_back({add_argument("list", type, Space::global, true), false, true});
    Variable& variable = program_.variables.back();
    variable.role = Variable::Role::fixed;
    variable.is_const = variable.is_restrict = false;
    variable.stem = "setting";
  }
  for (unsigned count = has(Feature::functions) ? random_.between(1, 2 + size_) : 0; count > 0;
       --count)
    add_function();
  add_kernel();
  return std::move(program_);
}

void Generator::choose_geometry() {
  Geometry& geometry = program_.geometry;
  geometry.local[0] = random_.pick({4, 8, 8, 8, 16, 16, 16, 32});
  if (has(Feature::shapes)) {
    geometry.dimensions = random_.pick({1, 1, 2, 2, 3});
    geometry.local[0] = geometry.dimensions == 1 ? random_.pick({1, 2, 3, 5, 7, 12, 17, 33, 64})
                                                 : random_.pick({1, 2, 3, 4, 8});
    for (unsigned i = 0; i < geometry.dimensions; ++i) {
      if (i > 0) geometry.local[i] = random_.between(1, i == 1 ? 4 : 2);
      geometry.offset[i] = random_.one_in(3) ? random_.between(1, 9) : 0;
    }
    geometry.required = random_.one_in(5);
  }
  if (geometry.group_size() <= 12 || random_.one_in(4))
    geometry.groups[random_.below(geometry.dimensions)] = 2;
  if (has(Feature::c11_atomics) && !has(Feature::device_atomics)) geometry.groups = {1, 1, 1};
}

/// `lid` counts through a group, and `id` through all, one group after another.
void Generator::declare_ids(Node& block, bool global_too) {
  const Geometry& geometry = program_.geometry;
  const auto query = [&](WorkItem which, unsigned dimension) {
    return make(Kind::work_item, uint_type, {literal(int_type, dimension)}, which);
  };
  const auto linear = [&](WorkItem index, WorkItem size) {
    Node sum = query(index, geometry.dimensions - 1);
    for (unsigned i = geometry.dimensions - 1; i-- > 0;)
      sum = applied("+", {applied("*", {std::move(sum), query(size, i)}), query(index, i)});
    return sum;
  };
  const auto add = [&](Node value, std::string_view stem, std::uint32_t bound) {
    add_declaration(block, std::move(value), stem, true);
    context_.visible.back().bound = bound;
    program_.variables.back().is_const = true;
    return context_.visible.back().variable;
  };
  local_id_ = add(linear(WorkItem::local_id, WorkItem::local_size), "lid", geometry.group_size());
  if (!global_too) return;
  Node id = query(WorkItem::global_id, 0);
  if (geometry.offset[0] > 0) id = applied("-", {id, query(WorkItem::global_offset, 0)});
  if (geometry.dimensions > 1) {
    Node size = query(WorkItem::local_size, 0);
    for (unsigned i = 1; i < geometry.dimensions; ++i)
      size = applied("*", {size, query(WorkItem::local_size, i)});
    id = applied("+", {applied("*", {linear(WorkItem::group_id, WorkItem::num_groups), size}),
                       name(local_id_)});
  }
  id_ = add(id, "id", geometry.item_count());
}

std::uint32_t Generator::add_argument(std::string_view stem, const Type& type, Space space,
                                      bool read_only) {
  Variable variable{stem, type, Variable::Role::argument, space, read_only};
  variable.is_restrict = type.is_array() && space != Space::constant && random_.one_in(4);
  const Type element = type.is_array() ? type.element() : type;
  unsigned count =
      read_only ? std::clamp<unsigned>(type.extents[0], 1, element.is_scalar() ? 16 : 5) : 1;
  for (; count > 0 && space != Space::local; --count) variable.initial.push_back(constant(element));
  program_.variables.push_back(std::move(variable));
  return static_cast<std::uint32_t>(program_.variables.size() - 1);
}

void Generator::add_inputs() {
  std::vector<Visible>& visible = context_.visible;
  for (unsigned count = random_.between(1, 2); count > 0; --count) {
    const std::uint32_t most = count == 1 ? 3 : random_.between(2, 4);
    visible.push_back(
        {add_argument("n", integer_type(), Space::private_, false), false, true, most + 1});
    Variable& variable = program_.variables.back();
    variable.initial = {literal(variable.type, random_.one_in(4) ? random_.below(most) : most)};
  }
  // Every device takes 1024 bytes of arguments, with the padding between them.
  for (unsigned count = has(Feature::arguments) ? random_.between(1, 3) : 0; count > 0; --count) {
    const Type type = value_type();
    if (Layout(program_.records).size_of(type) > 128) continue;
    const bool changes = random_.one_in(2);
    visible.push_back({add_argument("arg", type, Space::private_, false), changes, !changes});
  }
  for (unsigned count = random_.between(1, 2); count > 0; --count) {
    const Space space = sometimes(Feature::constant_memory, 3) ? Space::constant : Space::global;
    const Type type = value_type();
    visible.push_back(
        {add_argument("in", type.array_of(random_.pick({4, 8, 16})), space, true), false, true});
  }
}

/// A small number that differs between work-items, and that the compiler cannot know to be small.
void Generator::declare_own_count(Node& block) {
  const Type type = integer_type();
  const std::uint32_t counts = add_argument("counts", type.array_of(8), Space::global, true);
  for (Node& each : program_.variables[counts].initial) each = literal(type, random_.below(4));
  add_declaration(block, element_of(name(counts), below(name(id_), 8)), "n", true);
  context_.visible.back().bound = 4;
}

void Generator::add_shared_arrays(Node& block) {
  const Geometry& geometry = program_.geometry;
  const auto add = [&](std::uint32_t variable) {
    if (has(Feature::barriers)) program_.variables[variable].is_restrict = false;
    context_.visible.push_back({.variable = variable, .phase = Phase::own_element});
  };
  const auto add_local = [&](const Type& type) {
    const std::uint32_t variable =
        add_argument("shared", type.array_of(geometry.group_size()), Space::local, false);
    if (!sometimes(Feature::arguments, 2)) program_.variables.back().role = Variable::Role::fixed;
    block.children.push_back(
        assign("", {element_of(name(variable), name(local_id_)), expression(type, 1)}));
    add(variable);
  };
  // A function's pointers need something to point at.
  std::vector<Type> locals;
  for (const Function& function : program_.functions) {
    for (const std::uint32_t parameter : function.parameters) {
      const Type type = program_.variables[parameter].type;
      if (!type.pointer) continue;
      if (type.space == Space::private_ || type.space == Space::generic)
        add_declaration(block, expression(type.element(), 1));
      if (type.space == Space::local ||
          (type.space == Space::generic && has(Feature::local_memory)))
        locals.push_back(type.element());
      if (type.space == Space::global || type.space == Space::generic)
        add(add_argument("out", type.element().array_of(geometry.item_count()), Space::global,
                         false));
    }
  }
  if (has(Feature::local_memory)) locals.push_back(value_type());
  locals.resize(std::min<std::size_t>(locals.size(), 2));
  for (const Type& type : locals) add_local(type);
  if (random_.one_in(2)) {
    const Type type = value_type();
    add(add_argument("out", type.array_of(geometry.item_count()), Space::global, false));
  }
  if (has(Feature::variables)) {
    const Type type = number_type().array_of(geometry.item_count());
    program_.variables.push_back({"state", type, Variable::Role::fixed, Space::global});
    add(static_cast<std::uint32_t>(program_.variables.size() - 1));
  }
  if (has(Feature::atomics)) {
    const Type type = (random_.one_in(2) ? int_type : uint_type).array_of(4);
    context_.visible.push_back(
        {.variable = add_argument("total", type, Space::global, false),
         .phase = Phase::atomics,
         .atomic = static_cast<Atomic>(random_.below(static_cast<int>(Atomic::xchg)))});
    program_.variables.back().is_restrict = false;
    if (has(Feature::c11_atomics))
      program_.variables.back().scope =
          has(Feature::device_atomics) ? AtomicScope::device : AtomicScope::work_group;
  }
}

void Generator::add_function() {
  context_ = {.visible = tables_};
  callable_ = {};
  function_ = {.returns = !has(Feature::pointers) || !random_.one_in(4),
               .result = value_type(),
               .inlining = static_cast<Inlining>(random_.pick({0, 0, 1, 2, 3, 4, 4}))};
  // How a record is passed differs most between targets.
  const auto parameter_type = [&] {
    const Type first = value_type();
    return first.is_record() ? first : value_type();
  };
  Type type = parameter_type();
  for (unsigned count = random_.between(1, 4); count > 0; --count) {
    if (random_.one_in(2)) type = parameter_type();
    Space space = sometimes(Feature::local_memory, 5) ? Space::local : Space::private_;
    if (random_.one_in(8)) space = Space::global;
    if (sometimes(Feature::generic_pointers, 2)) space = Space::generic;
    const bool pointer = sometimes(Feature::pointers, 2);
    const bool read_only = random_.one_in(6);
    function_.parameters.push_back(
        add_variable(pointer ? type.pointer_into(space, read_only) : type));
    context_.visible.push_back({function_.parameters.back()});
    if (pointer && space == Space::local && !read_only && sometimes(Feature::barriers, 2)) {
      program_.variables.back().stem = "shared";
      context_.visible.back().phase = Phase::own_element;
    }
  }
  if (find_shared()) declare_ids(function_.body, false);
  context_.uniform = random_.one_in(2);
  statements_left_ = static_cast<int>(4 * size_);
  add_statements(function_.body, random_.between(1, 2 + size_));
  if (function_.returns) function_.body.children.push_back(function_result());
  program_.functions.push_back(std::move(function_));
  callables_.push_back(callable_);
}

void Generator::add_kernel() {
  context_ = {.visible = tables_};
  function_ = {};
  in_kernel_ = true;
  Node& body = function_.body;
  add_inputs();
  const Visible input = context_.visible.back();
  declare_ids(body, true);
  const std::uint32_t inputs = program_.variables[input.variable].type.extents[0];
  add_declaration(body, element_of(name(input.variable), below(name(id_), inputs)));
  for (unsigned count = random_.between(1, 2 + size_); count > 0; --count)
    body.children.push_back(declaration());
  if (sometimes(Feature::loops, 2)) declare_own_count(body);
  add_shared_arrays(body);
  statements_left_ = static_cast<int>(14 * size_);
  for (unsigned count = random_.between(2, 7) * size_; count > 0 && statements_left_ > 0; --count)
    add_statement(body);

  // Each result has a buffer of its own, so that the reducer can leave just the wrong one.
  std::vector<Visible> results;
  for (const Visible& each : context_.visible) {
    const Variable& variable = program_.variables[each.variable];
    if (each.writable && !variable.type.pointer && !variable.is_output()) results.push_back(each);
  }
  while (results.size() > 8) results.erase(results.begin() + random_.below(results.size()));
  const std::uint32_t items = program_.geometry.item_count();
  for (const Visible& each : results) {
    Place place = root_of(each);
    while (place.node.type.is_array())
      place.node = element_of(place.node, below(name(id_), place.node.type.extents[0]));
    while (!place.node.type.is_number() && (place.node.type.is_array() || random_.one_in(3)))
      descend(place);
    const std::uint32_t out =
        add_argument("out", place.node.type.array_of(items), Space::global, false);
    body.children.push_back(assign("", {element_of(name(out), name(id_)), place.node}));
  }
  program_.functions.push_back(std::move(function_));
}

}  // namespace smallptcl::fuzz
