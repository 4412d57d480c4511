// An OpenCL.dll to put beside the program. Wine's own loads no layers, so this one passes every
// call to it through the layer that it is linked with.
#ifdef _WIN32
#include <windows.h>

#include "layer/layer.hpp"

extern "C" {
#define ENTRY(name) void* target_##name;
#include "entries.inc"
#undef ENTRY

/// Never called: it holds the exported functions. Each jumps through its pointer, which suits any
/// arguments.
void exports() {
#define ENTRY(name)                                               \
  asm(".section .drectve; .ascii \" -export:" #name "\"; .text"); \
  asm(".globl " #name "; " #name ": jmp *target_" #name "(%rip)");
#include "entries.inc"
#undef ENTRY
}
}

namespace {

const bool connected = [] {
  const HMODULE wine = LoadLibraryA(R"(C:\windows\system32\opencl.dll)");
  cl_icd_dispatch below{};
#define ENTRY(name)                                    \
  below.name = reinterpret_cast<decltype(below.name)>( \
      reinterpret_cast<void*>(GetProcAddress(wine, #name)));
#include "entries.inc"
#undef ENTRY

  cl_uint count = sizeof below / sizeof(void*);
  const cl_icd_dispatch* layer = nullptr;
  clInitLayer(count, &below, &count, &layer);
#define ENTRY(name) target_##name = reinterpret_cast<void*>(layer->name);
#include "entries.inc"
  return true;
}();

}  // namespace
#endif
