// Lets a driver's cache answer for a source that it has seen, by taking out the function with which
// the program makes each source unique. The tests build the same few kernels hundreds of times.
#include <string_view>

#include "layer/layer.hpp"

namespace {

cl_program create_program(cl_context context, cl_uint count, const char** strings,
                          const size_t* lengths, cl_int* status) {
  constexpr std::string_view start = "\n\nvoid smallptcl_", end = "(void) {}\n";
  std::string source = joined_source(count, strings, lengths);
  if (const std::size_t at = source.rfind(start);
      at != std::string::npos && source.ends_with(end)) {
    source.resize(at + 1);
  }
  const char* text = source.c_str();
  return driver().clCreateProgramWithSource(context, 1, &text, nullptr, status);
}

}  // namespace

void intercept(cl_icd_dispatch& table) { table.clCreateProgramWithSource = create_program; }
