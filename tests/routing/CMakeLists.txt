wend_test(routing SOURCES ends_test.cc exactness_test.cc site.cc upkeep_test.cc USES oracles wend::routing)
