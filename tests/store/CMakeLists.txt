wend_test(store SOURCES store_test.cc USES wend::store)
