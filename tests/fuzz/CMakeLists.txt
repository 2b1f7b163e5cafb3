find_package(ZLIB REQUIRED)

add_executable(readers_fuzz EXCLUDE_FROM_ALL readers_fuzz.cc)
target_link_libraries(readers_fuzz PRIVATE wend::formats ZLIB::ZLIB)
target_link_options(readers_fuzz PRIVATE -fsanitize=fuzzer)

if(WEND_SERVICE)
  add_executable(json_fuzz EXCLUDE_FROM_ALL json_fuzz.cc)
  target_link_libraries(json_fuzz PRIVATE wend::json)
  target_link_options(json_fuzz PRIVATE -fsanitize=fuzzer)

  add_executable(tick_fuzz EXCLUDE_FROM_ALL message_mutator.cc tick_fuzz.cc tick_script.cc)
  target_include_directories(tick_fuzz PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(tick_fuzz PRIVATE wend::service)
  target_link_options(tick_fuzz PRIVATE -fsanitize=fuzzer)
endif()
