# What `cmake --install` installs, and the packages that `cpack` makes of it.
set(CPACK_GENERATOR TGZ)
if(MINGW)
  include(${CMAKE_CURRENT_LIST_DIR}/windows/package.cmake)
endif()
include(GNUInstallDirs)

install(TARGETS smallptcl)
install(DIRECTORY scenes references slurm DESTINATION ${CMAKE_INSTALL_DATADIR}/smallptcl)
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  install(FILES ${PROJECT_BINARY_DIR}/smallptcl.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/smallptcl.bash RENAME smallptcl
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
# Laid out as in the checkout, so that the links between the pages hold.
file(GLOB front_pages CONFIGURE_DEPENDS *.md)
install(FILES LICENSE ${front_pages} TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_PACKAGE_CONTACT "The smallptcl developers")
set(CPACK_PACKAGE_DESCRIPTION "It renders the same bits on every conforming OpenCL device and on
the host, so any difference is evidence against a driver.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

if(EXISTS /etc/debian_version AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
  install(FILES LICENSE TYPE DOC RENAME copyright)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # dpkg-shlibdeps cannot see libraries that are opened at run time: the loader, and GL.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "ocl-icd-libopencl1 | libopencl1")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd")
  if(SMALLPTCL_WINDOW)
    string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", libgl1")
  endif()
endif()
include(CPack)
