# The judges are tried on real renders too.
target_link_libraries(compare_tests PRIVATE smallptcl_tracer)
