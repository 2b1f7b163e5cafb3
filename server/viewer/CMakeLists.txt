# The page's files go into the program as they are, so building it needs no Node.
file(GLOB page CONFIGURE_DEPENDS page/*.css page/*.html page/*.js page/*.svg)
add_custom_command(
  OUTPUT page.cc
  COMMAND ${CMAKE_COMMAND} "-DFILES=${page}" -DOUTPUT=page.cc -P ${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake
  DEPENDS ${page} Embed.cmake
  VERBATIM)
wend_library(viewer SOURCES files.cc page.cc)
