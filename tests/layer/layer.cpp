#include "layer/layer.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace {
cl_icd_dispatch below;
cl_icd_dispatch own;
}  // namespace

const cl_icd_dispatch& driver() { return below; }

std::string joined_source(cl_uint count, const char** strings, const size_t* lengths) {
  std::string source;
  for (cl_uint i = 0; i < count; ++i) {
    source.append(strings[i], lengths && lengths[i] ? lengths[i] : std::strlen(strings[i]));
  }
  return source;
}

std::string setting(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void* param_value,
                      size_t* param_value_size_ret) {
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (param_name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  if (param_value != nullptr && param_value_size < sizeof version) return CL_INVALID_VALUE;
  if (param_value != nullptr) std::memcpy(param_value, &version, sizeof version);
  if (param_value_size_ret != nullptr) *param_value_size_ret = sizeof version;
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch* target_dispatch,
                   cl_uint* num_entries_ret, const cl_icd_dispatch** layer_dispatch_ret) {
  const cl_uint entries = std::min<cl_uint>(num_entries, sizeof own / sizeof(void*));
  std::memcpy(&below, target_dispatch, entries * sizeof(void*));
  own = below;
  intercept(own);
  *num_entries_ret = entries;
  *layer_dispatch_ret = &own;
  return CL_SUCCESS;
}
