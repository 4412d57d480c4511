// Where Windows' C runtime would not behave as the rest of the program expects.
#ifdef _WIN32
#include <windows.h>

#include <array>
#include <bit>
#include <cstdio>
#include <cwchar>
#include <utility>

namespace {

class Streams {
 public:
  Streams() {
    SetConsoleOutputCP(CP_UTF8);
    std::setvbuf(stderr, nullptr, _IONBF, 0);  // msvcrt.dll buffers it in a pipe
  }
  ~Streams() { SetConsoleOutputCP(code_page_); }

 private:
  UINT code_page_ = GetConsoleOutputCP();
} streams;

}  // namespace

/// GCC 12's std::filesystem::path widens a name with mbrtowc, but msvcrt.dll has no UTF-8 locale,
/// so the linker sends those calls here. A surrogate pair takes two: the first leaves a byte over.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* wide, const char* bytes, std::size_t size,
                                      std::mbstate_t* second_half) {
  if (*second_half != 0) {
    *wide = static_cast<wchar_t>(std::exchange(*second_half, 0));
    return 1;
  }
  const int length = *bytes >= 0 ? 1 : std::countl_one(static_cast<unsigned char>(*bytes));
  std::array<wchar_t, 2> units{};
  if (std::cmp_less(size, length) ||
      MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, length, units.data(), 2) == 0) {
    return static_cast<std::size_t>(-1);
  }
  *wide = units[0];
  *second_half = units[1];
  return units[1] == 0 ? length : length - 1;
}
#endif
