wend_test(search SOURCES hub_sets_test.cc search_test.cc USES oracles wend::search)
