cmake_minimum_required(VERSION 3.22)
project(smallptcl VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "An exact OpenCL path tracer that tests drivers")

option(SMALLPTCL_TESTS "Build the tests" ON)
option(SMALLPTCL_WINDOW "Build the window and the interop/ cases" ON)
option(SMALLPTCL_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The exact contract: the host fuses a multiply and an add only where the source says fma.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
# Clang blames a caller of std::stable_sort for what libstdc++ 12 uses inside it.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
if(SMALLPTCL_WERROR)
  add_compile_options(-Werror)
endif()

if(MINGW)
  include(cmake/windows/dependencies.cmake)
else()
  include(cmake/dependencies.cmake)
endif()
include(cmake/folder.cmake)

add_subdirectory(src)
if(MINGW)
  include(cmake/windows/program.cmake)
endif()
include(cmake/package.cmake)

if(SMALLPTCL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
