wend_test(worlds SOURCES grid_test.cc USES oracles wend::worlds)
