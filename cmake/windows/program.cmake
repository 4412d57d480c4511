# What the program needs on Windows alone.
target_sources(smallptcl PRIVATE ${CMAKE_CURRENT_LIST_DIR}/smallptcl.rc)
target_link_options(smallptcl PRIVATE LINKER:--wrap=mbrtowc)  # see src/cli/runtime_windows.cpp
target_link_libraries(smallptcl_util PRIVATE quadmath)

# Windows aligns the stack to 16 bytes, yet GCC spills wider vectors with aligned moves. The oracle
# is optimised even in a build that is only to be tested, where it would take longest otherwise.
target_compile_options(smallptcl_tracer PRIVATE -Wa,-muse-unaligned-vector-move -O2)

add_executable(oracle_widths EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tests/windows/oracle_widths.cpp)
target_link_libraries(oracle_widths PRIVATE smallptcl_tracer)
