# Each *_layer.cpp here is a library for OPENCL_LAYERS.
file(GLOB layers CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*_layer.cpp)
foreach(source IN LISTS layers)
  get_filename_component(name ${source} NAME_WE)
  add_library(${name} MODULE ${source} ${CMAKE_CURRENT_LIST_DIR}/layer.cpp)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_include_directories(${name} SYSTEM PRIVATE ${OPENCL_INCLUDE_DIR})
  target_link_libraries(${name} PRIVATE ${CMAKE_DL_LIBS})
endforeach()
