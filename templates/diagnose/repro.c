/* Runs the kernels of repro.cl on one OpenCL device, and checks the values that they leave.
 *
 *     cc repro.c -lOpenCL -o repro && ./repro [DEVICE]
 *
 * DEVICE is an index from 0, or part of a device's or platform's name. Without it, the device on
 * which the fault was found is taken if the loader shows it, and otherwise the first.
 * It sets the variables under which the fault was found, unless they are set already.
 * Exit status: 0 all is right; 1 a wrong value, an error, a crash or a hang; 2 nothing was tested.
 */
#define _DEFAULT_SOURCE
#define CL_TARGET_OPENCL_VERSION 120 /* THE VERSION */
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef _WIN32
#include <io.h>
#include <process.h>
#define setenv(name, value, replace) (getenv(name) || _putenv_s(name, value))
#else
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

/* Bytes, as runs of equal little-endian words. */
typedef struct { size_t count; cl_uint word; } Run;
typedef struct { size_t size; const Run *runs; } Bytes;

/* `count` values in a row, each of which is right if least <= (bits & mask) <= most. */
typedef struct { size_t offset, size, count; cl_ulong mask, least, most; } Expected;

typedef struct {
  const char *name;
  Bytes bytes;
  const Expected *expected; /* ends with a count of 0 */
  size_t guard;             /* bytes of poison on each side, which must stay as they are */
  int fenced;               /* lies in host memory that ends at an inaccessible page */
  int svm;                  /* is shared virtual memory */
  size_t pixels[3];         /* of an image */
  cl_mem_object_type type;
  cl_image_format format;
  int mandatory;    /* whether the full profile must offer that format */
  const char *over; /* the buffer that holds its pixels, if one does */
} Memory;

typedef struct {
  enum { MEMORY, VALUE, LOCAL, SAMPLER, ADDRESS } kind;
  size_t number;
  Bytes bytes;
} Argument;

typedef struct {
  enum { LAUNCH, WRITE, FILL, COPY, MARKER, BARRIER, FLUSH, EVENT, SIGNAL } kind;
  int program;
  const char *kernel;
  const Argument *arguments;
  cl_uint argument_count, dimensions;
  size_t size[3], offset[3], local[3], from[3], pitch[3], from_pitch[3];
  int has_offset, target, source, queue;
  Bytes bytes;
  const int *after; /* the steps that it waits for */
  cl_uint after_count;
} Step;

typedef struct {
  const char *options, *least_c; /* the oldest OpenCL C that will do, if 1.2 will not */
  int units, reload;
  Bytes spirv; /* that the source in repro.cl was compiled to */
} Program;

typedef struct { const char *name, *value; } Variable;

/* THE DATA */

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CHECK(call) check(call, #call)
#define CREATE(object, call) (object = call, check(status, #call))
#ifdef CL_VERSION_2_1
#define CHECK_NEWER(call) check(call, #call)
#else
#define CHECK_NEWER(call) ((void)0)
#endif
enum { POISON = 0xa5, MAX_DEVICES = 64 };

static cl_device_id device;
static cl_context context;
static cl_command_queue queues[4];
static cl_program built[COUNT(programs)];
static cl_mem whole[COUNT(memory)], inner[COUNT(memory)];
static char *shared[COUNT(memory)];
static cl_event events[COUNT(steps)];
static cl_int status;

/* The test runs in a child, which tells its parent of each step ('.') and of its result. */
static int news[2] = {-1, -1};

static void tell(char word) {
#ifndef _WIN32
  if (news[1] >= 0 && write(news[1], &word, 1) != 1) _Exit(2);
#endif
}

/* While kernels print, standard output is a file. Our own words go where it went at first. */
static FILE *printed, *messages;
#define printf(...) fprintf(messages, __VA_ARGS__)

static void end_with(int result) {
  tell((char)result);
  _Exit(result);
}

static void give_up(const char *reason) {
  printf("NOT TESTED: %s\n", reason);
  end_with(2);
}

/* Before an error, a crash or a hang is laid to the driver. */
static void check_machine(void) {
#ifndef _WIN32
  const int limits[] = {RLIMIT_AS, RLIMIT_DATA, RLIMIT_FSIZE};
  const char *places[] = {getenv("XDG_CACHE_HOME"), getenv("HOME"), getenv("TMPDIR"), "/tmp"};
  struct rlimit limit;
  struct statvfs disk;
  for (size_t i = 0; i < COUNT(limits); i++) {
    if (getrlimit(limits[i], &limit) == 0 && limit.rlim_cur < (i < 2 ? 1u << 30 : 4u << 20)) {
      give_up("it went wrong under a low limit on memory or files");
    }
  }
  for (size_t i = 0; i < COUNT(places); i++) {
    if (places[i] && statvfs(places[i], &disk) == 0 && disk.f_bavail * disk.f_frsize < 4u << 20) {
      give_up("it went wrong with a full disk");
    }
  }
#endif
}

static void check(cl_int result, const char *call) {
  if (result == CL_SUCCESS) return;
  check_machine();
  printf("FAIL: %.*s gave %d\n", (int)strcspn(call, "("), call, result);
  end_with(1);
}

/* A device that lacks what the specification requires of it fails. */
static void require(int present, int mandatory, const char *what) {
  if (present) return;
  printf("%s: the device lacks %s\n", mandatory ? "FAIL" : "NOT TESTED", what);
  end_with(mandatory ? 1 : 2);
}

static char *allocate(size_t size) {
  char *block = calloc(size + 4, 1);
  if (!block) give_up("out of memory");
  return block;
}

static char *unpack(Bytes bytes, size_t guard) {
  char *block = allocate(bytes.size + 2 * guard);
  size_t done = 0;
  for (const Run *run = bytes.runs; done < bytes.size; run++) {
    for (size_t i = 0; i < run->count; i++, done += 4) memcpy(block + guard + done, &run->word, 4);
  }
  memset(block, POISON, guard);
  memset(block + guard + bytes.size, POISON, guard);
  return block;
}

static void choose_device(const char *wanted) {
  cl_platform_id platforms[MAX_DEVICES];
  cl_uint platform_count = 0;
  cl_int listing = CL_SUCCESS;
  int index = 0, taken = 0;
  const int by_index = wanted && strlen(wanted) < 3 && !wanted[strspn(wanted, "0123456789")];
  clGetPlatformIDs(MAX_DEVICES, platforms, &platform_count);
  for (cl_uint p = 0; p < platform_count && p < MAX_DEVICES; p++) {
    cl_device_id devices[MAX_DEVICES];
    cl_uint count = 0;
    char platform[1024] = "";
    clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME, sizeof platform, platform, NULL);
    status = clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MAX_DEVICES, devices, &count);
    if (status != CL_DEVICE_NOT_FOUND && status != CL_SUCCESS) listing = status;
    for (cl_uint d = 0; d < count && d < MAX_DEVICES; d++, index++) {
      char name[1024] = "", version[1024] = "";
      clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL);
      clGetDeviceInfo(devices[d], CL_DRIVER_VERSION, sizeof version, version, NULL);
      printf("device %d: %s (%s, driver %s)\n", index, name, platform, version);
      const int chosen = !wanted    ? !device || strcmp(name, found_on) == 0
                         : by_index ? atoi(wanted) == index
                                    : !device && (strstr(name, wanted) || strstr(platform, wanted));
      if (chosen) device = devices[d], taken = index;
    }
  }
  if (!device) check(listing, "clGetDeviceIDs");
  if (!device) give_up("there is no such device");
  printf("testing device %d\n", taken);
}

static cl_ulong number(cl_device_info name) {
  cl_ulong value = 0;
  clGetDeviceInfo(device, name, sizeof value, &value, NULL);
  return value;
}

static char *words(cl_device_info name) {
  size_t size = 0;
  CHECK(clGetDeviceInfo(device, name, 0, NULL, &size));
  char *value = allocate(size);
  CHECK(clGetDeviceInfo(device, name, size, value, NULL));
  return value;
}

static int full_profile(void) { return !strstr(words(CL_DEVICE_PROFILE), "EMBEDDED"); }

static int has_extension(const char *name) {
  for (char *word = strtok(words(CL_DEVICE_EXTENSIONS), " "); word; word = strtok(NULL, " ")) {
    if (strcmp(word, name) == 0) return 1;
  }
  return 0;
}

typedef struct { cl_uint version; char name[64]; } Named;

/* Such as "3.0 and the vendor's words". */
static const char *own_version(void) { return words(CL_DEVICE_VERSION) + strlen("OpenCL "); }

static int offers_c(const char *version) {
  Named offered[32] = {{0}};
  const cl_uint wanted = (cl_uint)(version[0] - '0') << 10 | (cl_uint)(version[2] - '0');
  if (*own_version() < '3') return strncmp(version, words(CL_DEVICE_OPENCL_C_VERSION) + 9, 3) <= 0;
  int present = 0;
  clGetDeviceInfo(device, 0x1066, sizeof offered, offered, NULL); /* all versions */
  for (size_t i = 0; i < COUNT(offered); i++) present |= offered[i].version >> 12 == wanted;
  return present;
}

/* A version of OpenCL C from `least` on that the device offers; NULL if there is none. */
static const char *c_from(const char *least) {
  const char *versions[] = {"3.0", "3.1", "2.0", "1.2"};
  for (size_t i = 0; i < COUNT(versions); i++) {
    if (strcmp(versions[i], least) >= 0 && offers_c(versions[i])) return versions[i];
  }
  return NULL;
}

static int has_feature(const char *name) {
  static Named offered[256];
  const char *own = name + strlen("__opencl_c_");
  if (*own_version() < '3') {
    if (!offers_c("2.0")) return 0;
    if (strstr(own, "images")) return number(CL_DEVICE_IMAGE_SUPPORT) != 0;
    if (strcmp(own, "fp64") == 0) return has_extension("cl_khr_fp64");
    if (strcmp(own, "subgroups") == 0) return has_extension("cl_khr_subgroups");
    return strstr("atomic_order_acq_rel atomic_order_seq_cst atomic_scope_device device_enqueue "
                  "int64 pipes generic_address_space program_scope_global_variables "
                  "work_group_collective_functions", own) != NULL;
  }
  int present = 0;
  clGetDeviceInfo(device, 0x106f, sizeof offered, offered, NULL); /* OpenCL C's features */
  for (size_t i = 0; i < COUNT(offered); i++) present |= strcmp(offered[i].name, name) == 0;
  return present;
}

static void check_need(const char *need) {
  const cl_ulong floats = number(CL_DEVICE_SINGLE_FP_CONFIG);
  const int full = full_profile();
  const struct { const char *name; cl_ulong present; int mandatory; } known[] = {
      {"fp64", has_extension("cl_khr_fp64"), 0},
      {"fp16", has_extension("cl_khr_fp16") && number(0x1033) & CL_FP_ROUND_TO_NEAREST, 0},
      {"svm", *own_version() >= '2' && number(0x1053), 0},
      {"spir-v", strncmp(own_version(), "2.1", 3) >= 0 && strstr(words(0x105b), "SPIR-V"), 0},
      {"images", number(CL_DEVICE_IMAGE_SUPPORT), 0},
      {"rounded-divide", floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, 0},
      {"out-of-order", number(CL_DEVICE_QUEUE_PROPERTIES) & queue_properties, 0},
      {"linker", number(CL_DEVICE_LINKER_AVAILABLE), 1},
      {"full-profile", full, 0},
      {"inf-nan", floats & CL_FP_INF_NAN, full},
      {"round-to-nearest", floats & CL_FP_ROUND_TO_NEAREST, full}};
  unsigned long bytes = 0;
  for (size_t i = 0; i < COUNT(known); i++) {
    if (strcmp(need, known[i].name) != 0) continue;
    require(known[i].present != 0, known[i].mandatory, need);
    return;
  }
  if (sscanf(need, "constant-memory=%lu", &bytes) == 1) {
    require(bytes <= number(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), bytes <= (full ? 65536 : 1024), need);
  } else if (strncmp(need, "-cl-std=CL", 10) == 0) {
    const char *version = need + 10, *own = own_version();
    require(offers_c(version), *version == '1' || (*version == *own && strncmp(version, own, 3) <= 0), need);
  } else if (strncmp(need, "opencl-c=", 9) == 0) {
    require(c_from(need + 9) != NULL, 0, need);
  } else if (sscanf(need, "sub-group-size=%lu", &bytes) == 1) {
    size_t sizes[32] = {0}, present = 0;
    clGetDeviceInfo(device, 0x4108, sizeof sizes, sizes, NULL); /* CL_DEVICE_SUB_GROUP_SIZES_INTEL */
    for (size_t i = 0; i < COUNT(sizes); i++) present |= sizes[i] == bytes;
    require((present || sizes[0] == 0) && has_extension("cl_intel_required_subgroup_size"), 0, need);
  } else if (strncmp(need, "opencl=", 7) == 0) {
    require(strncmp(own_version(), need + 7, 3) >= 0, 0, need);
  } else {
    require(*need == '_' ? has_feature(need) : has_extension(need), 0, need);
  }
}

static void check_device(void) {
  const int full = full_profile();
  require(strncmp(words(CL_DEVICE_VERSION), "OpenCL 1.2", 10) >= 0, 0, "OpenCL 1.2");
  require(number(CL_DEVICE_COMPILER_AVAILABLE) != 0, full, "a compiler");
  require(number(CL_DEVICE_ENDIAN_LITTLE) != 0, 0, "little-endian order");
  require(full || has_extension("cles_khr_int64"), 0, "64-bit integers");
  for (const char *const *need = needs; *need; need++) check_need(*need);
  for (const Memory *m = memory; m < memory + COUNT(memory); m++) {
    const size_t size = m->bytes.size + 2 * m->guard, side = m->pixels[m->pixels[1] > m->pixels[0]];
    require(size <= number(CL_DEVICE_MAX_MEM_ALLOC_SIZE), size <= (full ? 32u : 1u) << 20, "room");
    require(side <= number(CL_DEVICE_IMAGE2D_MAX_WIDTH) && side <= number(CL_DEVICE_IMAGE2D_MAX_HEIGHT),
            side <= (full ? 8192 : 2048), "images of that size");
  }
}

/* Looks beside the program, then in the working folder. */
static FILE *open_source(const char *program) {
  char *path = allocate(strlen(program) + sizeof "repro.cl");
  const char *slash = strrchr(program, '/');
  sprintf(path, "%.*srepro.cl", slash ? (int)(slash + 1 - program) : 0, program);
  FILE *file = fopen(path, "rb");
  if (!file) file = fopen("repro.cl", "rb");
  if (!file) give_up("cannot open repro.cl");
  return file;
}

/* The source up to the next comment that begins another unit or program. Comments with an @ only
 * repeat the data above, and are left out. A function of a new name is added, so that no cache of
 * the driver's can answer for its compiler. */
static const char *next_unit(FILE *file) {
  const long start = ftell(file);
  fseek(file, 0, SEEK_END);
  const int room = (int)(ftell(file) - start) + 2;
  fseek(file, start, SEEK_SET);
  char *unit = allocate((size_t)room + 80), *line = unit;
  for (; fgets(line, room - (int)(line - unit), file); line += strlen(line)) {
    char name[16];
    if (sscanf(line, " // @%15s", name) != 1) continue;
    strcpy(line, "\n");
    if (strcmp(name, "unit") == 0 || strcmp(name, "program") == 0) break;
  }
  static int units;
  sprintf(unit + strlen(unit), "\n\nvoid smallptcl_%lx_%x_%d(void) {}\n", (unsigned long)time(NULL),
          (unsigned)getpid(), units++);
  return unit;
}

static void check_build(cl_program program, cl_int result, const char *call) {
  size_t size = 0;
  if (result != CL_SUCCESS && program) {
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = allocate(size);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    printf("%s\n", log);
  }
  check(result, call);
}

static cl_program build(const Program *recipe, FILE *file) {
  cl_program *units = (cl_program *)allocate(recipe->units * sizeof *units), program = NULL;
  char *options = strcpy(allocate(strlen(recipe->options) + 20), recipe->options);
  if (*recipe->least_c && !strstr(options, "-cl-std=")) {
    strcat(strcat(options, " -cl-std=CL"), c_from(recipe->least_c));
  }
  for (int i = 0; i < recipe->units; i++) {
    const char *source = next_unit(file);
    if (recipe->spirv.size) {
      CHECK_NEWER((program = clCreateProgramWithIL(context, unpack(recipe->spirv, 0), recipe->spirv.size, &status),
                   status));
      break;
    }
    CREATE(program = units[i], clCreateProgramWithSource(context, 1, &source, NULL, &status));
    if (recipe->units == 1) break;
    status = clCompileProgram(program, 1, &device, options, 0, NULL, NULL, NULL, NULL);
    check_build(program, status, "clCompileProgram");
  }
  if (recipe->units > 1) {
    program = clLinkProgram(context, 1, &device, "", recipe->units, units, NULL, NULL, &status);
    check_build(program, status, "clLinkProgram");
    return program;
  }
  check_build(program, clBuildProgram(program, 1, &device, options, NULL, NULL), "clBuildProgram");
  if (!recipe->reload) return program;
  size_t size = 0;
  CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
  if (size == 0) give_up("the driver gives no binary");
  const unsigned char *binary = (unsigned char *)allocate(size);
  CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
  CREATE(program, clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, &status));
  check_build(program, clBuildProgram(program, 1, &device, options, NULL, NULL), "clBuildProgram");
  return program;
}

static void *behind_fence(char *bytes, size_t size) {
#ifdef _WIN32
  return bytes;
#else
  const size_t page = 65536, open = (size + page - 1) / page * page;
  char *pages = mmap(NULL, open + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED || mprotect(pages, open, PROT_READ | PROT_WRITE)) give_up("cannot map");
  return memcpy(pages + open - size, bytes, size);
#endif
}

static void create_image(size_t i, const char *bytes) {
  const Memory *m = &memory[i];
  const size_t origin[3] = {0}, *sides = m->pixels;
  const int flat = m->type == CL_MEM_OBJECT_IMAGE2D, rows = m->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
  cl_image_desc shape = {m->type, sides[0]};
  for (size_t other = 0; m->over && other < i; other++) {
    if (strcmp(memory[other].name, m->over) == 0) shape.buffer = inner[other];
  }
  if (m->type != CL_MEM_OBJECT_IMAGE1D && !m->over) *(rows ? &shape.image_array_size : &shape.image_height) = sides[1];
  if (m->type == CL_MEM_OBJECT_IMAGE3D) shape.image_depth = sides[2];
  if (m->type == CL_MEM_OBJECT_IMAGE2D_ARRAY) shape.image_array_size = sides[2];
  cl_image_format offered[1024] = {{0}};
  int present = 0;
  CHECK(clGetSupportedImageFormats(context, CL_MEM_READ_WRITE, m->type, 1024, offered, NULL));
  for (size_t f = 0; f < COUNT(offered); f++) present |= !memcmp(offered + f, &m->format, 8);
  require(present, flat && m->mandatory && (full_profile() || m->format.image_channel_order == CL_RGBA),
          "an image format");
  CREATE(whole[i], clCreateImage(context, CL_MEM_READ_WRITE, &m->format, &shape, NULL, &status));
  if (m->over) return;
  CHECK(clEnqueueWriteImage(*queues, whole[i], CL_TRUE, origin, sides, 0, 0, bytes, 0, NULL, NULL));
}

static void create_memory(size_t i) {
  const Memory *m = &memory[i];
  const size_t size = m->bytes.size + 2 * m->guard;
  char *bytes = unpack(m->bytes, m->guard);
  if (m->svm) {
    CHECK_NEWER((shared[i] = clSVMAlloc(context, CL_MEM_READ_WRITE, size, 0)) ? 0 : -4);
    CHECK_NEWER(clEnqueueSVMMap(*queues, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, shared[i], size, 0, 0, 0));
    memcpy(shared[i], bytes, size);
    CHECK_NEWER(clEnqueueSVMUnmap(*queues, shared[i], 0, NULL, NULL));
    shared[i] += m->guard;
    return;
  }
  if (m->type) {
    create_image(i, bytes);
  } else if (m->fenced) {
    CREATE(whole[i], clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, size,
                                    behind_fence(bytes, size), &status));
  } else {
    CREATE(whole[i], clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, &status));
    CHECK(clEnqueueWriteBuffer(*queues, whole[i], CL_TRUE, 0, size, bytes, 0, NULL, NULL));
  }
  inner[i] = whole[i];
  if (!m->guard) return;
  const cl_buffer_region region = {m->guard, m->bytes.size};
  CREATE(inner[i], clCreateSubBuffer(whole[i], CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION,
                                     &region, &status));
}

static void set_argument(cl_kernel kernel, cl_uint i, const Argument *a) {
  const char *bytes = unpack(a->bytes, 0);
  if (a->kind == VALUE) {
    CHECK(clSetKernelArg(kernel, i, a->bytes.size, bytes));
  } else if (a->kind == LOCAL) {
    CHECK(clSetKernelArg(kernel, i, a->number, NULL));
  } else if (a->kind == SAMPLER) {
    cl_sampler sampler;
    CREATE(sampler, clCreateSampler(context, bytes[0], CL_ADDRESS_NONE + bytes[1],
                                    CL_FILTER_NEAREST + bytes[2], &status));
    CHECK(clSetKernelArg(kernel, i, sizeof sampler, &sampler));
  } else if (a->kind == ADDRESS) {
    const cl_ulong address = (size_t)shared[a->number];
    CHECK(clSetKernelArg(kernel, i, sizeof address, &address));
  } else if (shared[a->number]) {
    CHECK_NEWER(clSetKernelArgSVMPointer(kernel, i, shared[a->number]));
  } else {
    CHECK(clSetKernelArg(kernel, i, sizeof(cl_mem), &inner[a->number]));
  }
}

static cl_kernel prepare_kernel(const Step *step) {
  cl_kernel kernel;
  size_t most = 0;
  CREATE(kernel, clCreateKernel(built[step->program], step->kernel, &status));
  CHECK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof most, &most, 0));
  if (step->local[0] * step->local[1] * step->local[2] > most) give_up("the group is too large");
  size_t sides[16] = {0};
  cl_ulong local_bytes = 0;
  void **addresses = (void **)allocate(step->argument_count * sizeof(void *));
  size_t count = 0;
  CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sides, sides, NULL));
  for (int i = 0; i < 3; i++) require(step->local[i] <= sides[i], 0, "groups of that shape");
  CHECK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_LOCAL_MEM_SIZE, 8, &local_bytes, NULL));
  for (cl_uint i = 0; i < step->argument_count; i++) {
    const Argument *a = &step->arguments[i];
    if (a->kind == LOCAL) local_bytes += a->number;
    require(local_bytes <= number(CL_DEVICE_LOCAL_MEM_SIZE), 0, "that much local memory");
    if (a->kind == ADDRESS) addresses[count++] = shared[a->number];
    set_argument(kernel, i, a);
  }
  if (count) {
    CHECK_NEWER(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, count * sizeof(void *), addresses));
  }
  return kernel;
}

/* A device may lack the registers or the memory for a group. That is so if it refuses the launch
 * again, and takes it in smaller groups; neither runs, as both wait for ever. */
static void launch(const Step *step, const cl_event *waits, cl_event *done) {
  const cl_kernel kernel = prepare_kernel(step);
  const cl_command_queue queue = queues[step->queue];
  const cl_uint n = step->dimensions;
  const size_t *size = step->size, *local = step->local[0] ? step->local : NULL, one[3] = {1, 1, 1};
  const cl_int result = clEnqueueNDRangeKernel(queue, kernel, n, step->has_offset ? step->offset : NULL,
                                               size, local, step->after_count, waits, done);
  if (result == CL_OUT_OF_RESOURCES && local) {
    const cl_event never = clCreateUserEvent(context, NULL);
    require(clEnqueueNDRangeKernel(queue, kernel, n, NULL, size, local, 1, &never, NULL) == 0 ||
                clEnqueueNDRangeKernel(queue, kernel, n, NULL, size, one, 1, &never, NULL) != 0,
            0, "the resources for groups of that size");
  }
  check(result, "clEnqueueNDRangeKernel");
}

#define EVENTS step->after_count, waits, done

static void store(cl_command_queue queue, const Step *step, const cl_event *waits, cl_event *done) {
  const cl_mem to = inner[step->target];
  const size_t *at = step->offset, *size = step->size, *pitch = step->pitch, start[3] = {0};
  const char *bytes = unpack(step->bytes, 0);
  const int image = memory[step->target].type != 0, fills = step->kind == FILL;
  if (shared[step->target] && fills) {
    CHECK_NEWER(clEnqueueSVMMemFill(queue, shared[step->target] + *at, bytes, step->bytes.size, *size, EVENTS));
  } else if (shared[step->target]) {
    CHECK_NEWER(clEnqueueSVMMemcpy(queue, CL_FALSE, shared[step->target] + *at, bytes, *size, EVENTS));
  } else if (image && fills) {
    CHECK(clEnqueueFillImage(queue, to, bytes, at, size, EVENTS));
  } else if (image) {
    CHECK(clEnqueueWriteImage(queue, to, CL_FALSE, at, size, 0, 0, bytes, EVENTS));
  } else if (fills) {
    CHECK(clEnqueueFillBuffer(queue, to, bytes, step->bytes.size, *at, *size, EVENTS));
  } else if (*pitch) {
    CHECK(clEnqueueWriteBufferRect(queue, to, CL_FALSE, at, start, size, pitch[0], pitch[1], 0, 0, bytes, EVENTS));
  } else {
    CHECK(clEnqueueWriteBuffer(queue, to, CL_FALSE, *at, *size, bytes, EVENTS));
  }
}

static void copy(cl_command_queue queue, const Step *step, const cl_event *waits, cl_event *done) {
  const cl_mem to = inner[step->target], old = inner[step->source];
  const size_t *at = step->offset, *from = step->from, *size = step->size;
  if (shared[step->target]) {
    CHECK_NEWER(clEnqueueSVMMemcpy(queue, CL_FALSE, shared[step->target] + *at, shared[step->source] + *from,
                                   *size, EVENTS));
  } else if (memory[step->source].type && memory[step->target].type) {
    CHECK(clEnqueueCopyImage(queue, old, to, from, at, size, EVENTS));
  } else if (memory[step->source].type) {
    CHECK(clEnqueueCopyImageToBuffer(queue, old, to, from, size, *at, EVENTS));
  } else if (memory[step->target].type) {
    CHECK(clEnqueueCopyBufferToImage(queue, old, to, *from, at, size, EVENTS));
  } else if (*step->pitch) {
    CHECK(clEnqueueCopyBufferRect(queue, old, to, from, at, size, step->from_pitch[0], step->from_pitch[1],
                                  step->pitch[0], step->pitch[1], EVENTS));
  } else {
    CHECK(clEnqueueCopyBuffer(queue, old, to, *from, *at, *size, EVENTS));
  }
}

static void enqueue(const Step *step, cl_event *done) {
  const cl_command_queue queue = queues[step->queue];
  const cl_uint count = step->after_count;
  cl_event *waits = count ? (cl_event *)allocate(count * sizeof *waits) : NULL;
  for (cl_uint i = 0; i < count; i++) {
    const Step *earlier = &steps[step->after[i]];
    waits[i] = events[step->after[i]];
    if (earlier->kind < EVENT && earlier->queue != step->queue) CHECK(clFlush(queues[earlier->queue]));
  }
  if (step->kind == LAUNCH) launch(step, waits, done);
  if (step->kind == WRITE || step->kind == FILL) store(queue, step, waits, done);
  if (step->kind == COPY) copy(queue, step, waits, done);
  if (step->kind == MARKER || step->kind == FLUSH) CHECK(clEnqueueMarkerWithWaitList(queue, EVENTS));
  if (step->kind == BARRIER) CHECK(clEnqueueBarrierWithWaitList(queue, EVENTS));
  if (step->kind == EVENT) CREATE(*done, clCreateUserEvent(context, &status));
  if (step->kind == FLUSH) CHECK(clFlush(queue));
  if (step->kind != SIGNAL) return;
  for (cl_uint i = 0; i < count; i++) CHECK(clWaitForEvents(1, &waits[i]));
  CHECK(clSetUserEventStatus(*done = events[step->source], CL_COMPLETE));
}

static size_t count_wrong_lines(void) {
  char *text = allocate(2 * sizeof output);
  fflush(stdout);
  rewind(printed);
  if (fread(text, 1, 2 * sizeof output, printed) == 0) give_up("nothing came on standard output");
  char *end = text;
  for (const char *letter = text; (*end = *letter) != 0; letter++) end += *letter != '\r';
  if (end[-1] != '\n') *end++ = '\n', *end = 0;
  if (strcmp(text, output) == 0) return 0;
  printf("the kernels printed:\n%s\nand not:\n%s\n", text, output);
  return 1;
}

static size_t count_wrong(size_t i) {
  const Memory *m = &memory[i];
  const size_t origin[3] = {0}, size = m->bytes.size + 2 * m->guard;
  unsigned char *bytes = memset(allocate(size), '?', size);
  size_t wrong = 0, trampled = 0;
  if (m->svm) {
    CHECK_NEWER(clEnqueueSVMMemcpy(*queues, CL_TRUE, bytes, shared[i] - m->guard, size, 0, NULL, NULL));
  } else if (m->type) {
    CHECK(clEnqueueReadImage(*queues, whole[i], CL_TRUE, origin, m->pixels, 0, 0, bytes, 0, NULL, NULL));
  } else {
    CHECK(clEnqueueReadBuffer(*queues, whole[i], CL_TRUE, 0, size, bytes, 0, NULL, NULL));
  }
  for (const Expected *e = m->expected; e->count; e++) {
    for (size_t at = e->offset; at < e->offset + e->count * e->size; at += e->size) {
      unsigned long long bits = 0, least = e->least, most = e->most;
      memcpy(&bits, bytes + m->guard + at, e->size);
      if ((least <= (bits & e->mask) && (bits & e->mask) <= most) || ++wrong > 8) continue;
      printf("%s[%lu] is %#llx, not %#llx", m->name, (unsigned long)(at / e->size), bits, least);
      if (least != most) printf(" to %#llx", most);
      printf("\n");
    }
  }
  for (size_t at = 0; at < m->guard; at++) {
    trampled += bytes[at] != POISON || bytes[size - 1 - at] != POISON;
  }
  if (trampled) printf("memory beside %s was overwritten\n", m->name);
  return wrong + (trampled > 0);
}

static int test(const char *program, const char *wanted) {
  FILE *file = open_source(program);
  size_t wrong = 0;
  for (const Variable *v = variables; v < variables + COUNT(variables); v++) {
    setenv(v->name, v->value, 0);
    if (!strstr(v->name, "CACHE")) printf("with %s=%s\n", v->name, getenv(v->name));
  }
  choose_device(wanted);
  check_device();
  CREATE(context, clCreateContext(NULL, 1, &device, NULL, NULL, &status));
  for (const Step *step = steps; step < steps + COUNT(steps); step++) {
    for (int i = 0; i <= step->queue; i++) {
      if (!queues[i]) CREATE(queues[i], clCreateCommandQueue(context, device, queue_properties, &status));
    }
  }
  tell('.');
  for (size_t i = 0; i < COUNT(programs); i++) {
    built[i] = build(&programs[i], file);
    tell('.');
  }
  for (size_t i = 0; i < COUNT(memory); i++) create_memory(i);
  CHECK(clFinish(*queues));
  if (*output && (!(printed = tmpfile()) || dup2(fileno(printed), 1) < 0)) give_up("cannot make a file");
  for (size_t i = 0; i < COUNT(steps); i++) enqueue(&steps[i], &events[i]);
  for (size_t i = 0; i < COUNT(queues) && queues[i]; i++) CHECK(clFinish(queues[i]));
  CHECK(clWaitForEvents(COUNT(events), events));
  for (size_t i = 0; i < COUNT(memory); i++) wrong += memory[i].expected ? count_wrong(i) : 0;
  if (*output && !wrong) wrong = count_wrong_lines();
  if (wrong) printf("FAIL: %lu wrong\n", (unsigned long)wrong);
  if (!wrong) printf("PASS\n");
  return wrong ? 1 : 0;
}

#ifndef _WIN32
/* Counts whole seconds of waiting, so that time for which the job is suspended is no hang. */
static int watch(pid_t child) {
  struct pollfd from_child = {news[0], POLLIN, 0};
  int end = 0, waited = 0, ended = 0;
  while (waited < SECONDS && !ended) {
    char word = 0;
    if (poll(&from_child, 1, 1000) <= 0) {
      waited++;
    } else if (read(news[0], &word, 1) != 1) {
      ended = waitpid(child, &end, 0) == child;
    } else if (word != '.') {
      return word;
    } else {
      waited = 0;
    }
  }
  if (!ended) kill(child, SIGKILL);
  const int cause = ended && WIFSIGNALED(end) ? WTERMSIG(end) : 0;
  if (cause == SIGKILL || cause == SIGTERM) give_up("the test was ended from outside");
  check_machine();
  if (!ended) printf("FAIL: the driver hung for %d s\n", SECONDS);
  if (ended) printf("FAIL: the driver crashed, signal %d\n", cause);
  return 1;
}
#endif

int main(int argc, char **argv) {
  messages = fdopen(dup(fileno(stdout)), "w");
  setvbuf(messages, NULL, _IONBF, 0);
  setvbuf(stdout, NULL, _IONBF, 0);
#ifndef _WIN32
  signal(SIGCHLD, SIG_DFL);
  const pid_t child = pipe(news) == 0 ? fork() : -1;
  if (child < 0) give_up("cannot fork");
  if (child > 0) {
    close(news[1]);
    news[1] = -1;
    return watch(child);
  }
#endif
  end_with(test(argv[0], argc > 1 ? argv[1] : NULL));
}
