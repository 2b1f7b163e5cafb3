# Plain, slow and independent answers for the tests to compare with.
add_library(oracles STATIC board.cc dijkstra.cc plain_graph.cc)
target_include_directories(oracles PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(oracles PUBLIC wend::worlds)
