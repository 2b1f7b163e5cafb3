find_package(PNG REQUIRED)

wend_test(formats
  SOURCES graph_json_test.cc grid_text_test.cc ldtk_test.cc mask_test.cc tiled_test.cc
  USES wend::formats PNG::PNG)
