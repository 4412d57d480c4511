// In OpenCL C 2.0, sub-groups are an extension.
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
