// Gives CL/GL sharing to a driver that has none, and makes it misbehave as the environment asks.
// A shared object is a plain one here, which is copied to GL when it is released.
//
//   SHARING        words, separated by commas:
//                  real        leave the sharing to the driver, and only add the faults
//                  advertised  list cl_khr_gl_sharing
//                  queried     offer clGetGLContextInfoKHR even so
//                  nowhere     that names no device
//                  elsewhere   it names another device
//                  unanswered  it gives -1000
//                  refuse      clCreateContext gives CL_INVALID_OPERATION
//                  disown      clCreateContext gives -1000
//                  bgra        share textures as CL_BGRA
//                  swapped     GL takes a texture's bytes in the other of the two orders
//                  integers    share textures as CL_UNSIGNED_INT8
//                  late        faults wait until a window has copied its film and traced on
//                  skip        one launch of a tracer succeeds without running
//                  hold-build, hold-launch, hold-end
//                              a build, a launch or the release of a context makes the file
//                              SHARING_HOLD, and returns when that is deleted; once in a process
//                  and faults, each after "texture-" or "buffer-":
//                  write       a kernel or clEnqueueWriteImage that writes it gives -30
//                  acquire     acquiring it gives CL_OUT_OF_RESOURCES
//                  lost        as acquire, and buffers of its context can no longer be read
//                  texels      one texel is wrong after a release that succeeds
//                  stale       a release succeeds, but GL sees nothing of it
//                  crash, hang at its release
#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <thread>
#include <vector>

#include "layer/layer.hpp"

namespace {

constexpr cl_GLenum texture_2d = 0x0DE1, texture_width = 0x1000, texture_height = 0x1001;
constexpr cl_GLenum rgba = 0x1908, bgra = 0x80E1, unsigned_byte = 0x1401;
constexpr cl_GLenum copy_write_buffer = 0x8F37, buffer_size = 0x8764;

struct Shared {
  std::string kind;
  cl_GLuint name = 0;
  std::array<size_t, 3> size{1, 1, 1};  ///< of a buffer: texels, 1, 1
  bool acquired = false;
};

// The program makes all of these calls from one thread.
std::map<cl_mem, Shared> objects;
std::map<cl_kernel, cl_mem> targets;
bool film_was_read = false;
long launches_since = 0;
bool lost = false;

bool asked(const std::string& word) {
  return ("," + setting("SHARING") + ",").find("," + word + ",") != std::string::npos;
}

bool strikes(const std::string& fault) {
  return asked(fault) && (!asked("late") || launches_since >= 2);
}

bool strikes(cl_mem memory, const char* fault) {
  return strikes(objects.at(memory).kind + "-" + fault);
}

bool strikes_once(const char* fault) {
  static std::set<std::string> struck;
  return strikes(fault) && struck.insert(fault).second;
}

void wait_a_moment() { std::this_thread::sleep_for(std::chrono::milliseconds(10)); }

void hold(const char* fault) {
  if (!strikes_once(fault)) return;
  const std::string file = setting("SHARING_HOLD");
  std::ofstream(file).close();
  while (std::filesystem::exists(file)) wait_a_moment();
}

#ifdef _WIN32
constexpr const char* gl_library = "opengl32.dll";

void* address_of(const char* library, const char* name) {
  const auto exported = [&](const char* wanted) {
    return reinterpret_cast<void*>(GetProcAddress(GetModuleHandleA(library), wanted));
  };
  // The library itself has only OpenGL 1.1.
  const auto newer = reinterpret_cast<void* (*)(const char*)>(exported("wglGetProcAddress"));
  return exported(name) != nullptr ? exported(name) : newer(name);
}

void crash() { RaiseException(EXCEPTION_ACCESS_VIOLATION, 0, 0, nullptr); }
#else
constexpr const char* gl_library = "libGL.so.1";

void* address_of(const char* library, const char* name) {
  return dlsym(dlopen(library, RTLD_LAZY), name);
}

void crash() {
  std::signal(SIGSEGV, SIG_DFL);
  std::raise(SIGSEGV);
}
#endif

template <class Result = void, class... Args>
Result call(const char* library, const char* name, Args... args) {
  return reinterpret_cast<Result (*)(Args...)>(address_of(library, name))(args...);
}

template <class... Args>
void gl(const char* name, Args... args) {
  call(gl_library, name, args...);
}

/// Whether the properties name this thread's GL context and its display, by the right keys.
bool names_current_context(std::map<cl_context_properties, cl_context_properties> given) {
  const auto is = [&](cl_context_properties key, const char* library, const char* function) {
    return given[key] != 0 && given[key] == call<cl_context_properties>(library, function);
  };
  return (is(CL_WGL_HDC_KHR, gl_library, "wglGetCurrentDC") &&
          is(CL_GL_CONTEXT_KHR, gl_library, "wglGetCurrentContext")) ||
         (is(CL_GLX_DISPLAY_KHR, gl_library, "glXGetCurrentDisplay") &&
          is(CL_GL_CONTEXT_KHR, gl_library, "glXGetCurrentContext")) ||
         (is(CL_EGL_DISPLAY_KHR, "libEGL.so.1", "eglGetCurrentDisplay") &&
          is(CL_GL_CONTEXT_KHR, "libEGL.so.1", "eglGetCurrentContext"));
}

cl_context create_context(const cl_context_properties* properties, cl_uint count,
                          const cl_device_id* devices,
                          void(CL_CALLBACK* report)(const char*, const void*, size_t, void*),
                          void* data, cl_int* status) {
  lost = false;
  std::map<cl_context_properties, cl_context_properties> given;
  for (const auto* pair = properties; pair && *pair != 0; pair += 2) given[pair[0]] = pair[1];
  if (given.contains(CL_GL_CONTEXT_KHR) && !asked("real")) {
    properties = nullptr;
    *status = names_current_context(given) ? CL_SUCCESS : CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR;
    if (asked("refuse")) *status = CL_INVALID_OPERATION;
    if (asked("disown")) *status = CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR;
    if (*status != CL_SUCCESS) return nullptr;
  }
  return driver().clCreateContext(properties, count, devices, report, data, status);
}

cl_mem share_texture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                     cl_GLuint name, cl_int* status) {
  cl_GLint width = 0;
  cl_GLint height = 0;
  gl("glBindTexture", target, name);
  gl("glGetTexLevelParameteriv", target, level, texture_width, &width);
  gl("glGetTexLevelParameteriv", target, level, texture_height, &height);
  const Shared shared{
      "texture", name, {static_cast<size_t>(width), static_cast<size_t>(height), 1}};
  cl_image_format format{CL_RGBA, CL_UNORM_INT8};
  if (asked("bgra")) format.image_channel_order = CL_BGRA;
  if (asked("integers")) format.image_channel_data_type = CL_UNSIGNED_INT8;
  const cl_image_desc shape{CL_MEM_OBJECT_IMAGE2D, shared.size[0], shared.size[1]};
  cl_mem memory = asked("real")
                      ? driver().clCreateFromGLTexture(context, flags, target, level, name, status)
                      : driver().clCreateImage(context, flags, &format, &shape, nullptr, status);
  objects[memory] = shared;
  return memory;
}

cl_mem share_buffer(cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* status) {
  cl_GLint bytes = 0;
  gl("glBindBuffer", copy_write_buffer, name);
  gl("glGetBufferParameteriv", copy_write_buffer, buffer_size, &bytes);
  cl_mem memory = asked("real") ? driver().clCreateFromGLBuffer(context, flags, name, status)
                                : driver().clCreateBuffer(context, flags, bytes, nullptr, status);
  objects[memory] = {"buffer", name, {static_cast<size_t>(bytes) / 4, 1, 1}};
  return memory;
}

cl_int acquire(cl_command_queue queue, cl_uint count, const cl_mem* memory, cl_uint waits,
               const cl_event* wait_list, cl_event* event) {
  lost = strikes(*memory, "lost");
  if (lost || strikes(*memory, "acquire")) return CL_OUT_OF_RESOURCES;
  objects.at(*memory).acquired = true;
  return asked("real")
             ? driver().clEnqueueAcquireGLObjects(queue, count, memory, waits, wait_list, event)
             : driver().clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
}

void copy_to_gl(cl_command_queue queue, cl_mem memory) {
  const Shared& shared = objects.at(memory);
  const std::array<size_t, 3> origin{};
  std::vector<cl_uint> texels(shared.size[0] * shared.size[1]);
  const size_t bytes = texels.size() * sizeof(cl_uint);
  if (shared.kind == "texture") {
    driver().clEnqueueReadImage(queue, memory, CL_TRUE, origin.data(), shared.size.data(), 0, 0,
                                texels.data(), 0, nullptr, nullptr);
  } else {
    driver().clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, bytes, texels.data(), 0, nullptr,
                                 nullptr);
  }
  if (strikes(memory, "texels")) texels.at(5) ^= 0x100;
  if (shared.kind == "texture") {
    gl("glBindTexture", texture_2d, shared.name);
    gl("glTexSubImage2D", texture_2d, 0, 0, 0, static_cast<cl_GLint>(shared.size[0]),
       static_cast<cl_GLint>(shared.size[1]), asked("bgra") == asked("swapped") ? rgba : bgra,
       unsigned_byte, texels.data());
  } else {
    gl("glBindBuffer", copy_write_buffer, shared.name);
    gl("glBufferSubData", copy_write_buffer, size_t{0}, bytes, texels.data());
  }
}

cl_int release(cl_command_queue queue, cl_uint count, const cl_mem* memory, cl_uint waits,
               const cl_event* wait_list, cl_event* event) {
  if (strikes(*memory, "crash")) crash();
  while (strikes(*memory, "hang")) wait_a_moment();
  if (!asked("real") && !strikes(*memory, "stale")) copy_to_gl(queue, *memory);
  objects.at(*memory).acquired = false;
  return asked("real")
             ? driver().clEnqueueReleaseGLObjects(queue, count, memory, waits, wait_list, event)
             : driver().clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
}

cl_int may_write(cl_mem memory) {
  if (!objects.at(memory).acquired) return CL_INVALID_GL_OBJECT;
  return strikes(memory, "write") ? CL_INVALID_VALUE : CL_SUCCESS;
}

/// The shared object is the last argument of the one kernel that has it.
cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  targets.erase(kernel);
  if (size == sizeof(cl_mem) && value && objects.contains(*static_cast<const cl_mem*>(value))) {
    targets[kernel] = *static_cast<const cl_mem*>(value);
  }
  return driver().clSetKernelArg(kernel, index, size, value);
}

bool is_tracer(cl_kernel kernel) {
  std::array<char, 64> name{};
  driver().clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), nullptr);
  return std::strcmp(name.data(), "run_streams") == 0;
}

cl_int build(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
             void(CL_CALLBACK* done)(cl_program, void*), void* data) {
  hold("hold-build");
  return driver().clBuildProgram(program, count, devices, options, done, data);
}

cl_int release_context(cl_context context) {
  hold("hold-end");
  return driver().clReleaseContext(context);
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
              const size_t* global, const size_t* local, cl_uint waits, const cl_event* wait_list,
              cl_event* event) {
  if (film_was_read && !targets.contains(kernel)) ++launches_since;
  hold("hold-launch");
  if (is_tracer(kernel) && strikes_once("skip")) {
    return driver().clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
  }
  const cl_int status = targets.contains(kernel) ? may_write(targets[kernel]) : CL_SUCCESS;
  if (status != CL_SUCCESS) return status;
  return driver().clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits,
                                         wait_list, event);
}

cl_int write_image(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t* origin,
                   const size_t* region, size_t row_pitch, size_t slice_pitch, const void* source,
                   cl_uint waits, const cl_event* wait_list, cl_event* event) {
  const cl_int status = objects.contains(image) ? may_write(image) : CL_SUCCESS;
  if (status != CL_SUCCESS) return status;
  return driver().clEnqueueWriteImage(queue, image, blocking, origin, region, row_pitch,
                                      slice_pitch, source, waits, wait_list, event);
}

cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                   size_t size, void* target, cl_uint waits, const cl_event* wait_list,
                   cl_event* event) {
  if (lost) return CL_OUT_OF_RESOURCES;
  film_was_read = film_was_read || size > 1024;  // the tracer reads only a few counters
  return driver().clEnqueueReadBuffer(queue, buffer, blocking, offset, size, target, waits,
                                      wait_list, event);
}

/// Real drivers do not survive the end of an object that is still acquired.
cl_int release_memory(cl_mem memory) {
  cl_uint references = 0;
  driver().clGetMemObjectInfo(memory, CL_MEM_REFERENCE_COUNT, sizeof references, &references,
                              nullptr);
  if (references == 1 && objects.contains(memory) && objects.at(memory).acquired) std::abort();
  return driver().clReleaseMemObject(memory);
}

/// A new buffer may get the address of a shared object that has gone.
cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void* host,
                     cl_int* status) {
  cl_mem memory = driver().clCreateBuffer(context, flags, size, host, status);
  objects.erase(memory);
  return memory;
}

cl_int device_info(cl_device_id device, cl_device_info name, size_t room, void* value,
                   size_t* size) {
  if (name != CL_DEVICE_EXTENSIONS || !asked("advertised")) {
    return driver().clGetDeviceInfo(device, name, room, value, size);
  }
  constexpr char extensions[] = "cl_khr_gl_sharing";
  if (value != nullptr) std::memcpy(value, extensions, std::min(room, sizeof extensions));
  if (size != nullptr) *size = sizeof extensions;
  return CL_SUCCESS;
}

cl_int gl_context_info(const cl_context_properties* properties, cl_gl_context_info, size_t room,
                       void* value, size_t* size) {
  if (asked("unanswered")) return CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR;
  if (room < sizeof(cl_device_id)) return CL_INVALID_VALUE;
  if (size != nullptr) *size = asked("nowhere") ? 0 : sizeof(cl_device_id);
  if (asked("nowhere")) return CL_SUCCESS;
  if (asked("elsewhere")) {
    *static_cast<cl_device_id*>(value) = reinterpret_cast<cl_device_id>(&objects);
    return CL_SUCCESS;
  }
  while (*properties != CL_CONTEXT_PLATFORM) properties += 2;
  cl_platform_id platform = nullptr;
  std::memcpy(static_cast<void*>(&platform), properties + 1, sizeof *properties);
  return driver().clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, static_cast<cl_device_id*>(value),
                                 nullptr);
}

void* extension_function(cl_platform_id platform, const char* name) {
  if (std::strcmp(name, "clGetGLContextInfoKHR") == 0 && !asked("real")) {
    const bool offered = asked("advertised") || asked("queried");
    return offered ? reinterpret_cast<void*>(gl_context_info) : nullptr;
  }
  return driver().clGetExtensionFunctionAddressForPlatform(platform, name);
}

}  // namespace

void intercept(cl_icd_dispatch& table) {
  table.clCreateContext = create_context;
  table.clCreateFromGLTexture = share_texture;
  table.clCreateFromGLBuffer = share_buffer;
  table.clEnqueueAcquireGLObjects = acquire;
  table.clEnqueueReleaseGLObjects = release;
  table.clBuildProgram = build;
  table.clReleaseContext = release_context;
  table.clSetKernelArg = set_argument;
  table.clEnqueueNDRangeKernel = launch;
  table.clEnqueueWriteImage = write_image;
  table.clEnqueueReadBuffer = read_buffer;
  table.clCreateBuffer = create_buffer;
  table.clReleaseMemObject = release_memory;
  table.clGetDeviceInfo = device_info;
  table.clGetExtensionFunctionAddressForPlatform = extension_function;
}
