// A driver that gives kernels no more than OpenCL C promises. It refuses to build:
//
//   a sampler that is declared neither at program scope nor in a kernel's outermost scope
//   a function that reads one image with both normalised and unnormalised coordinates
//   as_type() between types with different numbers of elements
#include <cstring>
#include <map>
#include <regex>
#include <sstream>

#include "layer/layer.hpp"

namespace {

/// Macros that take the place of every as_type().
std::string strict_reinterpretation() {
  std::ostringstream text;
  for (const std::string element :
       {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float", "double"}) {
    for (const int count : {1, 2, 3, 4, 8, 16}) {
      const std::string type = element + (count == 1 ? "" : std::to_string(count));
      text << "#undef as_" << type << "\n#define as_" << type << "(...) ((void)sizeof(char["
           << "vec_step(__VA_ARGS__) == vec_step(" << type << ") ? 1 : -1]), "
           << "__builtin_astype((__VA_ARGS__), " << type << "))\n";
    }
  }
  return text.str();
}

/// What is wrong with the source's samplers; empty if nothing is.
std::string misused_sampler(const std::string& source) {
  static const std::regex landmark(R"(//.*|[{}]|\bkernel\b|\bsampler_t (\w+) =([^;]*);|)"
                                   R"(\bread_image\w+\((\w+), (\w+),)");
  std::map<std::string, bool> normalised;  // of each sampler
  std::map<std::string, bool> first_read;  // of each image in the function: was it normalised?
  int depth = 0;
  bool in_kernel = false;
  for (std::sregex_iterator next(source.begin(), source.end(), landmark), end; next != end;
       ++next) {
    const std::smatch& found = *next;
    if (found[0] == "kernel") in_kernel = true;
    if (found[0] == "{") ++depth;
    if (found[0] == "}" && --depth == 0) {
      in_kernel = false;
      first_read.clear();
    }
    if (found[1].matched) {
      if (depth > (in_kernel ? 1 : 0)) return "a sampler is declared in an inner scope";
      normalised[found[1]] = found.str(2).find("COORDS_TRUE") != std::string::npos;
    }
    if (found[3].matched) {
      const bool now = normalised[found[4]];
      if (first_read.emplace(found[3], now).first->second != now) {
        return "an image is read with two kinds of coordinates";
      }
    }
  }
  return {};
}

cl_program create_program(cl_context context, cl_uint count, const char** strings,
                          const size_t* lengths, cl_int* status) {
  std::string source;
  for (cl_uint i = 0; i < count; ++i) {
    source.append(strings[i], lengths && lengths[i] ? lengths[i] : std::strlen(strings[i]));
  }
  const std::string misuse = misused_sampler(source);
  source = (misuse.empty() ? strict_reinterpretation() : "#error " + misuse + "\n") + source;
  const char* text = source.c_str();
  return driver().clCreateProgramWithSource(context, 1, &text, nullptr, status);
}

}  // namespace

void intercept(cl_icd_dispatch& table) { table.clCreateProgramWithSource = create_program; }
