find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tinyexr REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)

# Headers only: the ICD loader is opened at run time, and only in workers.
find_path(OPENCL_INCLUDE_DIR CL/opencl.hpp REQUIRED)
