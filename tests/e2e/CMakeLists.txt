# Starts the real programs, for these tests and for the benchmarks.
add_library(wend_harness STATIC process.cc test_server.cc)
target_include_directories(wend_harness PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(wend_harness PRIVATE
  WEND_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" WEND_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(wend_harness PUBLIC wend::client)
add_dependencies(wend_harness wend)

file(GLOB tests CONFIGURE_DEPENDS *_test.cc)
wend_test(e2e SOURCES ${tests} USES wend_harness)
add_dependencies(e2e_test examples wend-server)
