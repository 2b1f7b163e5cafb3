find_package(CLI11 CONFIG REQUIRED)

add_executable(wend
  arguments.cc bench.cc canvas.cc formation.cc load.cc main.cc path.cc scenario.cc text.cc trips.cc
  worlds.cc)
target_include_directories(wend PRIVATE ${PROJECT_SOURCE_DIR}/client)
target_compile_definitions(wend PRIVATE WEND_VERSION="${PROJECT_VERSION}")
target_link_libraries(wend PRIVATE
  wend::client wend::formats wend::read_map CLI11::CLI11 absl::random_random absl::str_format)
# CLI11 is slow to optimise.
set_source_files_properties(arguments.cc PROPERTIES COMPILE_OPTIONS -O0)
