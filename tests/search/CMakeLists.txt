wend_test(search SOURCES search_test.cc USES oracles wend::search)
