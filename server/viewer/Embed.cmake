# Writes OUTPUT: an initialiser of a PageFile for each of FILES.
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes ${bytes})
  string(APPEND entries "{\"/${name}\", \"${bytes}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${entries}")
