smallptcl_layer(device USES scene program LIBRARIES ${CMAKE_DL_LIBS})
target_include_directories(smallptcl_device SYSTEM PUBLIC ${OPENCL_INCLUDE_DIR})
