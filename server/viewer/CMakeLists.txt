# The page's files go into the program as they are, so building it needs no Node.
file(GLOB page CONFIGURE_DEPENDS page/*.css page/*.html page/*.js page/*.svg)
add_custom_command(
  OUTPUT page.inc
  COMMAND ${CMAKE_COMMAND} "-DFILES=${page}" -DOUTPUT=page.inc -P ${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake
  DEPENDS ${page} Embed.cmake
  VERBATIM)
wend_library(viewer SOURCES files.cc page.inc)
target_include_directories(wend_viewer SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
