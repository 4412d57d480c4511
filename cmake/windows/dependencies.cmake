# The targets of ../dependencies.cmake, made from the headers that the build machine has.
enable_language(RC)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

# Each is linked into a folder of its own, because its neighbours are the build machine's libc.
set(OPENCL_INCLUDE_DIR ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${OPENCL_INCLUDE_DIR})
foreach(name CL CLI fmt kainjow nlohmann toml++ stb_image.h tinyexr.h xxhash.h)
  find_file(BORROWED_${name} ${name} PATHS /usr/include /usr/include/stb
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${BORROWED_${name}} ${OPENCL_INCLUDE_DIR}/${name} SYMBOLIC)
endforeach()

add_library(borrowed STATIC ${CMAKE_CURRENT_LIST_DIR}/borrowed.cpp)
target_include_directories(borrowed SYSTEM PUBLIC ${OPENCL_INCLUDE_DIR})
target_compile_definitions(borrowed PUBLIC NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
target_link_libraries(borrowed PRIVATE ZLIB::ZLIB)
foreach(name fmt::fmt CLI11::CLI11 nlohmann_json::nlohmann_json tinyexr::tinyexr
        PkgConfig::stb PkgConfig::toml PkgConfig::xxhash)
  add_library(${name} ALIAS borrowed)
endforeach()
