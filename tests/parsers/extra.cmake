# Only compiled here, so that they keep up with the code. scripts/fuzz-parsers runs them.
file(GLOB targets CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
add_library(fuzz_targets OBJECT ${targets})
target_include_directories(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz_targets PRIVATE smallptcl_worker smallptcl_tracer)
target_compile_options(fuzz_targets PRIVATE -O0)
