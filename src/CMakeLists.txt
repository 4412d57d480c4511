file(GLOB shared_options CONFIGURE_DEPENDS cli/*.cpp)
add_executable(smallptcl)
compile_by_folder(smallptcl ${shared_options})
target_link_libraries(smallptcl PRIVATE CLI11::CLI11)

# What the features share.
smallptcl_folder(util LIBRARIES PkgConfig::xxhash)
smallptcl_folder(image USES util LIBRARIES PkgConfig::stb tinyexr::tinyexr ZLIB::ZLIB)
smallptcl_folder(scene USES image LIBRARIES PkgConfig::toml)
smallptcl_folder(opencl OPENCL USES util LIBRARIES ${CMAKE_DL_LIBS})
smallptcl_folder(tracer USES scene opencl)
smallptcl_folder(worker OPENCL USES image opencl)
smallptcl_folder(report USES worker)
smallptcl_folder(triage USES worker LIBRARIES PkgConfig::toml)

# The features.
smallptcl_folder(probe USES worker)
smallptcl_folder(compare USES image)
smallptcl_folder(render USES tracer worker compare)
smallptcl_folder(measure USES render report)
if(SMALLPTCL_WINDOW)
  include(${PROJECT_SOURCE_DIR}/cmake/window.cmake)
  smallptcl_folder(interop USES render LIBRARIES glad glfw ${CMAKE_DL_LIBS})
  smallptcl_folder(viewer USES interop LIBRARIES glad glfw PkgConfig::imgui)
  target_compile_definitions(smallptcl_interop INTERFACE SMALLPTCL_WINDOW)
endif()
smallptcl_folder(verify USES render probe interop report)
smallptcl_folder(reduce USES probe triage)
smallptcl_folder(diagnose USES verify reduce)
smallptcl_folder(stress USES verify)
smallptcl_folder(fuzz USES diagnose)
smallptcl_folder(merge USES fuzz stress)

include(${PROJECT_SOURCE_DIR}/cmake/generated.cmake)
target_link_libraries(smallptcl_util PUBLIC fmt::fmt Threads::Threads)
target_link_libraries(smallptcl_report PUBLIC nlohmann_json::nlohmann_json)
target_include_directories(smallptcl_report SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
target_include_directories(smallptcl_opencl SYSTEM PUBLIC ${OPENCL_INCLUDE_DIR})

# Kernel files leave parameters unused where another choice on their axis needs them.
file(GLOB oracle tracer/oracle/*.cpp)
set_property(SOURCE ${oracle} PROPERTY COMPILE_OPTIONS -fno-math-errno -Wno-unused-parameter -Wno-psabi)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_property(SOURCE tracer/oracle/lanes8.cpp APPEND PROPERTY COMPILE_OPTIONS -mavx2 -mfma)
  set_property(SOURCE tracer/oracle/lanes16.cpp APPEND PROPERTY COMPILE_OPTIONS -mavx512f -mavx512dq -mfma)
endif()

# The man page and the completion, which the program makes from its options.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_custom_command(
    TARGET smallptcl POST_BUILD
    COMMAND smallptcl generate man > ${PROJECT_BINARY_DIR}/smallptcl.1
    COMMAND smallptcl generate bash > ${PROJECT_BINARY_DIR}/smallptcl.bash
    VERBATIM)
endif()
