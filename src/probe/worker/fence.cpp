#include "probe/worker/fence.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#endif

#include <new>

namespace smallptcl::inline probe {
namespace {

constexpr std::size_t page = 65'536;  // a multiple of every system's

#ifdef _WIN32
char* map_with_fence(std::size_t open_bytes) {
  void* pages = VirtualAlloc(nullptr, open_bytes + page, MEM_RESERVE, PAGE_NOACCESS);
  if (!pages || !VirtualAlloc(pages, open_bytes, MEM_COMMIT, PAGE_READWRITE))
    throw std::bad_alloc();
  return static_cast<char*>(pages);
}

void unmap(char* pages, std::size_t) { VirtualFree(pages, 0, MEM_RELEASE); }
#else
char* map_with_fence(std::size_t open_bytes) {
  void* pages = mmap(nullptr, open_bytes + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED || mprotect(pages, open_bytes, PROT_READ | PROT_WRITE) != 0) {
    throw std::bad_alloc();
  }
  return static_cast<char*>(pages);
}

void unmap(char* pages, std::size_t open_bytes) { munmap(pages, open_bytes + page); }
#endif

}  // namespace

FencedBytes::FencedBytes(std::string_view bytes)
    : open_bytes_((bytes.size() + page - 1) / page * page),
      pages_(map_with_fence(open_bytes_)),
      data_(pages_ + open_bytes_ - bytes.size()) {
  bytes.copy(data_, bytes.size());
}

FencedBytes::~FencedBytes() { unmap(pages_, open_bytes_); }

}  // namespace smallptcl::inline probe
