find_package(gRPC CONFIG REQUIRED)

wend_library(client ROOT ${CMAKE_CURRENT_SOURCE_DIR}
  SOURCES wend/client.cc wend/connection.cc wend/split.cc wend/tick.cc wend/tick_stream.cc
  USES wend::proto absl::function_ref absl::statusor)
target_link_libraries(wend_client PRIVATE wend::grpc absl::random_random absl::str_format)

wend_library(read_map ROOT ${CMAKE_CURRENT_SOURCE_DIR}
  SOURCES wend/read_map.cc
  USES wend::proto absl::statusor)
target_link_libraries(wend_read_map PRIVATE wend::formats)
