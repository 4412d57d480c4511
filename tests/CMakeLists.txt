# Each folder with *_test.cpp files becomes a Catch2 program, linked to the folder of src/ that it
# mirrors.
find_package(Catch2 REQUIRED)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC SMALLPTCL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC Catch2::Catch2 smallptcl_util)
set_source_files_properties(support/main.cpp PROPERTIES COMPILE_OPTIONS -O0)

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(sources AND TARGET smallptcl_${folder})
    add_executable(${folder}_tests)
    compile_by_folder(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE test_support smallptcl_${folder})
    set_target_properties(${folder}_tests PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME ${folder} COMMAND ${folder}_tests)
  endif()
endforeach()

# A folder that needs more than that says so in its own extra.cmake.
file(GLOB extras CONFIGURE_DEPENDS */extra.cmake)
foreach(extra IN LISTS extras)
  include(${extra})
endforeach()
