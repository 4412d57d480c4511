// A device that its users disturb each other on. Each launch leaves a file in the folder
// CROWD_FOLDER for a second, and if another process has one there it does as CROWD says:
//
//   memory   gives CL_MEM_OBJECT_ALLOCATION_FAILURE
//   slow     takes 3 s longer
//   wrong    does nothing
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "layer/layer.hpp"

namespace {

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
              const size_t* global, const size_t* local, cl_uint waits, const cl_event* wait_list,
              cl_event* event) {
  namespace fs = std::filesystem;
  const fs::path own = fs::path(setting("CROWD_FOLDER")) / std::to_string(getpid());
  std::ofstream(own) << "busy";
  usleep(700'000);
  const bool crowded = std::distance(fs::directory_iterator(own.parent_path()), {}) > 1;
  usleep(300'000);
  fs::remove(own);
  if (crowded && setting("CROWD") == "memory") return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  if (crowded && setting("CROWD") == "slow") sleep(3);
  if (crowded && setting("CROWD") == "wrong") {
    return driver().clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
  }
  return driver().clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits,
                                         wait_list, event);
}

}  // namespace

void intercept(cl_icd_dispatch& table) { table.clEnqueueNDRangeKernel = launch; }
