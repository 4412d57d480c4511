# GLFW and Dear ImGui, built from Debian's source packages: it has neither for MinGW.
set(sources ${PROJECT_BINARY_DIR}/sources)
if(NOT EXISTS ${sources}/glfw3 OR NOT EXISTS ${sources}/imgui)
  message(NOTICE "Fetching Debian's sources of GLFW and Dear ImGui")
  execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/fetch-sources.sh ${sources} glfw3 imgui
                  RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "Cannot fetch them. Unpack them as glfw3/ and imgui/ in ${sources}, or "
                        "build without the window: -DSMALLPTCL_WINDOW=OFF")
  endif()
endif()

foreach(part BUILD_DOCS BUILD_EXAMPLES BUILD_TESTS INSTALL)
  set(GLFW_${part} OFF CACHE INTERNAL "")
endforeach()
add_subdirectory(${sources}/glfw3 ${PROJECT_BINARY_DIR}/glfw EXCLUDE_FROM_ALL)

set(imgui_sources imgui imgui_draw imgui_tables imgui_widgets misc/cpp/imgui_stdlib
                  backends/imgui_impl_glfw backends/imgui_impl_opengl3)
list(TRANSFORM imgui_sources REPLACE ".+" "${sources}/imgui/\\0.cpp")
add_library(imgui STATIC ${imgui_sources})
target_include_directories(imgui SYSTEM PUBLIC ${sources}/imgui ${sources}/imgui/misc/cpp)
target_compile_definitions(imgui PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(imgui PRIVATE glfw imm32)
add_library(PkgConfig::imgui ALIAS imgui)

foreach(library glfw imgui)
  set_target_properties(${library} PROPERTIES UNITY_BUILD OFF COMPILE_OPTIONS -w)
endforeach()
