smallptcl_layer(oracle USES scene)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(lanes8.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
  set_source_files_properties(lanes16.cpp PROPERTIES COMPILE_OPTIONS "-mavx512f;-mavx512dq;-mfma")
endif()
# Kernel files leave parameters unused where another choice on their axis needs them.
target_compile_options(smallptcl_oracle PRIVATE -fno-math-errno -Wno-unused-parameter -Wno-psabi)
