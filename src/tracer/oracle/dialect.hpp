// What kernel files need in order to compile as C++, at any width. Its counterpart is
// kernels/tracer/dialect/opencl.cl. Include it once, before one of scalar_dialect.hpp and
// lanes_dialect.hpp.
//
// Wide builds use instructions that not every processor has. So all is kept in an unnamed
// namespace, and uses no inline function that the linker could share with other files.
#pragma once

#include <cstdint>

#include "tracer/oracle/compiled.hpp"

#define HELPER [[maybe_unused]] __attribute__((always_inline)) inline
#define STAGE HELPER

namespace smallptcl::inline tracer {
namespace {

using namespace layout;
using ulong = std::uint64_t;
using Rows = const Row*;

HELPER Row load_row(Rows rows, layout::uint index) { return rows[index]; }

}  // namespace
}  // namespace smallptcl::inline tracer
