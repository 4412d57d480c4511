// OpenCL's C++ bindings, for the 1.2 API and with exceptions. Include this, never CL/opencl.hpp.
//
// The program is not linked to libOpenCL, so that it starts on a machine without one and so that
// only workers load drivers. Each function listed here is looked up on its first call instead; one
// that is used but not listed shows as an undefined symbol.
#pragma once

#ifndef SMALLPTCL_MAY_USE_OPENCL
#error "OpenCL runs in workers: use it from the feature's worker/ folder"
#endif

#define CL_TARGET_OPENCL_VERSION 120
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
#define clBuildProgram LATE_BOUND(clBuildProgram)
#define clCompileProgram LATE_BOUND(clCompileProgram)
#define clCreateBuffer LATE_BOUND(clCreateBuffer)
#define clCreateCommandQueue LATE_BOUND(clCreateCommandQueue)
#define clCreateContext LATE_BOUND(clCreateContext)
#define clCreateContextFromType LATE_BOUND(clCreateContextFromType)
#define clCreateFromGLBuffer LATE_BOUND(clCreateFromGLBuffer)
#define clCreateFromGLTexture LATE_BOUND(clCreateFromGLTexture)
#define clCreateImage LATE_BOUND(clCreateImage)
#define clCreateKernel LATE_BOUND(clCreateKernel)
#define clCreateKernelsInProgram LATE_BOUND(clCreateKernelsInProgram)
#define clCreateProgramWithBinary LATE_BOUND(clCreateProgramWithBinary)
#define clCreateProgramWithSource LATE_BOUND(clCreateProgramWithSource)
#define clCreateSampler LATE_BOUND(clCreateSampler)
#define clCreateSubBuffer LATE_BOUND(clCreateSubBuffer)
#define clCreateUserEvent LATE_BOUND(clCreateUserEvent)
#define clEnqueueAcquireGLObjects LATE_BOUND(clEnqueueAcquireGLObjects)
#define clEnqueueBarrierWithWaitList LATE_BOUND(clEnqueueBarrierWithWaitList)
#define clEnqueueCopyBuffer LATE_BOUND(clEnqueueCopyBuffer)
#define clEnqueueCopyBufferToImage LATE_BOUND(clEnqueueCopyBufferToImage)
#define clEnqueueCopyImageToBuffer LATE_BOUND(clEnqueueCopyImageToBuffer)
#define clEnqueueFillBuffer LATE_BOUND(clEnqueueFillBuffer)
#define clEnqueueFillImage LATE_BOUND(clEnqueueFillImage)
#define clEnqueueMapBuffer LATE_BOUND(clEnqueueMapBuffer)
#define clEnqueueMarkerWithWaitList LATE_BOUND(clEnqueueMarkerWithWaitList)
#define clEnqueueNDRangeKernel LATE_BOUND(clEnqueueNDRangeKernel)
#define clEnqueueReadBuffer LATE_BOUND(clEnqueueReadBuffer)
#define clEnqueueReadImage LATE_BOUND(clEnqueueReadImage)
#define clEnqueueReleaseGLObjects LATE_BOUND(clEnqueueReleaseGLObjects)
#define clEnqueueUnmapMemObject LATE_BOUND(clEnqueueUnmapMemObject)
#define clEnqueueWriteBuffer LATE_BOUND(clEnqueueWriteBuffer)
#define clEnqueueWriteImage LATE_BOUND(clEnqueueWriteImage)
#define clFinish LATE_BOUND(clFinish)
#define clFlush LATE_BOUND(clFlush)
#define clGetCommandQueueInfo LATE_BOUND(clGetCommandQueueInfo)
#define clGetContextInfo LATE_BOUND(clGetContextInfo)
#define clGetDeviceIDs LATE_BOUND(clGetDeviceIDs)
#define clGetDeviceInfo LATE_BOUND(clGetDeviceInfo)
#define clGetEventInfo LATE_BOUND(clGetEventInfo)
#define clGetEventProfilingInfo LATE_BOUND(clGetEventProfilingInfo)
#define clGetExtensionFunctionAddressForPlatform \
  LATE_BOUND(clGetExtensionFunctionAddressForPlatform)
#define clGetImageInfo LATE_BOUND(clGetImageInfo)
#define clGetKernelArgInfo LATE_BOUND(clGetKernelArgInfo)
#define clGetKernelInfo LATE_BOUND(clGetKernelInfo)
#define clGetKernelWorkGroupInfo LATE_BOUND(clGetKernelWorkGroupInfo)
#define clGetMemObjectInfo LATE_BOUND(clGetMemObjectInfo)
#define clGetPlatformIDs LATE_BOUND(clGetPlatformIDs)
#define clGetPlatformInfo LATE_BOUND(clGetPlatformInfo)
#define clGetProgramBuildInfo LATE_BOUND(clGetProgramBuildInfo)
#define clGetProgramInfo LATE_BOUND(clGetProgramInfo)
#define clGetSupportedImageFormats LATE_BOUND(clGetSupportedImageFormats)
#define clLinkProgram LATE_BOUND(clLinkProgram)
#define clReleaseCommandQueue LATE_BOUND(clReleaseCommandQueue)
#define clReleaseContext LATE_BOUND(clReleaseContext)
#define clReleaseDevice LATE_BOUND(clReleaseDevice)
#define clReleaseEvent LATE_BOUND(clReleaseEvent)
#define clReleaseKernel LATE_BOUND(clReleaseKernel)
#define clReleaseMemObject LATE_BOUND(clReleaseMemObject)
#define clReleaseProgram LATE_BOUND(clReleaseProgram)
#define clReleaseSampler LATE_BOUND(clReleaseSampler)
#define clRetainCommandQueue LATE_BOUND(clRetainCommandQueue)
#define clRetainContext LATE_BOUND(clRetainContext)
#define clRetainDevice LATE_BOUND(clRetainDevice)
#define clRetainEvent LATE_BOUND(clRetainEvent)
#define clRetainKernel LATE_BOUND(clRetainKernel)
#define clRetainMemObject LATE_BOUND(clRetainMemObject)
#define clRetainProgram LATE_BOUND(clRetainProgram)
#define clRetainSampler LATE_BOUND(clRetainSampler)
#define clSetKernelArg LATE_BOUND(clSetKernelArg)
#define clSetUserEventStatus LATE_BOUND(clSetUserEventStatus)
#define clWaitForEvents LATE_BOUND(clWaitForEvents)

#include <CL/opencl.hpp>

namespace smallptcl::inline opencl {

/// The failed call and its error by name, with the verdict api-error.
DriverError api_error(const cl::Error& error);

}  // namespace smallptcl::inline opencl
