// OpenCL's C++ bindings, for the 1.2 API and with exceptions. Include this, never CL/opencl.hpp.
//
// The program is not linked to libOpenCL, so that it starts on a machine without one and so that
// only workers load drivers. Each of its functions is looked up on its first call instead.
#pragma once

#ifndef SMALLPTCL_MAY_USE_OPENCL
#error "OpenCL runs in workers: use it from the feature's worker/ folder"
#endif

// Newer functions are called by their C names, and only for a device that claims what they do.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS

#include <CL/opencl.h>

#include <algorithm>
#include <cstddef>

#include "opencl/loader.hpp"
#include "util/error.hpp"

namespace smallptcl::inline opencl {

template <std::size_t size>
struct EntryName {
  constexpr EntryName(const char (&name)[size]) { std::copy_n(name, size, text); }
  char text[size]{};
};

template <class Function, EntryName name>
struct LateEntry;

template <class Result, class... Args, EntryName name>
struct LateEntry<Result(Args...), name> {
  static Result call(Args... args) {
    static const auto entry = reinterpret_cast<Result (*)(Args...)>(opencl_entry(name.text));
    try {
      return entry(args...);
    } catch (const std::exception& error) {
      // Drivers written in C++ let their own exceptions escape.
      throw DriverError(Verdict::crash, fmt::format("{} threw: {}", name.text, error.what()));
    }
  }
};

}  // namespace smallptcl::inline opencl

// The types of OpenCL's arguments carry an alignment, which a template argument harmlessly drops.
#pragma GCC diagnostic ignored "-Wignored-attributes"

#define LATE_BOUND(name) smallptcl::LateEntry<decltype(::name), #name>::call
#include "opencl_entries.inc"  // #define clFinish LATE_BOUND(clFinish), and so for each

#include <CL/opencl.hpp>

namespace smallptcl::inline opencl {

/// The failed call and its error by name, with the verdict api-error.
DriverError api_error(const cl::Error& error);

/// For the calls that the bindings do not make.
inline void check_status(cl_int status, const char* call) {
  if (status != CL_SUCCESS) throw cl::Error(status, call);
}

}  // namespace smallptcl::inline opencl
