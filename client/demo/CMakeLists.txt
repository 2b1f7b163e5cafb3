add_executable(demo_village village.cc)
target_link_libraries(demo_village PRIVATE wend::client absl::str_format)
