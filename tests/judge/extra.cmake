# The judges are tried on real renders too.
target_link_libraries(judge_tests PRIVATE smallptcl_oracle)
