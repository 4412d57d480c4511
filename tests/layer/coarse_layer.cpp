// Gives a driver poor native_* functions, which is legal: their accuracy and their range are the
// implementation's choice.
//
//   NATIVE_BITS    bits that a result keeps after its leading one; the rest are cut off
//   NATIVE_LIMIT   the largest argument that works; beyond it the result is NaN
#include "layer/layer.hpp"

namespace {

std::string poor_functions() {
  const std::string bits = setting("NATIVE_BITS").empty() ? "23" : setting("NATIVE_BITS");
  const std::string limit = setting("NATIVE_LIMIT").empty() ? "INFINITY" : setting("NATIVE_LIMIT");
  std::string text = "#define KEPT_BITS " + bits + "\n#define LIMIT (float)" + limit + R"(
    #define POOR(n) static __attribute__((overloadable)) float##n poor(float##n x, float##n y) { \
      return fabs(x) > LIMIT ? (float##n)(NAN) \
                             : as_float##n(as_uint##n(y) & (~0u << (23 - KEPT_BITS))); }
    POOR() POOR(4) POOR(8) POOR(16)
    #define recip(x) (1.0f / (x))
  )";
  for (const char* name : {"recip", "rsqrt", "sqrt", "sin", "cos"}) {
    text.append("\n#undef native_").append(name);
    text.append("\n#define native_")
        .append(name)
        .append("(x) poor(x, ")
        .append(name)
        .append("(x))\n");
  }
  return text;
}

cl_program create_program(cl_context context, cl_uint count, const char** strings,
                          const size_t* lengths, cl_int* status) {
  const std::string source = poor_functions() + joined_source(count, strings, lengths);
  const char* text = source.c_str();
  return driver().clCreateProgramWithSource(context, 1, &text, nullptr, status);
}

}  // namespace

void intercept(cl_icd_dispatch& table) { table.clCreateProgramWithSource = create_program; }
