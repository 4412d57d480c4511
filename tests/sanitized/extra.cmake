# The oracle and the packing of scenes, compiled again under ASan and UBSan.
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
set(wide ${PROJECT_SOURCE_DIR}/src/tracer/oracle/lanes8.cpp)
set(checked tracer/oracle/oracle.cpp tracer/oracle/lanes1.cpp scene/pack.cpp scene/tree.cpp scene/room.cpp
            scene/lights.cpp)
list(TRANSFORM checked PREPEND ${PROJECT_SOURCE_DIR}/src/)
add_executable(sanitized_oracle sanitized/main.cpp ${checked} ${wide})
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(${wide} PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
endif()
target_compile_options(sanitized_oracle PRIVATE ${sanitizers} -O0 -Wno-unused-parameter -Wno-psabi)
# The libraries define the same functions, and those compiled here come first.
target_link_options(sanitized_oracle PRIVATE ${sanitizers} LINKER:--allow-multiple-definition)
target_link_libraries(sanitized_oracle PRIVATE smallptcl_tracer)
set_target_properties(sanitized_oracle PROPERTIES EXPORT_COMPILE_COMMANDS OFF
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME sanitized-oracle COMMAND sanitized_oracle)
