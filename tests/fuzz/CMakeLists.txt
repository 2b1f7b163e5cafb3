find_package(ZLIB REQUIRED)

add_executable(readers_fuzz EXCLUDE_FROM_ALL readers_fuzz.cc)
target_link_libraries(readers_fuzz PRIVATE wend::formats ZLIB::ZLIB)
target_link_options(readers_fuzz PRIVATE -fsanitize=fuzzer)
