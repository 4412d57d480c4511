// Imitates devices that cannot be had here. IMITATE holds any of these words:
//
//   rocm            work-groups of at most 256
//   radeon          Rusticl on a Radeon: the embedded profile, with 64-bit integers
//   least           the embedded profile's least constant memory and images
//   exclusive       one process at a time, by a lock on the file IMITATE_LOCK
//   gpu             the type of a GPU
//   toward-zero     no rounding to nearest
//   few-registers   groups of more than 16 work-items get CL_OUT_OF_RESOURCES
//   no-compiler, no-linker, no-formats
//   cache           a compiler that gives an earlier program for a source whose code it has seen.
//                   IMITATE_CACHE is its folder; IMITATE_BUG, if set, makes `+ more` subtract
#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <functional>
#include <iterator>
#include <numeric>
#include <regex>

#include "layer/layer.hpp"

namespace {

bool imitates(const char* word) { return setting("IMITATE").find(word) != std::string::npos; }

cl_int answer_with(const void* bytes, size_t count, size_t room, void* value, size_t* size) {
  if (value != nullptr) std::memcpy(value, bytes, std::min(room, count));
  if (size != nullptr) *size = count;
  return CL_SUCCESS;
}

cl_int device_info(cl_device_id device, cl_device_info name, size_t room, void* value,
                   size_t* size) {
  const auto answer = [&](const auto& bytes) {
    return answer_with(&bytes, sizeof bytes, room, value, size);
  };
  if (imitates("rocm") && name == CL_DEVICE_MAX_WORK_GROUP_SIZE) return answer(size_t{256});
  if (imitates("gpu") && name == CL_DEVICE_TYPE) return answer(cl_device_type{CL_DEVICE_TYPE_GPU});
  if (imitates("radeon") && name == CL_DEVICE_PROFILE) return answer("EMBEDDED_PROFILE");
  if (imitates("radeon") && name == CL_DEVICE_EXTENSIONS) {
    std::string list(16'384, '\0');
    driver().clGetDeviceInfo(device, name, list.size(), list.data(), nullptr);
    list = "cles_khr_int64 " + list.substr(0, list.find('\0'));
    return answer_with(list.c_str(), list.size() + 1, room, value, size);
  }
  if (imitates("least")) {
    if (name == CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE) return answer(cl_ulong{1024});
    if (name == CL_DEVICE_IMAGE2D_MAX_WIDTH) return answer(size_t{2048});
  }
  if (imitates("toward-zero") && name == CL_DEVICE_SINGLE_FP_CONFIG) {
    return answer(cl_device_fp_config{CL_FP_ROUND_TO_ZERO | CL_FP_INF_NAN});
  }
  if ((imitates("no-compiler") && name == CL_DEVICE_COMPILER_AVAILABLE) ||
      (imitates("no-linker") && name == CL_DEVICE_LINKER_AVAILABLE)) {
    return answer(cl_bool{CL_FALSE});
  }
  return driver().clGetDeviceInfo(device, name, room, value, size);
}

cl_int group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                  size_t room, void* value, size_t* size) {
  const cl_int status = driver().clGetKernelWorkGroupInfo(kernel, device, name, room, value, size);
  if (imitates("rocm") && name == CL_KERNEL_WORK_GROUP_SIZE && value != nullptr) {
    *static_cast<size_t*>(value) = std::min<size_t>(*static_cast<size_t*>(value), 256);
  }
  return status;
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
              const size_t* global, const size_t* local, cl_uint waits, const cl_event* wait_list,
              cl_event* event) {
  const size_t group =
      local == nullptr ? 1
                       : std::accumulate(local, local + dimensions, size_t{1}, std::multiplies{});
  if (imitates("rocm") && group > 256) return CL_INVALID_WORK_GROUP_SIZE;
  if (imitates("few-registers") && group > 16) return CL_OUT_OF_RESOURCES;
  return driver().clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits,
                                         wait_list, event);
}

cl_int image_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type, cl_uint room,
                     cl_image_format* formats, cl_uint* count) {
  const cl_int status =
      driver().clGetSupportedImageFormats(context, flags, type, room, formats, count);
  if (imitates("no-formats") && formats != nullptr) {
    std::fill_n(formats, room, cl_image_format{CL_R, CL_FLOAT});
  }
  return status;
}

cl_program create_program(cl_context context, cl_uint count, const char** strings,
                          const size_t* lengths, cl_int* status) {
  std::string source = joined_source(count, strings, lengths);
  if (imitates("cache")) {
    const std::string code = std::regex_replace(source, std::regex(R"(//.*|#define.*|\s)"), "");
    const std::string entry =
        setting("IMITATE_CACHE") + "/" + std::to_string(std::hash<std::string>{}(code));
    if (std::ifstream earlier(entry); earlier) {
      source.assign(std::istreambuf_iterator<char>(earlier), {});
    } else {
      if (!setting("IMITATE_BUG").empty()) source[source.find("+ more")] = '-';
      std::ofstream(entry) << source;
    }
  }
  const char* text = source.c_str();
  return driver().clCreateProgramWithSource(context, 1, &text, nullptr, status);
}

cl_context create_context(const cl_context_properties* properties, cl_uint count,
                          const cl_device_id* devices,
                          void(CL_CALLBACK* notify)(const char*, const void*, size_t, void*),
                          void* data, cl_int* status) {
  static const int lock = imitates("exclusive") ? open(setting("IMITATE_LOCK").c_str(),
                                                       O_CREAT | O_RDWR | O_CLOEXEC, 0600)
                                                : -1;
  if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0)
    return driver().clCreateContext(properties, count, devices, notify, data, status);
  *status = CL_DEVICE_NOT_AVAILABLE;
  return nullptr;
}

}  // namespace

void intercept(cl_icd_dispatch& table) {
  table.clCreateContext = create_context;
  table.clGetDeviceInfo = device_info;
  table.clGetKernelWorkGroupInfo = group_info;
  table.clEnqueueNDRangeKernel = launch;
  table.clGetSupportedImageFormats = image_formats;
  table.clCreateProgramWithSource = create_program;
}
