# cmake -DROOT=dir -DVERSION=1.2.3 -DOUTPUT=file -P commit.cmake
#
# Writes the version and the commit as a string literal. An unchanged file keeps its time, so
# nothing is compiled again. Sources that lie inside another project's checkout have no commit.
if(EXISTS ${ROOT}/.git)
  execute_process(COMMAND git -C ${ROOT} describe --always --dirty --abbrev=10 --exclude=*
                  OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(commit)
  string(APPEND VERSION "+g${commit}")
endif()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT "\"${VERSION}\"\n")
