# What the program needs on Windows alone.
target_sources(smallptcl PRIVATE ${CMAKE_CURRENT_LIST_DIR}/smallptcl.rc)
target_link_options(smallptcl PRIVATE LINKER:--wrap=mbrtowc)  # see src/cli/runtime_windows.cpp
target_link_libraries(smallptcl_util PRIVATE quadmath)

# Windows aligns the stack to 16 bytes, yet GCC spills wider vectors with aligned moves. The oracle
# is optimised even in a build that is only to be tested, where it would take longest otherwise.
target_compile_options(smallptcl_tracer PRIVATE -Wa,-muse-unaligned-vector-move -O2)

# The macros of windows.h would reach every file that follows these in its folder's unit.
file(GLOB_RECURSE windows_sources ${PROJECT_SOURCE_DIR}/src/*_windows.cpp)
set_property(SOURCE ${windows_sources} DIRECTORY src PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(tests/windows EXCLUDE_FROM_ALL)
