# One CTest test for each file, so that they run in parallel. The system's Python comes first
# because that is the one which its package manager gives pytest.
find_program(PYTEST NAMES pytest-3 pytest HINTS /usr/bin)

set(environment SMALLPTCL_PROGRAM=$<TARGET_FILE:smallptcl> PYTHONDONTWRITEBYTECODE=1
    "SMALLPTCL_LAYERS=$<$<TARGET_EXISTS:fault_layer>:$<TARGET_FILE_DIR:fault_layer>>")
file(GLOB test_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/test_*.py)
foreach(test_file IN LISTS test_files)
  get_filename_component(name ${test_file} NAME_WE)
  string(REGEX REPLACE "^test_" "cli/" name ${name})
  add_test(NAME ${name} COMMAND ${PYTEST} -q -rfEs -p no:cacheprovider ${test_file})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 1500)
endforeach()

# The longest start first, so that no core is left idle at the end.
set(longest variants probes render fuzz reproducers window diagnose false_alarms)
list(TRANSFORM longest PREPEND cli/)
set_tests_properties(${longest} PROPERTIES COST 200)
