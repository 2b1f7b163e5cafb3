wend_library(formats
  SOURCES blank_grid.cc file.cc grid_text.cc load.cc
  USES wend::worlds absl::strings)
