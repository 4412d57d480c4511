# fuzz_target(NAME SEEDS FOLDER...)
#
# Makes the program fuzz_NAME of NAME.cpp and those folders of src/, and a test that gives it each
# file under SEEDS. With SMALLPTCL_LIBFUZZER it is a fuzzer, and the seeds start its corpus.
function(fuzz_target name seeds)
  list(TRANSFORM ARGN PREPEND smallptcl_)
  add_executable(fuzz_${name} parsers/${name}.cpp)
  target_include_directories(fuzz_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  set_target_properties(fuzz_${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${seeds}/*)
  if(SMALLPTCL_LIBFUZZER)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    file(COPY ${inputs} DESTINATION ${PROJECT_BINARY_DIR}/corpus/${name})
  else()
    target_compile_options(fuzz_${name} PRIVATE -O0)
    target_link_libraries(fuzz_${name} PRIVATE replay_inputs)
  endif()
  add_test(NAME parsers/${name} COMMAND fuzz_${name} ${inputs})
endfunction()

add_library(replay_inputs OBJECT parsers/replay.cpp)
target_compile_options(replay_inputs PRIVATE -O0)

fuzz_target(film tests/parsers/seeds/film image)
fuzz_target(netpbm tests/parsers/seeds/netpbm image)
fuzz_target(probe probes probe)
fuzz_target(protocol tests/parsers/seeds/protocol worker tracer)
fuzz_target(scn tests/parsers/seeds/scn scene)
