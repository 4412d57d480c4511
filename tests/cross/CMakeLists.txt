# What the tests of a build for another system need beside the program.
add_executable(oracle_digests oracle_digests.cpp)
target_link_libraries(oracle_digests PRIVATE smallptcl_tracer)
