# What the tests in this folder need beside the program.
file(READ ${PROJECT_BINARY_DIR}/src/opencl_entries.inc entries)
string(REGEX REPLACE "#define [A-Za-z0-9]+ LATE_BOUND" "ENTRY" entries "${entries}")
file(CONFIGURE OUTPUT entries.inc CONTENT "${entries}")
add_library(sharing_stand_in MODULE opencl_stand_in.cpp ../layer/layer.cpp ../layer/sharing_layer.cpp)
set_target_properties(sharing_stand_in PROPERTIES PREFIX "" OUTPUT_NAME OpenCL UNITY_BUILD OFF)
target_include_directories(sharing_stand_in PRIVATE .. ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(sharing_stand_in SYSTEM PRIVATE ${OPENCL_INCLUDE_DIR})
target_compile_options(sharing_stand_in PRIVATE -Wno-deprecated-declarations)
target_link_options(sharing_stand_in PRIVATE -static)

add_custom_target(windows_tests DEPENDS smallptcl oracle_digests sharing_stand_in)
