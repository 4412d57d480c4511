# The sources of src/util that the build writes: the embedded files and the version.
set(patterns data/* kernels/* probes/* scenes/*.toml shaders/* templates/*)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
list(JOIN embedded "|" embedded_argument)
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/)
add_custom_command(
  OUTPUT embedded_files.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFILES=${embedded_argument}
          -DOUTPUT=embedded_files.cpp -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)
target_sources(smallptcl_util PRIVATE embedded_files.cpp)

# Runs in every build, since a commit changes no file that the build knows.
add_custom_target(
  commit
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=version.inc -P ${PROJECT_SOURCE_DIR}/cmake/commit.cmake
  BYPRODUCTS version.inc
  COMMENT "Naming the commit"
  VERBATIM)
add_dependencies(smallptcl_util commit)
set_source_files_properties(util/version.cpp PROPERTIES
                            INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
