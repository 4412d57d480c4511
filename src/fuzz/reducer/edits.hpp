// Ways to make a program simpler. Any of them may leave it ill-formed or illegal.
#pragma once

#include "fuzz/interpreter/interpreter.hpp"

namespace smallptcl::fuzz {

using Edit = std::function<void(Program&)>;

/// The nodes of the functions that are used, parents first.
std::vector<Node*> nodes_of(Program& program);

/// Falls with every edit of a node.
std::size_t weight_of(const Program& program, const Node& node);

/// Simpler statements, or simpler expressions of the same type, the boldest first.
std::vector<Node> replacements_for(const Program& program, const Node& node,
                                   const Coverage& coverage);

/// Splices each block that stands among statements into them.
void flatten(Program& program);

/// Removes declarations that nothing uses, and control statements with nothing in them.
void remove_unused(Program& program);

/// Each puts a variable's initialiser in place of its one use, or its first assignment in place of
/// its initialiser.
std::vector<Edit> variable_edits(const Program& program);

/// Each drops a parameter, a result, a member, a qualifier or an option, or makes a union a struct.
std::vector<Edit> declaration_edits(const Program& program);

/// Each makes one type plainer wherever it stands.
std::vector<Edit> type_edits(const Program& program);

/// Each halves the arrays of one type, or shortens one input's values.
std::vector<Edit> array_edits(const Program& program);

/// Each makes the launch smaller or plainer.
std::vector<Edit> launch_edits(const Program& program);

}  // namespace smallptcl::fuzz
