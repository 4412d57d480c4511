# Commands register themselves, so their objects go straight into the program.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(smallptcl ${sources})
target_link_libraries(smallptcl PRIVATE CLI11::CLI11)
foreach(layer core scene program oracle judge device worker campaign report viewer)
  if(TARGET smallptcl_${layer})
    target_link_libraries(smallptcl PRIVATE smallptcl_${layer})
  endif()
endforeach()
