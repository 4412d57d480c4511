smallptcl_layer(core LIBRARIES PkgConfig::xxhash PkgConfig::stb tinyexr::tinyexr)
target_link_libraries(smallptcl_core PUBLIC fmt::fmt Threads::Threads)

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/kernels/* ${PROJECT_SOURCE_DIR}/scenes/*.toml
     ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/templates/*)
list(JOIN embedded "|" embedded_argument)
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/)
add_custom_command(
  OUTPUT embedded_files.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFILES=${embedded_argument}
          -DOUTPUT=embedded_files.cpp -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)
target_sources(smallptcl_core PRIVATE embedded_files.cpp)

set_source_files_properties(version.cpp PROPERTIES
                            COMPILE_DEFINITIONS SMALLPTCL_VERSION="${PROJECT_VERSION}")
