# The sources that the build writes: the embedded files, the version and OpenCL's names.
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

# OpenCL's functions and error codes, as its headers declare them.
file(READ ${OPENCL_INCLUDE_DIR}/CL/cl.h core)
file(READ ${OPENCL_INCLUDE_DIR}/CL/cl_gl.h sharing)
file(READ ${OPENCL_INCLUDE_DIR}/CL/cl_ext.h extensions)
string(REGEX MATCHALL "\ncl[A-Za-z0-9]+ *\\(" entries "${core}${sharing}")
list(FILTER entries EXCLUDE REGEX "KHR|INTEL")  # these come from the driver, not the loader
list(TRANSFORM entries REPLACE "\n([A-Za-z0-9]+).*" "#define \\1 LATE_BOUND(\\1)\n")
string(REGEX MATCHALL "#define CL_[A-Z0-9_]+ +-[0-9]+" errors "${core}${sharing}${extensions}")
list(TRANSFORM errors REPLACE "#define ([A-Z0-9_]+) +(.*)" "{\\2, \"\\1\"},\n")
foreach(table entries errors)
  string(CONCAT text ${${table}})
  file(CONFIGURE OUTPUT opencl_${table}.inc CONTENT "${text}")
endforeach()
target_include_directories(smallptcl_opencl PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
