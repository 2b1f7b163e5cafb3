find_package(gRPC CONFIG REQUIRED)

add_library(wend_client STATIC wend/client.cc wend/connection.cc wend/split.cc wend/tick.cc)
add_library(wend::client ALIAS wend_client)
target_compile_features(wend_client PUBLIC cxx_std_20)
target_include_directories(wend_client PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(wend_client
  PUBLIC wend::proto absl::statusor
  PRIVATE wend::grpc absl::random_random absl::str_format)
