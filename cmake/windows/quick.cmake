# Settings for `cmake -C`: a build that is only to be tested, in the least time.
set(CMAKE_BUILD_TYPE None CACHE STRING "" FORCE)
set(SMALLPTCL_WINDOW ON CACHE BOOL "" FORCE)

# Unoptimised code has a section for each inline function, on which GNU's archiver and linker spend
# minutes, and LLVM's a second. Debian's MinGW ignores -fuse-ld, so a specs file names the linker.
set(CMAKE_AR llvm-ar CACHE STRING "" FORCE)
set(CMAKE_RANLIB llvm-ranlib CACHE STRING "" FORCE)
set(CMAKE_EXE_LINKER_FLAGS "-static -fno-use-linker-plugin \"-specs=${CMAKE_CURRENT_LIST_DIR}/lld.specs\""
    CACHE STRING "" FORCE)
