# What the window and the interop/ cases need. GL itself is not linked: GLFW opens it at run time.
if(MINGW)
  include(${CMAKE_CURRENT_LIST_DIR}/windows/window.cmake)
else()
  find_package(glfw3 3.3 REQUIRED)
  pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
endif()

# The system's Python comes first because that is the one which its package manager gives glad.
find_program(GLAD_PYTHON NAMES python3 python HINTS /usr/bin REQUIRED)
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${GLAD_PYTHON} -m glad --quiet --reproducible --api gl:core=3.3 --extensions=
          --out-path ${glad} c
  VERBATIM)
add_library(glad STATIC ${glad}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad}/include)
target_compile_definitions(glad INTERFACE GLFW_INCLUDE_NONE)
