#include "opencl/svm.hpp"

namespace smallptcl::inline opencl {

std::shared_ptr<char> allocate_svm(const DeviceContext& device, const cl::CommandQueue& queue,
                                   std::string_view bytes) {
  void* const start = clSVMAlloc(device.context(), CL_MEM_READ_WRITE, bytes.size(), 0);
  if (start == nullptr) throw cl::Error(CL_MEM_OBJECT_ALLOCATION_FAILURE, "clSVMAlloc");
  std::shared_ptr<char> memory(static_cast<char*>(start),
                               // NOLINTNEXTLINE(bugprone-exception-escape): retains live objects
                               [context = device.context, queue](char* own) {
                                 clFinish(queue());
                                 clSVMFree(context(), own);
                               });
  check_status(clEnqueueSVMMap(queue(), CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, start,
                               bytes.size(), 0, nullptr, nullptr),
               "clEnqueueSVMMap");
  bytes.copy(memory.get(), bytes.size());
  check_status(clEnqueueSVMUnmap(queue(), start, 0, nullptr, nullptr), "clEnqueueSVMUnmap");
  queue.finish();
  return memory;
}

}  // namespace smallptcl::inline opencl
