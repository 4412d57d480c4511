# cmake -DROOT=dir -DFILES=a|b -DOUTPUT=file -P embed.cmake
#
# Writes the definition of embedded_files() (src/util/embedded.hpp).
string(REPLACE "|" ";" files "${FILES}")
set(entries "")
foreach(file IN LISTS files)
  file(READ ${ROOT}/${file} text)
  string(APPEND entries "{\"${file}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"util/embedded.hpp\"
std::span<const smallptcl::EmbeddedFile> smallptcl::util::embedded_files() {
static const EmbeddedFile files[] = {\n${entries}};
return files;
}
")
