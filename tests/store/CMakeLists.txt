wend_test(store SOURCES redis_address_test.cc store_test.cc USES wend::store)
