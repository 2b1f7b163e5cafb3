wend_library(json
  SOURCES field_slot.cc json_reader.cc json_writer.cc
  USES wend::formats wend::proto absl::strings nlohmann_json::nlohmann_json)
