// The code of the libraries that a Linux build links, from their headers.
#ifdef _WIN32
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define TINYEXR_IMPLEMENTATION
#define XXH_IMPLEMENTATION
#define XXH_STATIC_LINKING_ONLY

#include <fmt/format-inl.h>
#include <stb_image.h>
#include <tinyexr.h>
#include <xxhash.h>

// FMT_HEADER_ONLY would need none of this, but compiles all of fmt again in every file.
namespace fmt::detail {
template locale_ref::locale_ref(const std::locale&);
template std::locale locale_ref::get<std::locale>() const;
template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);
template char decimal_point_impl<char>(locale_ref);
}  // namespace fmt::detail
#endif
