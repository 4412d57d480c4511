# smallptcl_layer(NAME [USES layer...] [LIBRARIES library...])
#
# Makes the library smallptcl_NAME from the calling folder, and refuses a source that includes a
# header of a layer which USES does not lead to.
function(smallptcl_layer name)
  cmake_parse_arguments(ARG "" "" "USES;LIBRARIES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.hpp)
  add_library(smallptcl_${name} STATIC ${sources})
  target_include_directories(smallptcl_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
  target_link_libraries(smallptcl_${name} PRIVATE ${ARG_LIBRARIES})

  set(visible ${name})
  foreach(layer IN LISTS ARG_USES)
    target_link_libraries(smallptcl_${name} PUBLIC smallptcl_${layer})
    get_target_property(below smallptcl_${layer} VISIBLE_LAYERS)
    list(APPEND visible ${below})
  endforeach()
  set_target_properties(smallptcl_${name} PROPERTIES VISIBLE_LAYERS "${visible}")

  foreach(source IN LISTS sources)
    file(STRINGS ${source} includes REGEX "^#include \"[a-z]+/.*\\.hpp\"")
    list(TRANSFORM includes REPLACE "^#include \"([a-z]+)/.*" "\\1")
    list(REMOVE_ITEM includes ${visible})
    if(includes)
      message(SEND_ERROR "${source} includes from ${includes}, which ${name} may not use")
    endif()
  endforeach()
endfunction()
