add_library(site STATIC site.cc)
target_link_libraries(site PUBLIC oracles wend::routing GTest::gmock)

wend_test(routing SOURCES closings_test.cc ends_test.cc exactness_test.cc graph_test.cc ports_test.cc repair_test.cc upkeep_test.cc USES site)
