// Makes a sound driver misbehave, as the environment asks.
//
//   FAULT         at a launch: skip, lose-group, overrun, error, crash, hang, leak, throw,
//                 no-memory (std::bad_alloc), killed (SIGKILL), exit (with status 0),
//                 crash-next (skip, and crash in later processes; needs FAULT_ONCE)
//                 at a read of a film: flip (one bit)
//                 at a build: unfuse, build-error, build-crash, build-hang, edit,
//                 build-fault (a dump.txt and a crash with a stack, if the source holds FAULT_FROM)
//                 at a context: open-crash, open-hang (from the third on; they need FAULT_ONCE)
//                 at a query: list-crash, list-hang, list-error, small-memory, odd-name
//   FAULT_IN      part of the name of the only driver library that it strikes in
//   FAULT_DELAY   milliseconds that each wait for an event takes longer
//   FAULT_AFTER   launches that go well first
//   FAULT_ONCE    a file: the fault strikes only if it does not exist, and makes it
//   FAULT_FROM, FAULT_TO   for edit: text of the source, and what replaces it
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <vector>

#include "layer/layer.hpp"

/// Exported, so that a stack names it.
extern "C" [[gnu::noinline, gnu::visibility("default")]] void fault_in_layer() { __builtin_trap(); }

namespace {

std::atomic<long> launches = 0;

/// Makes a file, and says whether there was none before.
bool make_new(const std::string& path) {
  std::FILE* const file = std::fopen(path.c_str(), "wx");
  if (file != nullptr) std::fclose(file);
  return file != nullptr;
}

bool strikes(const char* kind) {
  static const std::string fault = setting("FAULT");
  static const long after = std::stol("0" + setting("FAULT_AFTER"));
  if (fault != kind || launches < after) return false;
  if (setting("OCL_ICD_VENDORS").find(setting("FAULT_IN")) == std::string::npos) return false;
  const std::string once = setting("FAULT_ONCE");
  return once.empty() || make_new(once);
}

void crash_or_hang(const char* crash, const char* hang) {
  if (strikes(crash)) {
    std::puts("last words of the <b>driver</b>");
    std::signal(SIGSEGV, SIG_DFL);
    std::raise(SIGSEGV);
  }
  if (strikes(hang)) {
    for (;;) pause();
  }
}

/// The film is every tracer kernel's fourth argument.
std::mutex films_mutex;
std::map<cl_kernel, cl_mem> films;

cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  if (index == 3 && size == sizeof(cl_mem) && value != nullptr) {
    const std::lock_guard lock(films_mutex);
    films[kernel] = *static_cast<const cl_mem*>(value);
  }
  return driver().clSetKernelArg(kernel, index, size, value);
}

void write_past_the_film(cl_command_queue queue, cl_kernel kernel) {
  const std::lock_guard lock(films_mutex);
  size_t size = 0;
  const cl_uint stray = 1;
  driver().clFinish(queue);
  driver().clGetMemObjectInfo(films[kernel], CL_MEM_SIZE, sizeof size, &size, nullptr);
  driver().clEnqueueWriteBuffer(queue, films[kernel], CL_TRUE, size - sizeof stray, sizeof stray,
                                &stray, 0, nullptr, nullptr);
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
              const size_t* global, const size_t* local, cl_uint waits, const cl_event* wait_list,
              cl_event* event) {
  crash_or_hang("crash", "hang");
  if (strikes("error")) return CL_OUT_OF_RESOURCES;
  if (strikes("throw")) throw std::out_of_range("the driver's own exception");
  if (strikes("no-memory")) throw std::bad_alloc();
  if (strikes("exit")) std::_Exit(0);
  const bool skips = strikes("crash-next");
  if (!skips && setting("FAULT") == "crash-next") std::abort();
  if (strikes("killed")) std::raise(SIGKILL);
  if (strikes("leak")) {
    static std::vector<std::vector<char>> leaked;
    const std::lock_guard lock(films_mutex);
    leaked.emplace_back(65'536, 1);
  }
  std::vector<size_t> sizes(global, global + dimensions);
  if (strikes("lose-group")) sizes.back() -= local == nullptr ? 1 : local[dimensions - 1];
  const cl_int status =
      skips || strikes("skip") || sizes.back() == 0
          ? driver().clEnqueueMarkerWithWaitList(queue, waits, wait_list, event)
          : driver().clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, sizes.data(), local,
                                            waits, wait_list, event);
  if (strikes("overrun")) write_past_the_film(queue, kernel);
  ++launches;
  return status;
}

cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                   size_t size, void* target, cl_uint waits, const cl_event* wait_list,
                   cl_event* event) {
  constexpr size_t first_pixel = size_t{512} * 32;  // after the guard band
  const bool flips = offset == 0 && size > 2 * first_pixel && strikes("flip");
  const cl_int status = driver().clEnqueueReadBuffer(queue, buffer, flips ? CL_TRUE : blocking,
                                                     offset, size, target, waits, wait_list, event);
  if (flips) static_cast<char*>(target)[first_pixel] ^= 1;
  return status;
}

cl_int wait_for_events(cl_uint count, const cl_event* events) {
  std::this_thread::sleep_for(std::chrono::milliseconds(std::stol("0" + setting("FAULT_DELAY"))));
  return driver().clWaitForEvents(count, events);
}

void replace(std::string& text, const std::string& from, const std::string& to) {
  const size_t place = text.find(from);
  if (place != std::string::npos) text.replace(place, from.size(), to);
}

cl_program create_program(cl_context context, cl_uint count, const char** strings,
                          const size_t* lengths, cl_int* status) {
  crash_or_hang("build-crash", "build-hang");
  std::string source = joined_source(count, strings, lengths);
  if (source.find(setting("FAULT_FROM")) != std::string::npos && strikes("build-fault")) {
    std::ofstream("dump.txt") << source;
    fault_in_layer();
  }
  if (strikes("unfuse")) replace(source, "fma(a, b, c)", "a * b + c");
  if (strikes("edit")) replace(source, setting("FAULT_FROM"), setting("FAULT_TO"));
  if (strikes("build-error")) source += "\n#error <script>alert(1)</script> ]]> & refused\n";
  const char* text = source.c_str();
  return driver().clCreateProgramWithSource(context, 1, &text, nullptr, status);
}

cl_context create_context(const cl_context_properties* properties, cl_uint count,
                          const cl_device_id* devices,
                          void(CL_CALLBACK* notify)(const char*, const void*, size_t, void*),
                          void* data, cl_int* status) {
  const std::string once = setting("FAULT_ONCE");
  if (setting("FAULT").starts_with("open-") && !make_new(once + ".1") && !make_new(once + ".2"))
    crash_or_hang("open-crash", "open-hang");
  return driver().clCreateContext(properties, count, devices, notify, data, status);
}

cl_int list_devices(cl_platform_id platform, cl_device_type type, cl_uint room,
                    cl_device_id* devices, cl_uint* count) {
  crash_or_hang("list-crash", "list-hang");
  if (strikes("list-error")) return CL_OUT_OF_HOST_MEMORY;
  return driver().clGetDeviceIDs(platform, type, room, devices, count);
}

cl_int device_info(cl_device_id device, cl_device_info name, size_t room, void* value,
                   size_t* size) {
  const auto answer = [&](const auto& bytes) {
    if (value != nullptr) std::memcpy(value, &bytes, std::min(room, sizeof bytes));
    if (size != nullptr) *size = sizeof bytes;
    return CL_SUCCESS;
  };
  if (name == CL_DEVICE_MAX_MEM_ALLOC_SIZE && strikes("small-memory")) {
    return answer(cl_ulong{1} << 17);
  }
  if (name == CL_DEVICE_NAME && strikes("odd-name")) {
    return answer("<img src=x onerror=alert(1)> \"&' ]]> \x1b[2J \xff\xfe\x01\nend");
  }
  return driver().clGetDeviceInfo(device, name, room, value, size);
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void* host,
                     cl_int* status) {
  if (size > size_t{1} << 17 && strikes("small-memory")) size = 0;  // CL_INVALID_BUFFER_SIZE
  return driver().clCreateBuffer(context, flags, size, host, status);
}

}  // namespace

void intercept(cl_icd_dispatch& table) {
  table.clSetKernelArg = set_argument;
  table.clEnqueueNDRangeKernel = launch;
  table.clEnqueueReadBuffer = read_buffer;
  table.clCreateProgramWithSource = create_program;
  table.clWaitForEvents = wait_for_events;
  table.clCreateContext = create_context;
  table.clGetDeviceIDs = list_devices;
  table.clGetDeviceInfo = device_info;
  table.clCreateBuffer = create_buffer;
}
