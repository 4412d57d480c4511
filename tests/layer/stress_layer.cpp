// Misbehaves in the calls that only stress makes, as STRESS_FAULT asks.
//
//   map      a mapped buffer has a wrong bit
//   alias    copies far into a buffer land at its start
//   scarce   no buffer of more than 32 MiB can be had
//   slow     after five seconds, launches take four times the processor time
#include <chrono>
#include <ctime>

#include "layer/layer.hpp"

namespace {

bool fault_is(const char* kind) { return setting("STRESS_FAULT") == kind; }

void* map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                 size_t offset, size_t size, cl_uint waits, const cl_event* wait_list,
                 cl_event* event, cl_int* status) {
  void* const mapped = driver().clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size,
                                                   waits, wait_list, event, status);
  // The copy is a buffer of its own, so the film stays right for the other two ways.
  if (fault_is("map") && offset == 0) static_cast<char*>(mapped)[size - 1] ^= 1;
  return mapped;
}

cl_int copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                   size_t to_offset, size_t size, cl_uint waits, const cl_event* wait_list,
                   cl_event* event) {
  if (fault_is("alias") && to_offset > size_t{4} << 20) to_offset = 0;
  return driver().clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, waits,
                                      wait_list, event);
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void* host,
                     cl_int* status) {
  if (fault_is("scarce") && size > size_t{32} << 20) {
    *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return nullptr;
  }
  return driver().clCreateBuffer(context, flags, size, host, status);
}

bool is_hot() {
  static int launches = 0;
  if (++launches < 10) return false;  // the driver may still be compiling
  static const auto start = std::chrono::steady_clock::now();
  return std::chrono::steady_clock::now() - start > std::chrono::seconds(5);
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
              const size_t* global, const size_t* local, cl_uint waits, const cl_event* wait_list,
              cl_event* event) {
  const cl_int status = driver().clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global,
                                                        local, waits, wait_list, event);
  if (fault_is("slow") && is_hot()) {
    const std::clock_t start = std::clock();
    driver().clFinish(queue);
    const std::clock_t until = start + 4 * (std::clock() - start);
    while (std::clock() < until) continue;
  }
  return status;
}

}  // namespace

void intercept(cl_icd_dispatch& table) {
  table.clEnqueueMapBuffer = map_buffer;
  table.clEnqueueCopyBuffer = copy_buffer;
  table.clCreateBuffer = create_buffer;
  table.clEnqueueNDRangeKernel = launch;
}
