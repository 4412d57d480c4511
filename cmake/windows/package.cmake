# The .zip: one folder with the program at its top, and the licences of all that is linked into it.
set(CPACK_GENERATOR ZIP)
set(CMAKE_INSTALL_BINDIR .)
set(CMAKE_INSTALL_DOCDIR .)

set(linked_packages
    libcli11-dev libfmt-dev libkainjow-mustache-dev libstb-dev libtinyexr-dev libtomlplusplus-dev
    libxxhash-dev libz-mingw-w64-dev nlohmann-json3-dev opencl-c-headers opencl-clhpp-headers
    gcc-mingw-w64-base mingw-w64-common)
if(SMALLPTCL_WINDOW)
  list(APPEND linked_packages python3-glad)
  install(FILES ${PROJECT_BINARY_DIR}/sources/glfw3/LICENSE.md DESTINATION licences RENAME glfw.txt)
  install(FILES ${PROJECT_BINARY_DIR}/sources/imgui/LICENSE.txt DESTINATION licences RENAME imgui.txt)
  # The notice of Dear ImGui's font stands only in the file that holds the font.
  file(READ ${PROJECT_BINARY_DIR}/sources/imgui/imgui_draw.cpp code)
  string(REGEX MATCH "// ProggyClean.ttf\n(// [^\n]*\n)+" notice "${code}")
  file(WRITE ${PROJECT_BINARY_DIR}/imgui-font.txt "${notice}\nimgui.txt has the MIT licence's text.\n")
  install(FILES ${PROJECT_BINARY_DIR}/imgui-font.txt DESTINATION licences)
endif()
foreach(package IN LISTS linked_packages)
  string(REGEX REPLACE "-dev$" "" name ${package})
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION licences RENAME ${name}.txt)
endforeach()
# Debian's notices refer to these, and do not repeat them.
foreach(name Apache-2.0 CC0-1.0 GPL-3 LGPL-2.1)
  install(FILES /usr/share/common-licenses/${name} DESTINATION licences RENAME ${name}.txt)
endforeach()
