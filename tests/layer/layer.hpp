// The frame of an OpenCL layer: a library between the ICD loader and the driver.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <string>

/// The driver's functions.
const cl_icd_dispatch& driver();

/// Each layer defines this, to replace functions in a copy of the driver's table.
void intercept(cl_icd_dispatch& table);

/// The arguments of clCreateProgramWithSource as one text.
std::string joined_source(cl_uint count, const char** strings, const size_t* lengths);

/// An environment variable; empty if it is not set.
std::string setting(const char* name);
