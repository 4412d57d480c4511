#pragma once

#include "opencl/program_source.hpp"
#include "tracer/variant.hpp"

namespace smallptcl::inline tracer {

/// Text that stands in for one of the built-in files, such as "kernels/axes/decoy/guarded.cl".
struct KernelFile {
  std::string path, text;
  auto fields() { return std::tie(path, text); }
};
using KernelFiles = std::vector<KernelFile>;

/// Joins the variant's kernel files, each under a #line. Of the scene, only numbers go in.
ProgramSource assemble(const Variant& variant, const SceneTraits& scene,
                       const KernelFiles& own = {});

}  // namespace smallptcl::inline tracer
