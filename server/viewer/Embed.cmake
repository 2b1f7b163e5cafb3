# Writes OUTPUT, which defines PageFiles() as the contents of FILES.
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes ${bytes})
  string(APPEND entries "      {\"/${name}\", \"${bytes}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"viewer/files.h\"

std::span<const wend::PageFile> wend::PageFiles() {
  static constexpr PageFile kFiles[] = {
${entries}  };
  return kFiles;
}
")
