#pragma once

#include "opencl/program_source.hpp"
#include "tracer/variant.hpp"

namespace smallptcl::inline tracer {

/// Joins the variant's kernel files, each under a #line. Of the scene, only numbers go in.
ProgramSource assemble(const Variant& variant, const SceneTraits& scene);

}  // namespace smallptcl::inline tracer
